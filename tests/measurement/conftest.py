import csv
import io
import os
import subprocess

import pytest

FAST = "{rounds: 2, seconds: 0, first_seconds: 0, warmup_seconds: 0, check_nodes: 2e4}"


class Suite:
    """A config in a folder of its own, and the program run there."""

    def __init__(self, folder):
        self.folder = folder
        self.config = folder / "suite.yaml"
        self.write()

    def write(self, **keys):
        defaults = {
            "sets": "[{name: gp, generate: {count: 8}}]",
            "rows": "[10, 77]",
            "evaluators": "cpu",
            "sampling": FAST,
            "ceilings": "false",
        }
        lines = [f"{key}: {value}\n" for key, value in (defaults | keys).items() if value]
        self.config.write_text("".join(lines))

    def start(self, *arguments, env=None, **options):
        return subprocess.Popen(
            [os.environ["WARPEVAL"], *arguments],
            cwd=self.folder,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    def call(self, *arguments, code=0, **options):
        process = self.start(*arguments, **options)
        out, errors = process.communicate(timeout=300)
        assert process.returncode == code, errors
        assert "Sanitizer" not in errors, errors  # a worker's exit code does not come through
        return subprocess.CompletedProcess(arguments, code, out, errors)

    def run(self, *arguments, out="out.h5", **options):
        return self.call("run", "suite.yaml", "--out", out, *arguments, **options)

    def export(self, *arguments, path="out.h5"):
        return list(csv.DictReader(io.StringIO(self.call("export", path, *arguments).stdout)))

    def listed(self, *arguments):
        lines = self.run("--dry-run", *arguments).stdout.splitlines()[1:]
        return [line.split(maxsplit=2)[2].split("  skipped")[0] for line in lines]


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path)


@pytest.fixture
def fault():
    def environment(name, rows=77):
        return {
            "LD_PRELOAD": os.environ["WARPEVAL_FAULTS"],
            "ASAN_OPTIONS": "verify_asan_link_order=0",
            "FAULT": name,
            "FAULT_ROWS": str(rows),
        }

    return environment


def pytest_collection_finish(session):
    """Exit code 77 tells CTest that tests which need a card were skipped."""
    if any(item.path.name == "test_gpu.py" for item in session.items):
        probe = [os.environ["WARPEVAL"], "run", "/dev/stdin", "--dry-run"]
        config = "{sets: {name: a, texts: x1}, rows: 1, evaluators: interpreter}"
        listing = subprocess.run(probe, input=config, capture_output=True, text=True, check=True)
        if "no GPU" in listing.stdout:
            pytest.exit("no GPU", returncode=77)
