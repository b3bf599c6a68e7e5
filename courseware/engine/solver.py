"""Least squares from raw data. What follows from summaries is in the regression sheet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from courseware.engine.errors import EngineError

Vector = NDArray[np.float64]
Numbers = Sequence[float] | Vector
# The five statistics that determine the line.
SUMMARIES = ("mean_x", "sd_x", "mean_y", "sd_y", "r")

# Sums of values below this can't overflow.
_LARGEST = 1e300


@dataclass(frozen=True, slots=True)
class Fit:
    n: int
    mean_x: float
    sd_x: float
    mean_y: float
    sd_y: float
    r: float
    slope: float
    intercept: float
    r_squared: float
    s_e: float
    residuals: Vector

    def predict(self, x: float) -> float:
        return self.mean_y + self.slope * (x - self.mean_x)


def fit(xs: Numbers, ys: Numbers) -> Fit:
    """The least squares line of y on x."""
    n = len(xs)
    if n != len(ys):
        raise EngineError(f"x has {n} values but y has {len(ys)}. Each case needs both.")
    if n < 3:
        raise EngineError(f"A regression needs at least 3 points, and there are {n}.")
    mean_x, reach_x, u = _centred(xs, "x")
    mean_y, reach_y, v = _centred(ys, "y")
    if reach_x == 0:
        raise EngineError("Every x is the same, so no line can be fitted.")
    if reach_y == 0:
        raise EngineError("Every y is the same, so the correlation is undefined.")
    uu, vv, uv = float(u.dot(u)), float(v.dot(v)), float(u.dot(v))
    errors = v - uv / uu * u
    r = max(-1.0, min(uv / math.sqrt(uu * vv), 1.0))
    slope = uv / uu * (reach_y / reach_x)
    intercept = mean_y - slope * mean_x
    if not math.isfinite(intercept):
        raise EngineError("x and y differ too much in size for a line to be computed.")
    return Fit(
        n=n,
        mean_x=mean_x,
        sd_x=reach_x * math.sqrt(uu / (n - 1)),
        mean_y=mean_y,
        sd_y=reach_y * math.sqrt(vv / (n - 1)),
        r=r,
        slope=slope,
        intercept=intercept,
        r_squared=r * r,
        s_e=reach_y * math.sqrt(float(errors.dot(errors)) / (n - 2)),
        residuals=reach_y * errors,
    )


def mean(values: Numbers) -> float:
    if not len(values):
        raise EngineError("A mean needs at least one value.")
    return _centred(values, "The list")[0]


def standard_deviation(values: Numbers) -> float:
    """The sample standard deviation, with n − 1."""
    if len(values) < 2:
        raise EngineError("A standard deviation needs at least 2 values.")
    _, reach, deviations = _centred(values, "The list")
    return reach * math.sqrt(float(deviations.dot(deviations)) / (len(values) - 1))


def _centred(values: Numbers, name: str) -> tuple[float, float, Vector]:
    """The mean, a scale, and the deviations in that scale, where squares can't overflow."""
    if (centred := _centre(np.asarray(values, dtype=np.float64).tobytes())) is None:
        raise EngineError(f"{name} holds a value that is missing, infinite or past 1e300.")
    return centred


# A problem asks for the mean, the SD and the fit of the same two lists.
@lru_cache(maxsize=4)
def _centre(values: bytes) -> tuple[float, float, Vector] | None:
    vector = np.frombuffer(values)
    low, high = float(vector.min()), float(vector.max())
    if not -_LARGEST <= low <= high <= _LARGEST:
        return None
    # Shifting first is exact for values far from zero, such as years or timestamps.
    shifted = vector - low
    offset = float(shifted.sum()) / len(vector)
    reach = high - low
    return low + offset, reach, (shifted - offset) / (reach or 1.0)


def residual_sd(best: Mapping[str, float], intercept: float, slope: float) -> float:
    """s_e about any line, such as a rounded one, from the fields of the best line's `Fit`."""
    n = best["n"]
    tilt = (slope - best["slope"]) * best["sd_x"] * math.sqrt((n - 1) / (n - 2))
    shift = (intercept + slope * best["mean_x"] - best["mean_y"]) * math.sqrt(n / (n - 2))
    return math.hypot(best["s_e"], tilt, shift)
