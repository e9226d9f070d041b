"""Your own checks: written in the house rules, and made into rules and actions like any other."""

from tenfoot.common.house_checks.rolling import add_checks

__all__ = ["add_checks"]
