"""A git repository whose revisions build, in a moment, into stand-ins for warpeval."""

import os
import subprocess

import pytest

WARPEVAL = os.environ["WARPEVAL"]
NAME = 'a_b|`c` "<d>\\ $%'

# Copying the script is the build's only step, and like a compiler it goes by file dates.
PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(pretend NONE)
file(WRITE ${PROJECT_BINARY_DIR}/bin/commit "${WARPEVAL_COMMIT}")
add_custom_command(OUTPUT bin/warpeval DEPENDS program.sh
                   COMMAND sh -n ${PROJECT_SOURCE_DIR}/program.sh
                   COMMAND install ${PROJECT_SOURCE_DIR}/program.sh bin/warpeval)
add_custom_target(warpeval_program DEPENDS bin/warpeval)
"""

CONFIG = f"""
name: pretend
sets: [{{name: '{NAME}', generate: {{count: 2, seed: 1}}}}]
rows: 8
evaluators: cpu
threads: 1
precision: [f64, f32]
sampling: {{rounds: 3, seconds: 0.0001, first_seconds: 0, warmup_seconds: 0}}
"""


class Repository:
    def __init__(self, folder):
        self.outside = folder
        self.path = folder / "a repository"
        self.path.mkdir()
        self.config = folder / "suite.yaml"
        self.config.write_text(CONFIG)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | {
            "XDG_CACHE_HOME": str(folder / "cache"),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
        self.git("init", "--quiet")
        self.git("config", "user.name", "test")
        self.git("config", "user.email", "test@example.invalid")
        (self.path / "CMakeLists.txt").write_text(PROJECT)

    def call(self, *command, folder=None):
        return subprocess.run(
            [str(word) for word in command],
            cwd=folder or self.path,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )

    def git(self, *arguments):
        result = self.call("git", *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def warpeval(self, *arguments, folder=None):
        return self.call(WARPEVAL, *arguments, folder=folder)

    def regress(self, *arguments, folder=None):
        return self.warpeval("regress", "--config", self.config, *arguments, folder=folder)

    def edit(self, kernel=1, swing=0, loss=0, first_line=""):
        (self.path / "program.sh").write_text(
            f"#!/bin/sh\n{first_line}\n"
            f"export LOSS={loss}\n"
            f'COMMIT=$(cat "${{0%/*}}/commit") KERNEL={kernel} SWING={swing} exec "$STAND_IN"\n'
        )

    def commit(self, subject="A change", **behaviour):
        self.edit(**behaviour)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", subject)
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path)
