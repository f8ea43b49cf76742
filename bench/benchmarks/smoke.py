"""CI only checks that the benchmarks run. It sets CAUSALBOARD_SMOKE, which makes them small."""

import os

SMOKE = bool(os.environ.get("CAUSALBOARD_SMOKE"))


def sizes(*ascending: int) -> tuple[int, ...]:
    return ascending[:1] if SMOKE else ascending


def shrunk(size: int) -> int:
    return size // 50 if SMOKE else size
