"""Writing exact figures of any length."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

_SAFE_BITS = 2_000  # Under 640 digits, the lowest limit that Python can be set to put on str(int).


def fraction_text(fraction: Fraction) -> str:
    """What `str` would give, were it not limited to 4,300 digits."""
    text = "-" * (fraction < 0) + _digits(abs(fraction.numerator))
    return text if fraction.denominator == 1 else f"{text}/{_digits(fraction.denominator)}"


def _digits(number: int) -> str:
    if number.bit_length() <= _SAFE_BITS:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return _digits(high) + _digits(low).zfill(half)
