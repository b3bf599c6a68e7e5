"""Compare the unit that a student typed with the one that was asked for."""

import re
from dataclasses import dataclass
from functools import lru_cache

from courseware.engine.numbers.reading import plain_text

_SCALES = {
    "hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9,
    "trillion": 1e12,
}  # fmt: skip
_SPELLINGS = {
    "dollar": "$ usd", "euro": "€ eur", "pound": "£ gbp lb lbs", "yen": "¥", "rupee": "₹",
    "cent": "¢", "percent": "% pct", "gram": "g gm gramme", "kilogram": "kg kilo",
    "milligram": "mg", "ounce": "oz", "tonne": "t", "ton": "", "metre": "m meter",
    "kilometre": "km kilometer", "centimetre": "cm centimeter", "millimetre": "mm millimeter",
    "inch": "in", "foot": "ft", "yard": "yd", "mile": "mi", "acre": "", "hectare": "ha",
    "litre": "l liter", "millilitre": "ml milliliter", "gallon": "gal", "second": "s sec",
    "minute": "min", "hour": "h hr", "day": "", "week": "wk", "month": "mo", "year": "yr",
    "calorie": "cal kcal", "knot": "kt kn", "millibar": "mb mbar", "degree": "° deg",
    "celsius": "c", "fahrenheit": "f", "point": "pt", "square": "sq", "cubic": "cu", "sd": "",
}  # fmt: skip
_NAMES = {short: name for name, others in _SPELLINGS.items() for short in (name, *others.split())}
_PHRASES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"\bper cent\b|\bpercentage points?\b": "percent",
        r"\bstandard deviations?\b": "sd",
        r"\bmph\b": "mile/hour",
        r"\bmpg\b": "mile/gallon",
        r"\bkph\b": "km/hour",
        r"\bppm\b": "part/million",
        r"\bsqft\b": "square foot",
        r"\b([a-z]+)\^?2\b": r"square \1",
        r"\b([a-z]+)\^?3\b": r"cubic \1",
        r"\b1[, ]?000s?\b": "thousand",
        r"\b100s?\b": "hundred",
        r"^in (?=[a-z]{3})(?!per )": "",
        r"\b(?:per|for each|for every|an?(?= ))\b": "/",
    }.items()
]
_IRREGULAR = {"feet": "foot", "people": "person", "children": "child", "calories": "calorie",
              "movies": "movie", "series": "series", "species": "species"}  # fmt: skip


@lru_cache(maxsize=256)
def singular(unit: str) -> str:
    """The unit after "per": "thousands of square feet" becomes "thousand square feet"."""
    words = unit.partition(" since ")[0].split()
    if len(words) > 1 and _one(words[0]) in _SCALES:
        return " ".join([_one(words[0]), *words[2 if words[1] == "of" else 1 :]])
    for index, word in enumerate(words):
        if _one(word) != word:
            return " ".join([*words[:index], _one(word), *words[index + 1 :]])
        if word in ("per", "of"):
            break
    return " ".join(words)


def usual_name(word: str) -> str:
    """One spelling for g, gram and grams."""
    return _NAMES.get(_one(word), _one(word))


def _one(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 3 or word.lower().endswith(("ss", "us", "is")):
        return word
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))


@dataclass(frozen=True, slots=True)
class _Measure:
    """One side of a "per": "thousands of dollars" is 1000 of {dollar}."""

    scale: float
    words: frozenset[str]

    def names(self, asked: "_Measure") -> bool:
        """Either may say more, as in "grams of fat", but not name another measure."""
        if self.words & _SPELLINGS.keys() != asked.words & _SPELLINGS.keys():
            return not self.words
        return self.words <= asked.words or asked.words <= self.words


@lru_cache(maxsize=512)
def _measures(unit: str) -> tuple[_Measure, ...]:
    text = plain_text(unit).lower()
    for pattern, replacement in _PHRASES:
        text = pattern.sub(replacement, text)
    measures = []
    for side in text.split("/"):
        scale, words = 1.0, set()
        for word in map(_one, re.findall(r"\w+|[%°$€£¥₹¢]", side)):
            if word in _SCALES:
                scale = min(scale * _SCALES[word], 1e15)
            elif word != "of":
                words.add(usual_name(word))
        if words & {"celsius", "fahrenheit"}:
            words.add("degree")
        measures.append(_Measure(scale, frozenset(words)))
    return tuple(measures)


def conversion(typed: str, asked: str) -> float | None:
    """What turns a number in the typed unit into the asked one; None if they are unlike."""
    own, wanted = _measures(typed), _measures(asked)
    if len(own) > len(wanted) or not all(map(_Measure.names, own, wanted)):
        return None
    if not asked and own[0].words:
        return None
    factor = own[0].scale / wanted[0].scale
    for own_side, wanted_side in zip(own[1:], wanted[1:], strict=False):
        factor *= wanted_side.scale / own_side.scale
    return factor if 1e-30 < factor < 1e30 else None


def is_complete(typed: str, asked: str) -> bool:
    """Whether the typed unit has every part of the asked one, such as the "per" of a slope."""
    own, wanted = _measures(typed), _measures(asked)
    return [bool(side.words) for side in own] == [bool(side.words) for side in wanted]


def is_known(unit: str) -> bool:
    """Whether the text names a measure at all, and is no stray word."""
    return any(side.words & _SPELLINGS.keys() for side in _measures(unit))


def scale_of(unit: str) -> float:
    """1000 for "thousands of dollars"."""
    return _measures(unit)[0].scale
