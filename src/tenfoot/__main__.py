"""`python -m tenfoot`."""

import sys

from tenfoot.cli import main

if __name__ == "__main__":
    sys.exit(main())
