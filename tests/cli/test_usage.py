"""The command line itself: help, mistakes, and the terminal."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from harness import COMMAND, boolfit, random_bits, write_pla

COMMANDS = ["learn", "eval", "predict", "explain", "sample", "convert", "metrics", "study"]


@pytest.fixture(autouse=True)
def _samples(_in_a_scratch_folder):
    inputs = random_bits(100, 12)
    write_pla("s.pla", inputs, inputs[:, 0] & inputs[:, 1])


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_the_man_page_has_the_same_flags(command):
    text = boolfit(command, "--help").stdout
    assert f"Examples:\n  boolfit {command} " in text
    manual = boolfit("help", "--man").stdout.replace("\\-", "-")
    section = manual.split(f".SS boolfit {command} ")[1].split("\n.S")[0]
    assert set(re.findall(r"--[a-z-]+", text)) == set(re.findall(r"--[a-z-]+", section))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lern s.pla", "did you mean 'learn'"),
        ("learn s.pla --max-gate 5", "did you mean '--max-gates'"),
        ("learn s.pla -model tree", "did you mean '--model'"),
        ("learn s.pla --model forrest", "did you mean 'forest'"),
        ("learn s.pla --model tree:dept=3", "did you mean 'depth'"),
        ("learn s.pla --max-depth -1", "whole number from 0"),
        ("learn s.pla --seed", "needs a value"),
        ("learn s.pla --folds 1", "folds takes 0"),
        ("learn s.pla --model tree --preset lorax", "not both"),
        ("study arbiter --folds 3", "unknown flag '--folds'"),
        ("metrics arbiter --target 0.9", "unknown flag '--target'"),
        ("eval s.pla", "takes MODEL SAMPLES"),
        ("", "a command is needed"),
    ],
)
def test_a_mistake_exits_2_and_says_what_was_meant(arguments, message):
    assert message in boolfit(*arguments.split(), status=2).stderr


def test_the_version_names_the_instruction_set():
    plain = {**os.environ, "BOOLFIT_ISA": "plain"}
    assert re.fullmatch(r"boolfit [\d.]+ \(plain\)\n", boolfit("--version", env=plain).stdout)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("le", "learn"), ("learn --max-g", "--max-gates"), ("learn --model xor-a", "xor-arbiter")],
)
def test_bash_completes_commands_flags_and_models(line, expected):
    Path("completion").write_text(boolfit("help", "--bash").stdout)
    script = (
        'source ./completion; COMP_WORDS=(boolfit "$@"); COMP_CWORD=$#;'
        '_boolfit boolfit "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
    )
    shown = subprocess.check_output(["bash", "-c", script, "bash", *line.split()], text=True)
    assert shown.split() == [expected]


def on_a_terminal(**variables):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    subprocess.run(
        [COMMAND, "learn", "s.pla"], stdout=terminal, stderr=terminal, env=environment, check=True
    )
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    return shown.decode()


def test_progress_and_colour_are_for_terminals_only():
    piped = boolfit("learn", "s.pla")
    assert piped.stderr == "" and "\033" not in piped.stdout
    assert "\r[" in on_a_terminal() and "\033[1m" in on_a_terminal()
    assert "\033" not in on_a_terminal(NO_COLOR="1")
