"""What the tests share. VIVACE names the program whose output the module must agree with."""

import json
import os
import subprocess

import pytest


@pytest.fixture
def command_line():
    """Runs the program with --json, and gives its lines."""
    program = os.environ.get("VIVACE")
    if not program:
        pytest.skip("VIVACE does not name the program to compare with")

    def run(*arguments):
        output = subprocess.check_output([program, *map(str, arguments), "--json", "--quiet"])
        return [json.loads(line) for line in output.splitlines()]

    return run
