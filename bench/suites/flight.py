"""The flight recorder."""
import os
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from inputs import PROGRAMS, RINGSIDE, info, workload
from measure import Command, cpu_seconds, memory_mb, output, words
from table import at_most

# The two long runs take this many seconds each. Their rows say how many.
LONG_RUN = int(os.environ.get("LONG_RUN", 600))


def twice_forever(program: str) -> Command:
    script = 'for core in 1 2; do while "$@"; do :; done & done; wait'
    return ["sh", "-c", script, "-", *PROGRAMS[program]]


@contextmanager
def flying(flags: Command, target: Command) -> Iterator[int]:
    """Yields the recorder's pid. It has a process group of its own, which ends with it."""
    shutil.rmtree("snapshots", ignore_errors=True)
    with subprocess.Popen(words([RINGSIDE, "flight", "--no-on-crash", *flags, "--", *target]),
                          stderr=subprocess.DEVNULL, start_new_session=True) as recorder:
        try:
            yield recorder.pid
        finally:
            os.killpg(recorder.pid, signal.SIGTERM)


def snapshot() -> tuple[Path, float]:
    start = time.perf_counter()
    path = Path(output([RINGSIDE, "snapshot"]).strip())
    return path, time.perf_counter() - start


def facts_of(path: Path) -> Any:
    facts = info(path)
    path.unlink()
    return facts


def short_history() -> None:
    with flying(["--last", "30s"], twice_forever("compiler")):
        time.sleep(32)
        taken = []
        for _ in range(9):
            taken.append(snapshot())
            time.sleep(0.3)
    facts = info(taken[-1][0])
    at_most("window against the 30 s asked", round(abs(facts["duration_s"] / 30 - 1) * 100, 2), "%",
            (5, None))
    at_most(f"trigger to finished file, {facts['samples']:,} samples",
            statistics.median(seconds for _, seconds in taken) * 1000, "ms", (200, 50))


def losses() -> None:
    with flying(["--last", "1s"], twice_forever("compiler")):
        time.sleep(1)
        lost = sum(facts_of(snapshot()[0])["lost"] for _ in range(100))
    at_most("samples lost over 100 snapshots", lost, "", (0, None))


def long_history() -> None:
    with flying(["--last", f"{LONG_RUN}s"], twice_forever("compiler")) as pid:
        time.sleep(60)
        at_most("recorder's peak memory with 60 s of the compiler on 2 cores", memory_mb(pid), "MB",
                (64, None))
        time.sleep(LONG_RUN - 60)
        peak = memory_mb(pid)
        facts = facts_of(snapshot()[0])
    at_most(f"the same with {facts['duration_s']:.0f} s (the aim is 600 s)", peak, "MB", (64, None))


def idle_cost() -> None:
    stores: dict[str, tuple[Command, float]] = {
        "backward rings": (["--call-graph", "fp"], 0.1), "history at 99 Hz": (["-F", 99], 0.5)}
    for store, (flags, target) in stores.items():
        with flying(flags, [*PROGRAMS["interpreter"], 10**6]) as pid:
            time.sleep(2)
            before = cpu_seconds(pid)
            time.sleep(8)
            used = cpu_seconds(pid) - before
        at_most(f"recorder's CPU between snapshots, {store}", round(used / 8 * 100, 3), "%",
                (target, None))


def churn() -> None:
    with flying(["--last", "10s"], [workload("churn")]) as pid:
        time.sleep(LONG_RUN / 5)
        settled = memory_mb(pid, "VmRSS")
        time.sleep(LONG_RUN * 4 / 5)
        final = memory_mb(pid, "VmRSS")
    at_most(f"memory growth from {LONG_RUN // 5} s to {LONG_RUN} s of a fork, exec and dlopen loop "
            f"({settled:.1f} to {final:.1f} MB)", round((final / settled - 1) * 100, 1), "%",
            (5, None))


BENCHMARKS = [short_history, losses, idle_cost, long_history, churn]
