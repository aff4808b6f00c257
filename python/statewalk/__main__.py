"""The `statewalk` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command handles Ctrl-C itself, and Python's handler would never get to run.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["statewalk", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
