"""The `loshu` command."""

import signal
import sys

from . import _core


def main() -> int:
    # Python would only note a Ctrl-C, and act on it once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
