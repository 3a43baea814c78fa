"""The `peglab` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and gives the exit status."""
    # The command handles Ctrl-C itself, but only if nobody else does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["peglab", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
