"""Explore take-away games: tables, proved periods and formulas, and pictures.

>>> import nimscope
>>> nimscope.Game("1,2,k").solve(k=999999999, n=10**18).win
False

*Win* and *lose* speak of the player to move, and heaps count from 0.
"""

from typing import TYPE_CHECKING

from ._errors import Error, InputError, InternalError, Note, UndecidedError
from ._function import Split, split
from ._native import VERSION
from ._results import Found, Moves, Picture, Solution, Verdict

if TYPE_CHECKING:
    from ._game import Game
else:

    def __getattr__(name: str) -> type:
        """`Game` is loaded when it is used, so that the command does not wait for pandas."""
        if name != "Game":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._game import Game

        return Game

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__: str = VERSION
__all__ = [
    "Error",
    "Found",
    "Game",
    "InputError",
    "InternalError",
    "Moves",
    "Note",
    "Picture",
    "Solution",
    "Split",
    "UndecidedError",
    "Verdict",
    "split",
]
