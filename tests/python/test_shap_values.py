"""The shap package judges the Shapley values, on the same trees and rows."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

BUILD = Path(os.environ.get("BOOLFIT_BUILD", Path(__file__).parents[2] / "build")).resolve()


def as_shap_tree(nodes):
    column, child, weight, value = np.array(nodes).T
    left, right = np.where(child, child, -1), np.where(child, child + 1, -1)
    return {
        "children_left": left,
        "children_right": right,
        "children_default": left,
        "features": np.where(child, column, -2),
        "thresholds": np.full(len(nodes), 0.5),
        "values": value[:, None].astype(float),
        "node_sample_weight": weight.astype(float),
    }


def test_values_equal_those_of_the_shap_package():
    import shap  # slow to import, so only the worker that runs this test does

    for depth in (1, 4, 9):
        probed = json.loads(subprocess.check_output([BUILD / "tests" / "shap_probe", str(depth)]))
        ours = np.reshape(probed["values"], (-1, len(probed["rows"]))).T
        rows = np.array(probed["rows"])[:, None] >> np.arange(ours.shape[1]) & 1
        explainer = shap.TreeExplainer({"trees": [as_shap_tree(t) for t in probed["trees"]]})
        assert np.abs(ours).max() > 1
        np.testing.assert_allclose(ours, explainer.shap_values(rows.astype(float)), atol=1e-6)
