import math
import tracemalloc
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courseware.engine.errors import EngineError
from courseware.engine.expressions import (
    FUNCTIONS,
    Budget,
    Function,
    Template,
    calculate,
    parse,
    plain,
)
from courseware.engine.expressions.templates import quote_markdown

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)
VALUES = {
    "x": [1, 2, 3, 6],
    "rows": [{"x": 1, "label": "a"}, {"x": 5, "label": "b"}],
    "item": {"x": 30},
    "order": 2,
}


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "1 + 2 * 3": 7, "2 ^ 3 ^ 2": 512, "-2 ^ 2": -4, "2 ** -1": 0.5, "8 / 4 / 2": 1,
        "3 × 4 − 6 ÷ 2": 9, "√(3² + 4²)": 5, "1 < 2 <= 2": True, "1 < 3 < 2": False,
        "not 1 = 2 and (true or 1 / 0 > 0)": True, "if(order > 1, 'a', 1 / 0)": "a",
        "item.x / 1e1": 3, "x[4]": 6, "x[x > 2]": [3, 6], "sum(x > 1)": 3,
        "x * x - 1": [0, 3, 8, 35],
        'rows.x[rows.label == "b"]': [5], 'rows.x["b" != rows.label]': [1],
        "rows.x": [1, 5], "rows[rows.x > 2][1].label": "b", '"a" != "b"': True, '"1–2"': "1–2",
        "mean(x)": 3, "median(x)": 2.5, "sd([1, 3, 5])": 2, "max(1, 4, 2)": 4, "min(x)": 1,
        "round(2.675, 2)": 2.68, "significant(1749, 2)": 1700, "count(rows)": 2, "all(x > 0)": True,
        "sequence(0, 1, 0.5)": [0, 0.5, 1], "fit([1, 2, 3], [2, 4, 6]).slope": 2, "abs(-x)[1]": 1,
        "normal_cdf(0)": 0.5, "normal_quantile(0.5)": 0, "decimals(1.25)": 2, "ln(exp(1))": 1,
    }.items(),
)  # fmt: skip
def test_evaluates(text, value):
    assert plain(parse(text).evaluate(VALUES)) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "ordr + 1": "Did you mean `order`", "sqr(4)": "Did you mean `sqrt`", "log(4)": "`ln` or",
        "2 order": "To multiply", "(1 + 2": "never closed", "1 +": "ends early", "1 @ 2": "`@` has",
        "1 ` 2": "A backtick has",
        "1 / 0": "divides by zero", "x / 0": "no value", "sqrt(-1)": "no value", "": "empty",
        "(-8) ^ 0.5": "no value", "x + [1, 2]": "same length", "x[0]": "from 1 to 4",
        "item.z": "no `z`", "'a' + 1": "not text", "sqrt(1, 2)": "can't take 2", "1e999": "large",
        "if(x > 1, 1, 2)": "`all", "mean([])": "at least one", "'a": "quote",
    }.items(),
)  # fmt: skip
def test_errors_name_the_cause(text, cause):
    with pytest.raises(EngineError, match=cause):
        parse(text).evaluate(VALUES)


BIG = "sequence(1, 100000)"
HOSTILE = [
    "item.__class__", "x.__len__", "x.ctypes", "__import__('os')", "open('f')", "'a'.upper",
    "9^9^9^9", "exp(1e9)", "1e308 * 10", "'a' * 1e9", "[1] * 1e308 * 10", "round(1, 1e9)",
    "sequence(1, 1e12)", "sequence(0, 1, 1e-320)", "(" * 5000, "-" * 1000 + "1", "1+" * 900 + "1",
    "[" * 900 + "]" * 900, "abs(" * 300 + "1" + ")" * 300, "[[rows]]", "1<" * 900 + "1",
    "[" + ",".join([BIG] * 90) + "]", "+".join([f"sum(sqrt({BIG}))"] * 45),
    "+".join([f"decimals({BIG}/7)"] * 45), "residual_sd(item, 1, 2)", "[1e308 * 10]",
]  # fmt: skip


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_hostile_expressions_are_refused_in_bounded_memory(text):
    parse("0")
    tracemalloc.start()
    try:
        with pytest.raises(EngineError):
            parse(text).evaluate(VALUES)
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


def test_a_budget_spans_evaluations():
    budget, expression = Budget(10_000), parse("1 + 2")
    with pytest.raises(EngineError, match="too much work"):
        for _ in range(1000):
            expression.evaluate({}, budget)


def test_a_caller_can_add_functions():
    expression = parse("twice(order)")
    expression.check({"order"}, {"twice"})
    assert expression.evaluate(VALUES, functions={"twice": Function(lambda x: 2 * x)}) == 4
    with pytest.raises(EngineError, match="no function `twice`"):
        expression.check({"order"})


def test_the_calculator_knows_no_problems_numbers():
    assert calculate("0.83 × 16.4 / 14") == pytest.approx(0.9722857)
    with pytest.raises(EngineError, match="`slope` is not defined"):
        calculate("slope")


def test_a_template_fills_gaps_without_letting_them_become_markup():
    template = Template.read("{{ name }} is {{ 2 / 3 }} or {{ -1.25 }}")
    assert template.fill({"name": "*$a"}, quote_markdown) == r"\*\$a is 0.6667 or −1.25"


def _combine(operands):
    def apply(left, symbol, right):
        value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[symbol]
        return f"({left[0]}) {symbol} ({right[0]})", value

    return st.builds(apply, operands, st.sampled_from("+-*"), operands)


@seeded
@given(
    st.recursive(st.integers(-9, 9).map(lambda n: (str(n), Fraction(n))), _combine, max_leaves=12)
)
def test_arithmetic_is_exact_and_survives_being_written_out(case):
    text, value = case
    assert calculate(text) == value
    assert parse(str(parse(text).tree)).tree == parse(text).tree


ATOMS = ["x", "rows", "item", "0", "2.5", "1e308", "'a'", "true", "[]", "fit(x, x)", "rows.label"]
OPERATORS = ["+", "-", "*", "/", "^", "<", "==", " and ", " or "]


def _larger(parts):
    arguments = st.lists(parts, max_size=3).map(", ".join)
    return st.one_of(
        st.builds("{}({})".format, st.sampled_from(sorted(FUNCTIONS)), arguments),
        st.builds("({}{}{})".format, parts, st.sampled_from(OPERATORS), parts),
        st.builds("({})[{}]".format, parts, parts),
        st.builds("[{}]".format, arguments),
        st.builds("({}).x".format, parts),
    )


@seeded
@given(st.recursive(st.sampled_from(ATOMS), _larger, max_leaves=5) | st.text(max_size=30))
def test_anything_gives_a_value_or_a_clear_error(text):
    with suppress(EngineError):
        value = parse(text).evaluate(VALUES)
        assert not isinstance(value, float) or math.isfinite(value)
