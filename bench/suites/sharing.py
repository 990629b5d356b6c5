"""Exports, the viewer and top."""
import json
import os
import pty
import select
import subprocess
import termios
import time
from pathlib import Path

from inputs import (GETPPID, PROGRAMS, RINGSIDE, ROOT, TUNED, WORKLOADS, dwarf_recording,
                    each_perf, info, kept, samply_import)
from measure import Command, Failed, cost, cpu_seconds, output, words
from table import Targets, at_most, ratio, row

FORMATS = ["folded", "svg", "html", "pprof", "firefox", "speedscope", "perfetto"]
PAGE_SAMPLES, PAGE_THREADS = 1_000_000, 8
TOP_WARM_UP_S, TOP_WATCH_S = 5, 10


def exports() -> None:
    for program in TUNED:
        recording = dwarf_recording(program)
        theirs = {name: cost(command).seconds for name, command in samply_import(recording).items()}
        for kind in FORMATS:
            ours = cost([RINGSIDE, "export", "-i", recording, "--format", kind, "--no-inline",
                         "-o", f"exported.{kind}"])
            ratio(f"{program}: perf's DWARF file to {kind}", ours.seconds, theirs, "s", (2, 4))


def record_million(path: Path) -> None:
    """With frame pointers, which are quick enough to follow for no call to be lost."""
    output(["gcc", "-O2", "-g", "-fno-omit-frame-pointer", "-pthread", WORKLOADS / "branches.c",
            "-o", "branches"])
    output([RINGSIDE, "record", *GETPPID, "-g", "-m", "128M", "-o", path, "--", "./branches",
            PAGE_THREADS, PAGE_SAMPLES // PAGE_THREADS])
    if info(path)["samples"] != PAGE_SAMPLES:
        raise Failed(f"the recording has {info(path)['samples']} samples")


def viewer() -> None:
    if not (ROOT / "node_modules" / "playwright-core").exists():
        row("the viewer", "needs `npm ci`", "", "", "", "skipped")
        return
    output([RINGSIDE, "export", "-i", kept("million.data", record_million), "-o", "million.html"])
    figures = json.loads(output(["node", ROOT / "bench" / "viewer.mjs", "million.html"]))
    at_most("page of 1 million samples: first paint", figures["first_paint_ms"], "ms", (2000, 1000))
    at_most("zoom", figures["zoom_ms"], "ms", (100, 30))
    at_most("range selection", figures["range_ms"], "ms", (100, 30))
    at_most("its size", figures["page_bytes"] / 1e6, "MB", (15, 5))


def drain(terminal: int, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        if select.select([terminal], [], [], left)[0]:
            os.read(terminal, 1 << 16)


def cpu_percent_on_a_terminal(command: Command) -> float:
    """Once it has settled, so loading symbols at the start does not count."""
    terminal, inside = pty.openpty()
    termios.tcsetwinsize(inside, (40, 120))
    with subprocess.Popen(words(command), stdin=inside, stdout=inside, stderr=inside,
                          env={**os.environ, "TERM": "xterm"}, start_new_session=True) as top:
        try:
            drain(terminal, TOP_WARM_UP_S)
            before = cpu_seconds(top.pid)
            drain(terminal, TOP_WATCH_S)
            used = cpu_seconds(top.pid) - before
            if top.poll() is not None:
                raise Failed(f"{' '.join(words(command))} ended early")
        finally:
            top.kill()
            os.close(terminal)
            os.close(inside)
    return round(100 * used / TOP_WATCH_S, 2)


def top() -> None:
    """Each at its own default rate, and then perf at ours. perf follows only frame pointers."""
    python, script = words(PROGRAMS["interpreter"])
    endless = f"import runpy\nwhile True: runpy.run_path({script!r}, run_name='__main__')"
    with subprocess.Popen([python, "-c", endless], stdout=subprocess.DEVNULL) as target:
        try:
            ours = cpu_percent_on_a_terminal([RINGSIDE, "top", "-p", target.pid])
            rivals: dict[str, Targets] = {"-g": (2, 4), "-g -F 999": (1, None)}
            for flags, targets in rivals.items():
                theirs = {name: cpu_percent_on_a_terminal(command)
                          for name, command
                          in each_perf("top", *flags.split(), "-p", target.pid).items()}
                ratio(f"top's own CPU, against `perf top {flags}`", ours, theirs, "%", targets)
        finally:
            target.kill()


BENCHMARKS = [exports, viewer, top]
