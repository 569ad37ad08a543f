"""Runs the `tilewright` command inside the test's process."""

import json
from dataclasses import dataclass

import pytest

from tilewright.editor.cli import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def line(self):
        (only,) = self.lines
        return only


@pytest.fixture
def cli(capsys, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_DEBUG", "1")

    def run(*args):
        capsys.readouterr()
        status = main([str(arg) for arg in args])
        return Finished(status, *capsys.readouterr())

    return run
