"""Every command through C, Python and the command line, at extreme sizes, beside a peer."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import common
import pandas
import shap
from common import Bits, fit_xgboost, noisy_votes, print_table
from interfaces import Options, each_way, least, milliseconds, package
from pypuf.io import random_inputs
from pypuf.simulation import XORArbiterPUF

SHAPES = [(100, 8, 1), (100, 4096, 1), (10_000, 4096, 1), (10_000, 64, 128), (10_000_000, 64, 1)]
BOOST = {"model": "boost:trees=25,depth=6", "folds": 0, "effort": 0}
STUDY = {"model": "tree:depth=6", "instances": 2, "effort": 0}
PEER_BITS = 1 << 24
EXPLAINED_ROWS = 256


class Case(NamedTuple):
    command: str
    subject: Path | str
    arguments: list[object]
    in_python: Callable[..., object]
    options: Options
    peer: str = ""
    peer_seconds: float = 0


def peer_seconds(inputs: Bits, labels: Bits, folder: Path) -> dict[str, float]:
    """Peers get part of a large set, and one output. Their times are scaled to the whole."""
    rows, width = min(len(inputs), PEER_BITS // inputs.shape[1]), inputs.shape[1]
    some, first = inputs[:rows], labels[:rows, 0]
    scale, outputs = len(inputs) / rows, labels.shape[1]
    model = fit_xgboost(some, first, trees=25)
    fit = scale * least(lambda: fit_xgboost(some, first, trees=25))
    explained = least(lambda: shap.TreeExplainer(model).shap_values(some[:EXPLAINED_ROWS]))
    puf = XORArbiterPUF(width, 4, seed=1)
    table = pandas.DataFrame(some)
    return {
        "fit": outputs * fit,
        "predict": outputs * scale * least(lambda: model.get_booster().inplace_predict(some)),
        "explain": outputs * (fit + explained),
        "sample": scale * least(lambda: puf.eval(random_inputs(width, rows, seed=1))),
        "write": scale * least(lambda: table.to_csv(folder / "peer.csv", index=False)),
    }


def cases(inputs: Bits, labels: Bits, folder: Path) -> Iterator[Case]:
    pla, aig, csv, npz = (folder / f"x.{kind}" for kind in ("pla", "aig", "csv", "npz"))
    package.Samples(inputs, labels).save(pla)
    fit = package.learn(inputs, labels, **BOOST)
    fit.save(aig)
    peers = peer_seconds(inputs, labels, folder)
    design, rows = f"xor-arbiter:stages={inputs.shape[1]},chains=4", len(inputs)

    def on_arrays(function: Callable[..., object], *first: object) -> Callable[..., object]:
        return lambda **options: function(*first, inputs, labels, **options)

    def on_samples(function: Callable[..., object]) -> Callable[..., object]:
        return lambda **options: function(package.Samples(inputs, labels), **options)

    def predict(**options: object) -> object:
        return fit.predict(inputs, **options)

    def sample(rows: int, **options: object) -> object:
        return package.sample(design, rows, **options)

    def convert(**options: object) -> None:
        package.read(pla, **options).save(csv)

    yield Case("learn", pla, [pla], on_arrays(package.learn), BOOST, "XGBoost", peers["fit"])
    evaluate = on_arrays(package.evaluate, fit)
    yield Case("eval", pla, [aig, pla], evaluate, {}, "XGBoost", peers["predict"])
    yield Case("predict", pla, [aig, pla], predict, {}, "XGBoost", peers["predict"])
    yield Case("explain", pla, [pla], on_arrays(package.explain), BOOST, "shap", peers["explain"])
    drawn: list[object] = [design, "-o", npz]
    yield Case("sample", design, drawn, sample, {"rows": rows}, "pypuf", peers["sample"])
    yield Case("convert", pla, [pla, csv], convert, {}, "pandas", peers["write"])
    yield Case("metrics", pla, [pla], on_samples(package.metrics), {})
    yield Case("study", pla, [pla], on_samples(package.study), STUDY)


def measure(case: Case, folder: Path) -> list[str]:
    path = folder / ("x.csv" if case.command == "convert" else "x.aig")
    times = each_way(case.command, case.subject, case.arguments, case.in_python, case.options, path)
    peer = f"{case.peer} {milliseconds(case.peer_seconds)}" if case.peer else ""
    ratio = f"{case.peer_seconds / times[1]:,.1f}" if case.peer else ""
    return [*map(milliseconds, times), peer, ratio]


def main() -> None:
    arguments = common.parser(__doc__)
    arguments.add_argument("--quick", action="store_true", help="leave out the ten million rows")
    shapes = SHAPES[:-1] if arguments.parse_args().quick else SHAPES
    start = least(lambda: common.boolfit("--version"))
    empty = least(lambda: subprocess.run("true", check=True))
    print(
        "Milliseconds, on one thread unless the column says two, on noisy votes of ANDs. C starts "
        "from packed samples, Python from NumPy arrays and the command from a PLA file; `convert` "
        "(to CSV), and `metrics` and `study` in C, read that file too. The command starts in "
        f"{1e3 * start:.1f} ms, where an empty program takes {1e3 * empty:.1f} ms. `learn` fits "
        f"`{BOOST['model']}`, as XGBoost does, and `eval` and `predict` apply it. `sample` draws "
        f"from a 4-XOR PUF, and `study` draws the curve of `{STUDY['model']}` twice. `explain` "
        "starts with the same fit, and its peer is XGBoost with the shap package on "
        f"{EXPLAINED_ROWS} rows. `metrics` and `study` have no peer: their baselines are `convert` "
        "and `learn`. pandas only writes. Peers get one output and at most 16 million bits, and "
        "their times are scaled up. The last column compares them with Python.\n"
    )
    table = []
    with tempfile.TemporaryDirectory() as name:
        for shape in shapes:
            size = " x ".join(f"{count:,}" for count in shape)
            for case in cases(*noisy_votes(*shape), Path(name)):
                table.append([f"`{case.command}`", size, *measure(case, Path(name))])
    header = ["", "Rows x inputs x outputs", "C", "Python", "Command", "C, two threads"]
    table.sort(key=lambda row: row[0])
    print_table([*header, "C, plain", "Peer", "Times as fast"], table)


if __name__ == "__main__":
    main()
