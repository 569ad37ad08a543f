"""The cases, from an independent reading of the rules, through the installed command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "data" / "cases"


def listed(actual, expected):
    """As much of `actual` as the case lists."""
    if isinstance(expected, list) and len(actual) == len(expected):
        return [listed(*pair) for pair in zip(actual, expected, strict=True)]
    if isinstance(expected, dict) and {"swap", "board"} & set(expected):
        return {key: listed(actual[key], value) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize(("name", "count"), [("named", 16), ("random", 200)])
def test_trace_gives_each_cases_steps(name, count, tmp_path):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    files = [f"{number}.json" for number in range(count)]
    for file, case in zip(files, cases, strict=True):
        (tmp_path / file).write_text(json.dumps(case["level"]), encoding="utf-8")
    command = [sys.executable, "-m", "tilewright.editor", "trace", "--json", *files]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    for line, case in zip(done.stdout.splitlines(), cases, strict=True):
        assert listed(json.loads(line)["steps"], case["steps"]) == case["steps"], case["name"]
