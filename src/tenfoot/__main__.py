"""`python -m tenfoot`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # Python put the current folder there, and it may be a stranger's campaign.
    from tenfoot.cli import program

    sys.exit(program())
