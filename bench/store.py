"""A results folder: one append-only JSON Lines file for each run."""

import json
import os
import time
import warnings
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Self, TypeVar

from causalboard import provenance
from causalboard.errors import InputError
from causalboard.records import FORMAT, TYPES, Entry, Machine, Record, Run, Series, Task, Truth

Labelled = TypeVar("Labelled", Entry, Series)


@dataclass
class Results:
    """Everything in a folder, without duplicates."""

    runs: dict[str, Run] = field(default_factory=dict)
    machines: dict[str, Machine] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)  # every version
    datasets: list[Series] = field(default_factory=list)
    problems: dict[str, Truth] = field(default_factory=dict)
    tasks: dict[tuple[str, str, int], Task] = field(default_factory=dict)

    def add(self, record: Record) -> None:
        match record:
            case Task():
                held = self.tasks.get(record.key)
                if held is None or _precedence(record) > _precedence(held):
                    self.tasks[record.key] = record
            case Truth():
                self.problems[record.id] = record
            case Entry():
                self.entries.append(record)
            case Series():
                self.datasets.append(record)
            case Machine():
                self.machines[record.id] = record
            case Run():
                self.runs[record.id] = record

    def read(self, name: str, lines: Iterable[bytes]) -> None:
        for number, line in enumerate(lines, start=1):
            try:
                content = json.loads(line)
                version = content.pop("format")
                record = TYPES[content.pop("type")](**content) if version <= FORMAT else None
            except (ValueError, KeyError, TypeError, AttributeError):
                # A last line without its end is what a kill or a full disk leaves.
                if line.endswith(b"\n") and line.strip():
                    warnings.warn(f"{name}, line {number}: not a record; skipped.", stacklevel=2)
                continue
            if record is None:
                raise InputError(
                    f"{name} is in results format {version}, and this causalboard reads up to "
                    f"format {FORMAT}. Upgrade causalboard."
                )
            self.add(record)


def _precedence(task: Task) -> tuple[bool, float]:
    """The latest wins, but a limit that was set too low never hides an answer."""
    return not task.hit_limit, task.time


def newest(records: Iterable[Labelled]) -> list[Labelled]:
    """The version that was last asked for under each label, and one label for each version."""
    in_time = sorted(records, key=lambda record: record.time)
    by_label = {(r.label, getattr(r, "origin", "")): r for r in in_time}
    return list({r.id: r for r in sorted(by_label.values(), key=lambda r: r.time)}.values())


def load(folder: Path, *, missing_ok: bool = False) -> Results:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Results are kept in a folder.")
    files = sorted(folder.glob("*.jsonl"))
    if not files and not missing_ok:
        raise InputError(f"{folder}: no results here. Make some with `causalboard run`.")
    results = Results()
    for path in files:
        with path.open("rb") as lines:
            results.read(str(path), lines)
    return results


class Writer:
    """Appends to a file of its own, made at the first record, and keeps `results` in step."""

    def __init__(self, folder: Path, results: Results) -> None:
        self.folder = folder
        self.results = results
        self._run = ""
        self._descriptor = -1
        self._synced = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor >= 0:
            with open(self._descriptor, "wb") as file:
                os.fsync(file)

    def select(self, record: Labelled) -> None:
        """Make this method or dataset the version that tables show under its label."""
        held: list = self.results.entries if isinstance(record, Entry) else self.results.datasets
        if all(replace(shown, time=record.time) != record for shown in newest(held)):
            # Another machine's clock may run ahead of this one.
            latest = max((other.time for other in held), default=0.0)
            self.write(replace(record, time=max(time.time(), latest + 1e-3)))

    def write(self, record: Record) -> None:
        try:
            if not self._run:
                self._begin()
            if isinstance(record, Task):
                held = self.results.tasks.get(record.key)
                now = max(time.time(), held.time + 1e-3 if held else 0.0)
                record = replace(record, run=self._run, time=round(now, 4))
            self._append(record)
        except OSError as error:
            raise InputError(
                f"Cannot write to {self.folder}: {error.strerror}. Finished tasks are kept: "
                "mend that and run the same command again."
            ) from None

    def _begin(self) -> None:
        run = provenance.this_run()
        self.folder.mkdir(parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND
        self._descriptor = os.open(self.folder / f"{run.id}.jsonl", flags, 0o666)
        self._run = run.id
        self._append(run)

    def _append(self, record: Record) -> None:
        line = _encode(record)
        while line:
            line = line[os.write(self._descriptor, line) :]
        if time.monotonic() - self._synced > 1:  # bounds what a power cut can take
            os.fsync(self._descriptor)
            self._synced = time.monotonic()
        self.results.add(record)


_TYPE_NAMES = {kind: name for name, kind in TYPES.items()}


def _encode(record: Record) -> bytes:
    content: dict[str, object] = {"format": FORMAT, "type": _TYPE_NAMES[type(record)]}
    for column in fields(record):
        value = getattr(record, column.name)
        default = column.default if column.default_factory is MISSING else column.default_factory()
        if value != default:
            content[column.name] = value
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"
