"""Explore take-away games: tables, proved periods and formulas, and pictures.

>>> import nimscope
>>> nimscope.Game("1,2,k").solve(k=999999999, n=10**18).win
False

*Win* and *lose* speak of the player to move, and heaps count from 0.
"""

from ._errors import Error, InputError, InternalError, Note, UndecidedError
from ._function import Split, split
from ._game import Game
from ._native import VERSION
from ._results import Found, Moves, Picture, Solution, Verdict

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
