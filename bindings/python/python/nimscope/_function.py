"""A game whose moves come from a Python function."""

import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ._errors import InputError

# A generator may have no end.
MOST_OPTIONS: int = 5_000_000
COORDINATE_BITS: int = 127

Position = int | tuple[int, ...]
Function = Callable[..., Iterable[Any]]


@dataclass(frozen=True)
class Split:
    """An option that leaves a sum of positions. Make one with `split`."""

    parts: tuple[Position, ...]


def split(*parts: Position) -> Split:
    """The option that leaves these positions side by side; each later move is made in one of them."""
    return Split(parts)


def parameters(function: Function) -> list[str]:
    """The names of the arguments that it needs."""
    try:
        every = inspect.signature(function).parameters.values()
    except ValueError:  # Some built-in functions have no signature.
        return []
    return [own.name for own in every if own.kind <= own.POSITIONAL_OR_KEYWORD and own.default is own.empty]


def flattened(function: Function, coordinates: Sequence[str]) -> Callable[[list[int]], list[list[int]]]:
    """The function as the engine calls it: an option is the coordinates of its parts, one after another."""
    width, is_spread = len(coordinates), len(coordinates) == 1 or len(parameters(function)) > 1
    shape = "an int" if width == 1 else f"a tuple ({', '.join(coordinates)}) of ints"

    def refusal(position: list[int], cause: str) -> InputError:
        place = ", ".join(f"{name}={value}" for name, value in zip(coordinates, position, strict=True))
        return InputError(
            f"at {place}: the function {cause}\n"
            f"help: return a list of positions, [] if there is no move; each is {shape}, or nimscope.split(a, b)"
        )

    def part(position: list[int], option: Any) -> list[int]:
        try:
            numbers = [operator.index(option)] if width == 1 else list(map(operator.index, option))
        except TypeError:
            numbers = []
        if len(numbers) != width:
            raise refusal(position, f"gives {option!r} as a position")
        if max(map(abs, numbers)) >> COORDINATE_BITS:
            raise refusal(position, f"gives a coordinate past the limit of 2^{COORDINATE_BITS}")
        return numbers

    def options(position: list[int]) -> list[list[int]]:
        given = function(*position) if is_spread else function(tuple(position))
        if not isinstance(given, Iterable):
            raise refusal(position, f"returns {given!r}")
        flat = [
            [number for own in option.parts for number in part(position, own)]
            if isinstance(option, Split)
            else part(position, option)
            for option in islice(given, MOST_OPTIONS + 1)
        ]
        if len(flat) > MOST_OPTIONS:
            raise refusal(position, f"gives more than the limit of {MOST_OPTIONS:,} options")
        return flat

    return options
