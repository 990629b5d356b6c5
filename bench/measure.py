"""Runs a command and says what it cost."""
import os
import re
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path | int]


@dataclass
class Cost:
    seconds: float
    own_cpu_seconds: float  # Without its children, so a recorder's is without its target's.
    peak_mb: float


class Failed(Exception):
    """A command exited with an error."""


def words(command: Command) -> list[str]:
    return [str(word) for word in command]


def output(command: Command, text: str = "") -> str:
    result = subprocess.run(words(command), input=text, capture_output=True, text=True,
                            errors="replace", check=False)
    if result.returncode:
        raise Failed(f"{' '.join(words(command))}: {result.stderr[-300:]}")
    return result.stdout


def cpu_seconds(pid: int) -> float:
    """The CPU time of all of a process's threads, from the clock of clock_getcpuclockid()."""
    return time.clock_gettime(~pid << 3 | 2)


def memory_mb(pid: int, field: str = "VmHWM") -> float:
    """Resident memory, mapped pages included: the peak, or with VmRSS the present."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def once(command: Command, stdin: Path = Path(os.devnull), watch_own_memory: bool = False,
         patience_s: float | None = None) -> Cost:
    """The peak is the largest of any process involved, unless `watch_own_memory` polls for it.

    A command that outlasts `patience_s` is killed, and its cost so far is returned.
    """
    with stdin.open() as source, tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(words(command), stdin=source, stdout=subprocess.DEVNULL,
                                   stderr=errors, process_group=0 if patience_s else None)
        ended = threading.Event()
        peaks = [0.0]

        def watch() -> None:
            while watch_own_memory and not ended.wait(0.005):
                peaks.append(memory_mb(process.pid))
            if not ended.wait(patience_s):
                os.killpg(process.pid, signal.SIGKILL)

        watcher = threading.Thread(target=watch)
        watcher.start()
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.perf_counter() - start
        ended.set()
        watcher.join()
        own_cpu = cpu_seconds(process.pid)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode and not (patience_s and seconds >= patience_s):
            errors.seek(0)
            raise Failed(f"{' '.join(words(command))}: {errors.read()[-300:]}")
    return Cost(seconds, own_cpu, max(peaks) if watch_own_memory else usage.ru_maxrss / 1024)


def cost(command: Command, stdin: Path = Path(os.devnull), patience_s: float | None = None) -> Cost:
    """The median of up to 15 runs; fewer for a slow command, so that none takes long."""
    runs = [once(command, stdin, patience_s=patience_s)]
    while len(runs) < 15 and sum(run.seconds for run in runs) < 1.5:
        runs.append(once(command, stdin))
    return Cost(statistics.median_low(run.seconds for run in runs),
                statistics.median_low(run.own_cpu_seconds for run in runs),
                max(run.peak_mb for run in runs))
