"""A game, and what can be asked of it."""

import os
from collections.abc import Iterable, Sequence
from typing import Literal

import pandas as pd

from . import _native
from ._errors import InputError
from ._function import Function, Position, Split, flattened, parameters
from ._question import Look, Question, Settings, warn
from ._results import Found, Moves, Picture, Solution, Verdict
from ._values import Values, count, frame, spelled, spelled_sum

# A DataFrame is held in memory, unlike the command's output.
MOST_ROWS: int = 10**8


class Game:
    """A game, from a rule in the command's language or from a function.

    A function takes a position and returns the positions that one move can leave, or `split(a, b)` for a sum.
    An option with a negative coordinate is no move. The coordinates are named by `coordinates`, or else by its
    arguments if it has several, or else by the variables of each call in their order: one makes the position an
    int, and more make it a tuple.

    Each method takes the values of the variables as keywords: an int, an iterable, or text such as "3..60".
    The first varies slowest. Each also takes `where`, `threads`, `max_cells`, `max_heaps`, `max_memory` (in bytes)
    and `max_steps`, like the command's options, and `progress=False`.
    """

    def __init__(
        self,
        rule: str | Function,
        *,
        misere: bool = False,
        overshoot: bool = False,
        draws: bool = False,
        score: bool = False,
        coordinates: Sequence[str] | None = None,
    ) -> None:
        if not (callable(rule) or isinstance(rule, str)):
            raise InputError(f"{rule!r} is no game\nhelp: give a rule such as '1,3,4', or a function")
        if isinstance(coordinates, str) or (coordinates is not None and isinstance(rule, str)):
            raise InputError("`coordinates` is for a function\nhelp: give a list of names, such as ['x', 'y']")
        self._rule, self._coordinates = rule, coordinates
        self._convention = [bool(own) for own in (misere, overshoot, draws, score)]
        self._description, notes = _native.describe(self._question({}))
        warn(notes, 1)

    def __repr__(self) -> str:
        return self._description

    def _question(self, given: dict[str, Values]) -> Question:
        settings = Settings.taken_from(given)
        values = [(name, spelled(name, own)) for name, own in given.items()]
        if isinstance(self._rule, str):
            return Question(self._rule, None, [], self._convention, values, settings)
        names = parameters(self._rule)
        names = list(self._coordinates or (names if len(names) > 1 else given or ["n"]))
        title = getattr(self._rule, "__name__", "function").strip("<>")
        return Question(title, flattened(self._rule, names), names, self._convention, values, settings)

    def table(
        self, /, *, grundy: bool = False, move: bool = False, next: bool = False, **values: Values
    ) -> pd.DataFrame:
        """Who wins from each position, with the columns of the command's CSV.

        `grundy`, `move` and `next` add the Grundy value, the smallest winning move and what one leaves.
        """
        most: dict[str, Values] = {} if values.get("where") else {"max_cells": MOST_ROWS}
        return frame(_native.table(self._question(most | values), grundy, move, next))

    def periods(
        self, /, *, grundy: bool = False, pattern: bool = False, saltus: bool = False, **values: Values
    ) -> pd.DataFrame:
        """The least preperiod and period of each game, with their evidence. What was not found is <NA>.

        `grundy` adds those of the Grundy values, `pattern` the repeated word, and `saltus` their growth.
        """
        return frame(_native.periods(self._question(values), grundy, pattern, saltus))

    def check(self, claim: str, /, **values: Values) -> Verdict:
        """Compares a claim, such as "lose iff n%3==0", with the DP. A range with no end, such as "3..", proves it."""
        return self._verdict(claim, False, 1, values)

    def prove(self, claim: str, /, *, effort: int = 1, **values: Values) -> Verdict:
        """Proves or refutes a claim for every value. Unless given, parameters start at 1 and coordinates at 0."""
        return self._verdict(claim, True, effort, values)

    def _verdict(self, claim: str, proves: bool, effort: int, values: dict[str, Values]) -> Verdict:
        own = _native.check(self._question(values), claim, proves, count("effort", effort) or 1)
        place = own.pop("counterexample")
        return Verdict(**own, counterexample=None if place is None else dict(place))

    def solve(
        self,
        /,
        *,
        heaps: str | Iterable[Position] | None = None,
        grundy: bool = False,
        why: bool = False,
        **values: Values,
    ) -> Solution:
        """Who wins one position of any size, and how.

        `heaps` gives a sum of several. `grundy` insists on the Grundy value, `why` adds the reasons to the text,
        and `trust_observed=True` lets a list's period that is only observed answer for a far heap.
        """

        def position(parts: list[list[int]]) -> Position | Split:
            each = tuple(own[0] if len(own) == 1 else tuple(own) for own in parts)
            return each[0] if len(each) == 1 else Split(each)

        own = _native.solve(self._question(values), None if heaps is None else spelled_sum(heaps), grundy, why)
        moves = [Moves(**part | {"leaves": list(map(position, part["leaves"]))}) for part in own.pop("moves")]
        return Solution(**own, moves=moves)

    def discover(self, /, *, grundy: bool = False, effort: int = 1, **values: Values) -> Found:
        """Finds the formula of who wins, or of the Grundy values, and proves it if it can.

        A variable with no value is free. Finding nothing is a result too, whose evidence is "none".
        """
        asked = (self._question(values), grundy, count("effort", effort) or 1)
        return Found(**_native.discover(*asked), _emit=lambda language, main: _native.emit(*asked, language, main))

    def survey(self, /, *, grundy: bool = False, effort: int = 1, **values: Values) -> pd.DataFrame:
        """`discover` for each value of the parameters that are given: one row for each family."""
        return frame(_native.survey(self._question(values), grundy, count("effort", effort) or 1))

    def heatmap(
        self,
        /,
        *,
        color: str | None = None,
        fold: int | Literal["period"] | None = None,
        title: str | None = None,
        subtitle: str | None = None,
        xlabel: str | None = None,
        ylabel: str | None = None,
        legend: Sequence[str] | None = None,
        font: str | os.PathLike[str] | None = None,
        font_size: float | None = None,
        y_up: bool = False,
        mark_period: bool = False,
        cell: int | None = None,
        bare: bool = False,
        palette: str | None = None,
        letters: str | None = None,
        **values: Values,
    ) -> Picture:
        """A picture over the two variables that vary. The keywords are the options of `nimscope heatmap`.

        `color` is any expression, such as "grundy", "period" or a claim. `fold` wraps one game's heaps in rows.
        """
        question = self._question(values)
        look = Look(
            color=color,
            fold=0 if fold == "period" else count("fold", fold),
            title=title,
            subtitle=subtitle,
            xlabel=xlabel,
            ylabel=ylabel,
            legend=None if legend is None else legend.split(";") if isinstance(legend, str) else list(legend),
            font=None if font is None else os.fspath(font),
            font_size=font_size,
            y_up=y_up,
            mark_period=mark_period,
            cell=count("cell", cell, 2**16),
            bare=bare,
            palette=palette,
            letters=letters,
        )

        def draw(extension: str) -> bytes:
            data, notes = _native.heatmap(question, look, extension)
            warn(notes, 2)
            return data

        return Picture(draw("png"), draw)
