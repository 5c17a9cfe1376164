"""Reports on synthetic results. CTest names the two programs in the environment."""

import csv
import os
import re
import subprocess
from pathlib import Path

import pytest

CONFIGS = Path(__file__).parents[2] / "configs"


def warpeval(*arguments, cwd, status=0, env=None):
    done = subprocess.run(
        [os.environ["WARPEVAL"], *map(str, arguments)],
        cwd=cwd,
        env=env,
        capture_output=True,
        check=False,
        text=True,
    )
    assert done.returncode == status, done.stderr
    return done.stderr


def synthesise(config, out, gpu="Imaginary GPU", slowness=1, spoil=False, entrants=()):
    """An entrant is its name, the evaluator that it is like, its slowness and its accuracy."""
    rest = [slowness, "spoil" if spoil else "keep", *(item for one in entrants for item in one)]
    subprocess.run([os.environ["SYNTHESISE"], config, out, gpu, *map(str, rest)], check=True)
    return out


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Report:
    def __init__(self, *files, options=()):
        self.file = files[0]
        self.folder = self.file.parent
        self.messages = warpeval("report", *files, *options, cwd=self.folder)
        name = re.search(r"figures to \./plots/(\S+) and", self.messages)[1]
        self.plots = self.folder / "plots" / name
        self.tables = self.folder / "thesis_tables" / name

    def figure(self, name, **where):
        pages = [self.plots / f"{name}.csv", *sorted(self.plots.glob(f"{name}-[0-9].csv"))]
        marks = [mark for page in pages for mark in read_csv(page)]
        return [mark for mark in marks if where.items() <= mark.items()]

    def table(self, name, **where):
        rows = read_csv(self.tables / f"{name}.csv")
        return [row for row in rows if where.items() <= row.items()]

    def compile(self):
        """Runs pdflatex on the sample chapter, and returns its log and the document's text."""
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "chapter.tex"]
        for _ in range(2):
            status = subprocess.run(
                command, cwd=self.tables, stdout=subprocess.PIPE, check=False
            ).returncode
            log = (self.tables / "chapter.log").read_text(errors="replace")
            assert status == 0, log[-2000:]
        return log, pdf_text(self.tables / "chapter.pdf")


def contents(folder, *patterns):
    return {path.name: path.read_bytes() for pattern in patterns for path in folder.glob(pattern)}


def pdf_text(path):
    return subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True)


@pytest.fixture(scope="session")
def thesis(tmp_path_factory):
    out = tmp_path_factory.mktemp("thesis") / "thesis.h5"
    return Report(synthesise(CONFIGS / "thesis.yaml", out))


@pytest.fixture
def small_config(tmp_path):
    path = tmp_path / "small.yaml"
    path.write_text(
        "sets: [{name: small, generate: {count: 8}}]\n"
        "rows: [1e3, 1e4, 1e5, 1e6]\n"
        "evaluators: [cpu, interpreter, transpiler]\n"
    )
    return path
