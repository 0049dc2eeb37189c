"""What the engine reads of a call, and how the call is followed."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from tqdm import tqdm

from ._errors import InputError, Note
from ._values import count

# A call that ends sooner than this many seconds shows no progress.
DELAY: float = 1.0


@dataclass(frozen=True)
class Settings:
    """The keywords that every method takes beside the variables."""

    where: str | None = None
    trust_observed: bool = False
    progress: bool = True
    threads: int | None = None
    max_cells: int | None = None
    max_heaps: int | None = None
    max_memory: int | None = None
    max_steps: int | None = None

    @staticmethod
    def taken_from(given: dict[str, Any]) -> "Settings":
        """Removes them from `given`."""
        own = {field.name: given.pop(field.name) for field in fields(Settings) if field.name in given}
        own |= {name: count(name, value) for name, value in own.items() if name.startswith("max_")}
        own["threads"] = count("threads", own.get("threads"), 1024)
        if not isinstance(own.get("where"), str | None):
            raise InputError("`where` is not text\nhelp: give a condition such as where='k % 3 == 0'")
        return Settings(**own)


class Watcher:
    """A progress bar that appears once a call has taken a while."""

    def __init__(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        self.start: float | None = None
        self.bar: tqdm[Any] | None = None

    def show(self, unit: str, done: int, total: int | None) -> None:
        self.start = self.start or time.monotonic()
        if self.is_shown and time.monotonic() - self.start >= DELAY:
            if self.bar is None:
                self.bar = tqdm(initial=done, total=total, unit=f" {unit}", leave=False, unit_scale=True, miniters=0)
            self.bar.unit, self.bar.total = f" {unit}", total
            self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


@dataclass(frozen=True)
class Question:
    rule: str
    function: Callable[[list[int]], list[list[int]]] | None
    coordinates: list[str]
    convention: list[bool]
    values: list[tuple[str, str]]
    settings: Settings

    @property
    def watcher(self) -> Watcher:
        return Watcher(self.settings.progress)


@dataclass(frozen=True)
class Look:
    color: str | None
    fold: int | None
    title: str | None
    subtitle: str | None
    xlabel: str | None
    ylabel: str | None
    legend: list[str] | None
    font: str | None
    font_size: float | None
    y_up: bool
    mark_period: bool
    cell: int | None
    bare: bool
    palette: str | None
    letters: str | None


def warn(notes: list[str], depth: int) -> None:
    """`depth` is the number of the package's own calls above this one."""
    for note in notes:
        warnings.warn(note, Note, stacklevel=depth + 2)
