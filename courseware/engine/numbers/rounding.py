"""The one decimal rounding routine, and numbers written out with it."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

NumberStyle = Literal["point", "comma"]
"""The decimal mark: 1,234.5 or 1.234,5."""

MAX_DECIMALS = 300

# A float holds 2.675 as 2.67499…, and arithmetic adds noise of its own. Anything this close to
# a half, in units of the last place, is the tie that a person working in decimals would see.
_TIE = 1e-9
_EXACT_POWERS = tuple(10.0**power for power in range(23))
SWAP_MARKS = str.maketrans(",.", ".,")


def round_to(value: float, decimals: int, ties: int = 0) -> float:
    """Round as on paper. Ties go away from zero, or down (`ties` −1) or up (+1)."""
    tabled = 0 <= decimals <= 22
    scale = _EXACT_POWERS[decimals] if tabled else 10.0 ** max(-308, min(decimals, 308))
    scaled = value * scale
    if not -1e15 < scaled < 1e15:
        return value
    slack = _TIE + abs(scaled) * 4e-16
    if ties > 0 or (ties == 0 and value > 0):
        steps = math.floor(scaled + 0.5 + slack)
    else:
        steps = math.ceil(scaled - 0.5 - slack)
    return steps / scale if tabled else float(f"{steps}e{-decimals}")


def decimals_for(value: float, significant: int) -> int:
    """The decimal places that give `value` so many significant digits: negative for tens."""
    exponent = int(f"{value:.12e}".partition("e")[2])
    return significant - 1 - exponent


def decimals_of(values: float | Iterable[float]) -> int:
    """The decimal places needed to write a number, or all of several, without float noise."""
    most = 0
    for value in (values,) if isinstance(values, (float, int)) else values:
        if value % 1:
            digits, _, exponent = f"{value:.14g}".partition("e")
            most = max(most, len(digits.partition(".")[2]) - int(exponent or 0))
    return most


def format_number(
    value: float,
    decimals: int | None = None,
    style: NumberStyle = "point",
    grouped: bool = True,
    minus: str = "−",
) -> str:
    """Write a number for people. Grouping starts at five digits, so that years stay years."""
    if decimals is None:
        decimals = decimals_of(value)
    rounded = round_to(float(value), decimals)
    size = abs(rounded)
    group = "," if grouped and size >= 10_000 else ""
    # Far from 1, a float's binary expansion would show digits that nobody wrote.
    exact = size if size < 1e9 and decimals < 7 else Decimal(repr(size))
    text = f"{exact:{group}.{max(decimals, 0)}f}"
    if style == "comma":
        text = text.translate(SWAP_MARKS)
    return minus + text if rounded < 0 else text
