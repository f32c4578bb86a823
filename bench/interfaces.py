"""Times one call through C, Python and the command, for the benchmarks that compare them."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import common

sys.path.insert(0, str(common.BUILD / "python"))
import boolfit as package

Options = Mapping[str, object]
MOST_REPEATS = 20
ENOUGH_SECONDS = 0.3

__all__ = ["Options", "each_way", "least", "milliseconds", "package"]


def least(action: Callable[[], object]) -> float:
    """The least seconds of as many runs as bench_interfaces would make."""
    times: list[float] = []
    while len(times) < MOST_REPEATS and sum(times) < ENOUGH_SECONDS:
        times.append(common.timed(action))
    return min(times)


def in_c(
    command: str,
    subject: Path | str,
    options: Options,
    path: Path | str = "",
    isa: str | None = None,
) -> float:
    words = [str(word) for pair in options.items() for word in pair]
    driver = [common.BUILD / "bench_interfaces", command, subject, path, *words]
    environment = os.environ | ({"BOOLFIT_ISA": isa} if isa else {})
    return float(subprocess.check_output(driver, env=environment))


def each_way(
    command: str,
    subject: Path | str,
    arguments: list[object],
    in_python: Callable[..., object],
    options: Options,
    path: Path | str = "",
) -> list[float]:
    """Seconds in C, Python and the command on one thread, in C on two, and in plain C."""
    one, two = ({**options, "threads": threads} for threads in (1, 2))
    flags = [f"--{key}={value}" for key, value in one.items()]
    return [
        in_c(command, subject, one, path),
        least(lambda: in_python(**one)),
        least(lambda: common.boolfit(command, *arguments, *flags)),
        in_c(command, subject, two, path),
        in_c(command, subject, one, path, isa="plain"),
    ]


def milliseconds(seconds: float) -> str:
    value = 1e3 * seconds
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
