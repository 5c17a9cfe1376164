"""Results of the first release open whole, and still serve as baselines.

format_1/results.h5 and export.csv were written by that release, from the suite beside them."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from conftest import WARPEVAL

FOLDER = Path(__file__).parent / "format_1"
RELEASED = FOLDER / "results.h5"
WITH_GPU_CELLS = Path(__file__).parents[2] / "results" / "reference-h100.h5"


def warpeval(*arguments, codes=(0,)):
    result = subprocess.run([WARPEVAL, *arguments], capture_output=True, text=True, check=False)
    assert result.returncode in codes, result.stderr
    return result.stdout


def rows(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.mark.parametrize("path", [RELEASED, WITH_GPU_CELLS])
def test_every_value_survives_reading_and_writing(path, tmp_path):
    warpeval("merge", tmp_path / "copy.h5", path)
    with h5py.File(path) as original, h5py.File(tmp_path / "copy.h5") as copy:
        assert len(original["samples/wall"]) > 100
        for table in original.values():
            for column in table.values():
                np.testing.assert_array_equal(copy[column.name][:], column[:], column.name)


def test_the_export_keeps_its_columns_and_values():
    released = rows((FOLDER / "export.csv").read_text())
    for then, now in zip(released, rows(warpeval("export", RELEASED)), strict=True):
        for name, value in then.items():
            assert now[name] == value or float(now[name]) == pytest.approx(float(value)), name


def test_its_cells_match_todays(tmp_path):
    baseline, today = tmp_path / "baseline.h5", tmp_path / "today.h5"
    warpeval("run", FOLDER / "suite.yaml", "--no-cupti", "--out", today)
    shutil.copy(RELEASED, baseline)
    with h5py.File(baseline, "r+") as old, h5py.File(today) as new:
        assert list(new["cells/hash"]) == list(old["cells/hash"])
        for hardware in ["runs/cpu_name", "runs/cpu_threads"]:
            del old[hardware]
            new.copy(hardware, old, hardware)
    report = json.loads(warpeval("compare", baseline, today, "--format", "json", codes=(0, 1, 2)))
    assert report["counts"]["missing"] == report["counts"]["not comparable"] == 0
    assert sum(cell["ratio"] is not None for cell in report["cells"]) == 20
    assert len({cell["cell"] for cell in report["cells"]}) == 12
    assert "has no yardstick" in report["notes"][0]
    assert "yardstick" not in warpeval("compare", today, today)
