import shlex
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the `nimscope` that was installed with the module."""

    def run(line):
        program = Path(sys.executable).with_name("nimscope")
        return subprocess.run([program, *shlex.split(line)], cwd=tmp_path, capture_output=True, text=True, check=False)

    return run
