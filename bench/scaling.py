"""Time and memory of the default `learn` as rows, inputs and outputs vary."""

import tempfile
from pathlib import Path

import numpy as np
from common import measured, noisy_votes, parser, print_table

# Rows, inputs, outputs, threads, and what is expected.
CASES = [
    (100, 8, 1, 1, "under 0.1 s"),
    (100, 64, 1, 1, "under 0.1 s"),
    (100, 4096, 1, 1, "under 0.1 s"),
    (6400, 200, 1, 1, ""),
    (6400, 2000, 1, 1, "at most 10 x the row above"),
    (6400, 4096, 1, 1, ""),
    (64_000, 64, 1, 1, ""),
    (640_000, 64, 1, 1, "at most 10 x the row above"),
    (1_000_000, 64, 1, 1, "under 30 s and 500 MB"),
    (2000, 64, 16, 1, ""),
]
LONG_CASES = [(2000, 64, 128, 2, ""), (10_000_000, 64, 1, 2, "")]


def write_samples(path: Path, rows: int, inputs: int, outputs: int) -> None:
    bits, labels = (1 - 2 * part.view(np.int8) for part in noisy_votes(rows, inputs, outputs))
    np.savez(path, challenges=bits, responses=labels)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--quick", action="store_true", help="without the two longest cases")
    cases = CASES + ([] if arguments.parse_args().quick else LONG_CASES)
    print(
        "The whole default `learn`, from a `.npz` file to a `.aig` file. Each output is a noisy\n"
        "weighted vote of 30 random three-input ANDs, so the search never ends early.\n"
    )
    table = []
    with tempfile.TemporaryDirectory() as folder:
        samples, circuit = Path(folder, "samples.npz"), Path(folder, "out.aig")
        for rows, inputs, outputs, threads, target in cases:
            write_samples(samples, rows, inputs, outputs)
            learned, seconds, megabytes = measured(
                "learn", samples, "-o", circuit, "--threads", threads
            )
            sizes = [f"{rows:,}", f"{inputs:,}", outputs, threads]
            accuracy = f"{100 * learned['accuracy']:.1f}"
            table.append([*sizes, f"{seconds:.2f} s", f"{megabytes:.0f} MB", accuracy, target])
    print_table(
        ["Rows", "Inputs", "Outputs", "Threads", "Time", "Memory", "Accuracy", "Target"], table
    )


if __name__ == "__main__":
    main()
