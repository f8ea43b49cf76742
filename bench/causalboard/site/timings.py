"""The timings that asv stored in a results folder, read from its results format 2."""

import itertools
import json
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

COMMITS_SHOWN = 16
FACTOR = 1.1  # asv's own threshold for a change
TIME_FACTOR = 1.3  # runs of the same code on a shared machine differ by up to a quarter
REFERENCE = "history.History.track_reference"  # a workload that no commit changes
WORKLOADS = "workloads"  # the unit of a time over the reference's
COSTS = ("seconds", "ms", "bytes", "MB", "relative SHD", WORKLOADS)  # less is better


@dataclass(frozen=True, kw_only=True)
class Timing:
    value: float
    low: float  # the quartiles of its repeats; NaN without any
    high: float
    version: str  # of the benchmark's code
    reference: float = math.nan  # the reference workload's seconds at the same commit


@dataclass(frozen=True)
class Series:
    """One benchmark under one setting."""

    unit: str
    is_cost: bool  # a time or a size, for which less is better
    timings: dict[str, Timing]  # by dated commit, oldest first
    meaning: str = ""  # for a ratio, what it is against

    def flag(self, commit: str) -> str:
        """How it differs from the commit that was measured before."""
        commits = list(self.timings)
        if commit == commits[0]:
            return ""
        old, new = self.timings[commits[commits.index(commit) - 1]], self.timings[commit]
        if old.version != new.version:
            return "benchmark changed"
        if not self.is_cost:
            return ""
        is_time = self.unit in ("seconds", "ms")
        factor = TIME_FACTOR if is_time or self.unit == WORKLOADS else FACTOR
        change, load = _change(old, new, factor), new.reference / old.reference
        if not is_time or not abs(math.log(load)) > math.log(FACTOR):
            return change
        if not change and math.isnan(new.low):  # one timing, of unknown noise, shows no more
            return ""
        machine = "busier machine" if load > 1 else "quieter machine"
        return _change(old, new, factor, load) or (machine if change else "")


def _change(old: Timing, new: Timing, factor: float, load: float = 1.0) -> str:
    """Beyond `factor` and the noise of both, once the new timing is divided by `load`."""
    if new.low / load <= old.high and old.low <= new.high / load:
        return ""
    if new.value / load > factor * old.value:
        return "worse"
    return "better" if old.value > factor * new.value / load else ""


@dataclass(frozen=True)
class Kernel:
    """One class of benchmarks on one machine."""

    name: str
    machine: str
    commits: list[str]
    series: dict[str, Series]


def kernels(folder: Path) -> Iterator[Kernel]:
    if not (index := folder / "benchmarks.json").is_file():
        return
    benchmarks = json.loads(index.read_bytes())
    for machine in sorted(folder.glob("*/machine.json")):
        runs = [json.loads(p.read_bytes()) for p in machine.parent.glob("*.json") if p != machine]
        runs.sort(key=lambda run: run["date"])
        found: dict[str, dict[str, Series]] = defaultdict(dict)
        for run in runs[-COMMITS_SHOWN:]:
            for name, label, timing in _timings(run, benchmarks):
                kernel, _, short = name.rpartition(".")
                unit, meaning = benchmarks[name]["unit"], benchmarks[name].get("pretty_name", "")
                fresh = Series(unit, unit in COSTS and name != REFERENCE, {}, meaning)
                series = found[kernel].setdefault(f"{short} {label}".strip(), fresh)
                series.timings[_dated(run)] = timing
        for kernel, own in sorted(found.items()):
            measured = {commit for series in own.values() for commit in series.timings}
            commits = [one for one in dict.fromkeys(map(_dated, runs)) if one in measured]
            yield Kernel(kernel, machine.parent.name, commits, own)


def _dated(run: dict[str, Any]) -> str:
    return f"{time.strftime('%Y-%m-%d', time.gmtime(run['date'] / 1000))} {run['commit_hash'][:8]}"


def _timings(run: dict[str, Any], benchmarks: dict[str, Any]) -> Iterator[tuple[str, str, Timing]]:
    rows = {
        name: dict(zip(run["result_columns"], row, strict=False))
        for name, row in run["results"].items()
    }
    reference = _number(rows.get(REFERENCE, {}).get("result"), 0)
    for name, stored in rows.items():
        if name not in benchmarks or not stored["result"]:
            continue
        for label, figures in _figures(stored, benchmarks[name]["param_names"]).items():
            if not math.isnan(figures["value"]):  # else it failed, or was skipped
                version = stored.get("version") or ""
                yield name, label, Timing(**figures, version=version, reference=reference)


def _figures(stored: dict[str, Any], parameters: list[str]) -> dict[str, dict[str, Any]]:
    """The value and quartiles of each setting. A parameter named `quartile` may hold those."""
    found: dict[str, dict[str, float]] = {}
    for number, values in enumerate(itertools.product(*stored["params"])):
        named = {key: text.replace("'", "") for key, text in zip(parameters, values, strict=False)}
        quartile = named.pop("quartile", "median")
        label = " ".join(f"{key}={text}" for key, text in named.items())
        figures = found.setdefault(
            label,
            {
                "value": math.nan,
                "low": _number(stored.get("stats_q_25"), number),
                "high": _number(stored.get("stats_q_75"), number),
            },
        )
        figures["value" if quartile == "median" else quartile] = _number(stored["result"], number)
    return found


def _number(column: list[float | None] | None, position: int) -> float:
    value = column[position] if column else None
    return math.nan if value is None else value
