import os
import subprocess
from pathlib import Path

import pytest


class Program:
    """Runs warpeval in the test's folder."""

    path = os.environ["WARPEVAL"]

    def __call__(self, *arguments, env=None, **options):
        command = [self.path, *map(str, arguments)]
        options["env"] = os.environ | {"ASAN_OPTIONS": "allocator_may_return_null=1"} | (env or {})
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False, **options
        )

    def on_files(self, command, expressions, data, *arguments, **options):
        """Text and bytes are the contents of e.txt and d.csv; a Path is used as it is."""
        paths = []
        for name, content in (("e.txt", expressions), ("d.csv", data)):
            if not isinstance(content, Path):
                Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
            paths.append(content if isinstance(content, Path) else name)
        return self(command, *paths, *arguments, **options)

    def eval(self, *arguments, **options):
        return self.on_files("eval", *arguments, **options)

    def rows(self, *arguments, **options):
        """The lines that eval prints under its header."""
        result = self.eval(*arguments, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()[1:]

    def refusal(self, *arguments, **options):
        result = self.eval(*arguments, **options)
        assert (result.returncode, result.stdout) == (2, ""), result.stderr
        return result.stderr


@pytest.fixture
def warpeval(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Program()
