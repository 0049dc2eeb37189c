"""The `nimscope` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command, and gives its exit code."""
    # Python's handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["nimscope", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
