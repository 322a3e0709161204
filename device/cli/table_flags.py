"""The flags of `umpire play` that belong to one table: those after --table N, or else to the screen's."""

from argparse import Action, ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class TableFlags:
    players: list[str] | None = None
    camera: str | None = None
    presses: Path | None = None
    record: Path | None = None


class NextTable(Action):
    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None) -> None:
        # Flags before the first --table are Table 1's.
        tables = {number or 1: flags for number, flags in namespace.tables.items()}
        namespace.table, namespace.tables = value, {**tables, value: tables.get(value, TableFlags())}


class ForTheTable(Action):
    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None) -> None:
        namespace.tables = {**namespace.tables}
        setattr(namespace.tables.setdefault(namespace.table, TableFlags()), self.dest, value)
