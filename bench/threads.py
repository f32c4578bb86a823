"""Two threads beside one, on runs of a few seconds."""

import tempfile
from functools import partial
from pathlib import Path

from common import boolfit, parser, print_table, timed
from scaling import write_samples

VOTES = {"a.npz": (1_000_000, 64, 1), "b.npz": (2000, 64, 16), "c.npz": (20_000, 64, 1)}
VOTES["d.npz"] = (10_000_000, 64, 1)
PUFS = {"e.npz": ("xor-arbiter:chains=8", "6M"), "f.npz": ("interpose:up=5,down=5", "1M")}
RUNS = [
    "learn a.npz",
    "learn b.npz",
    "learn d.npz",
    "learn c.npz",
    "learn a.npz --model boost",
    "learn a.npz --model forest:trees=25",
    "learn d.npz --model tree",
    "learn c.npz --preset lorax",
    "learn e.npz --model xor-arbiter:chains=8",
    "learn f.npz --model interpose:up=5,down=5",
    "study xor-arbiter:chains=4 --sizes 5k..40k --instances 4",
]


def main() -> None:
    parser(__doc__).parse_args()
    print("Whole commands, the lesser time of two runs. The target on long runs is 1.7 times.\n")
    shown = {name: " x ".join(f"{count:,}" for count in shape) for name, shape in VOTES.items()}
    shown |= {name: f"{rows} pairs" for name, (_, rows) in PUFS.items()}
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in VOTES.items():
            write_samples(Path(folder, name), *shape)
        for name, (design, rows) in PUFS.items():
            boolfit("sample", design, "-n", rows, "-o", Path(folder, name))
        for run in RUNS:
            command, subject, *flags = run.split()
            named = Path(folder, subject) if subject in shown else subject
            words = [command, named, *flags, "--threads"]
            one, two = (timed(partial(boolfit, *words, threads), 2) for threads in (1, 2))
            row = [f"`{' '.join([command, *flags])}`", shown.get(subject, f"`{subject}`")]
            table.append([*row, f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}"])
    print_table(["", "Rows x inputs x outputs", "One thread", "Two", "Times as fast"], table)


if __name__ == "__main__":
    main()
