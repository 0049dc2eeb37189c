"""Python's values in the engine's language, and its columns as a DataFrame."""

import operator
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from typing import Any, SupportsIndex

import numpy as np
import pandas as pd

from ._errors import InputError

# A rising range, or an array in equal steps, has no such limit.
MOST_LISTED: int = 1_000_000
# Past this, a float is not the number that was typed.
LARGEST_FLOAT: int = 2**53

Values = SupportsIndex | float | str | Iterable[SupportsIndex]


def whole(name: str, value: object) -> int:
    if isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST_FLOAT:
        return int(value)
    if isinstance(value, SupportsIndex) and not isinstance(value, bool) and not getattr(value, "ndim", 0):
        return operator.index(value)
    raise InputError(
        f"`{name}` is given {value!r}, which is not an exact whole number\n"
        "help: give an int such as 10**18, a range, a list, or text such as '3..60'"
    )


def count(name: str, value: object, most: int = 2**60) -> int | None:
    if value is None:
        return None
    if not 1 <= (number := whole(name, value)) <= most:
        raise InputError(f"`{name}` is out of range\nhelp: give a whole number from 1 to {most:,}")
    return number


def digits(number: int) -> str:
    """`str` refuses more than 4,300 digits."""
    return format(Decimal(number), "f")


def listed(name: str, values: Iterable[object]) -> list[object]:
    members = list(islice(values, MOST_LISTED + 1))
    if not 1 <= len(members) <= MOST_LISTED:
        raise InputError(
            f"`{name}` takes from 1 value to the limit of {MOST_LISTED:,} in a list\n"
            "help: give many as a range, or as text such as '3..' or '1..10^9'"
        )
    return members


def spelled(name: str, values: object) -> str:
    """The values of one variable."""
    if isinstance(values, str):
        return values
    if isinstance(values, np.ndarray | pd.Series | pd.Index):
        array = np.asarray(values)
        if array.ndim == 0:
            return spelled(name, array.item())
        if array.ndim == 1 and array.size > 1 and array.dtype.kind in "iu" and (array[1:] > array[:-1]).all():
            step = int(array[1]) - int(array[0])
            if int(array[-1]) - int(array[0]) == step * (array.size - 1) and np.ptp(np.diff(array)) == 0:
                values = range(int(array[0]), int(array[-1]) + 1, step)
    if isinstance(values, range) and values and values.step > 0:
        span = f"{digits(values[0])}..{digits(values[-1])}"
        return span if values.step == 1 else f"{span} step {digits(values.step)}"
    members = listed(name, values) if isinstance(values, Iterable) else [values]
    return ",".join(digits(whole(name, own)) for own in members)


def spelled_sum(heaps: str | Iterable[object]) -> str:
    """The parts of one position."""

    def number(own: object) -> str:
        return digits(whole("heaps", own))

    def part(own: object) -> str:
        return f"({','.join(map(number, own))})" if isinstance(own, Iterable) else number(own)

    return heaps if isinstance(heaps, str) else ",".join(map(part, listed("heaps", heaps)))


def column(is_text: bool, cells: Any) -> Any:
    if isinstance(cells, list):
        known = [pd.NA if cell is None else cell for cell in cells]
        return pd.Series(known, dtype="string" if is_text else object)
    numbers, unknown = cells
    if not unknown.size:
        return numbers
    mask = np.zeros(numbers.size, dtype=bool)
    mask[unknown] = True
    return pd.arrays.IntegerArray(numbers, mask)


def frame(columns: list[tuple[str, bool, Any]]) -> pd.DataFrame:
    return pd.DataFrame({name: column(is_text, cells) for name, is_text, cells in columns}, copy=False)
