"""Answering perf's questions from perf's files."""
import os
from pathlib import Path

from inputs import (GETPPID, RINGSIDE, TUNED, dwarf_recording, each_perf, kept, perf_recording,
                    storm_recording, workload)
from measure import Command, cost, once, output
from table import Targets, at_most, race, ratio


def beside_perf(what: str, arguments: Command, targets: Targets) -> float:
    return race(what, [RINGSIDE, *arguments], each_perf(*arguments), targets).seconds


def tracepoints() -> None:
    recording = storm_recording("storm")
    beside_perf("`report`, 2 million tracepoint samples", ["report", "--stdio", "-i", recording],
                (8, 15))
    beside_perf("`script`, the same", ["script", "-i", recording], (5, 10))


def dwarf() -> None:
    for program in TUNED:
        flags: Command = ["--no-inline", "-i", dwarf_recording(program)]
        beside_perf(f"{program}: `report --no-inline`", ["report", "--stdio", *flags], (20, 40))
        beside_perf(f"{program}: `script --no-inline`", ["script", *flags], (5, 10))
        beside_perf(f"{program}: `report`", ["report", "--stdio", *flags[1:]], (20, 40))


def other_containers() -> None:
    for kind, flag in (("compressed", "-z"), ("directory", "--threads")):
        beside_perf(f"`report`, {kind} input",
                    ["report", "--stdio", "-i", storm_recording(f"storm-{kind}", flag)], (3, 5))
    piped = kept("storm-piped.data", lambda path: output(
        ["sh", "-c", '"$@" >"$0"', path, "perf", "record", "--no-bpf-event", *GETPPID, "-g",
         "-m", "64M", "-o", "-", workload("storm"), 2, 1_000_000]))
    through_pipe: Command = ["sh", "-c", 'cat "$0" | "$1" report --stdio -i -', piped]
    race("`report`, piped input", [*through_pipe, RINGSIDE],
         {name: [*through_pipe, *perf] for name, perf in each_perf().items()}, (3, 5))


def large_file() -> None:
    recording = storm_recording("storm-4G", samples=44_000_000)
    size = f"{recording.stat().st_size / 1e9:.1f} GB"
    report: Command = [RINGSIDE, "report", "--stdio", "-i", recording]
    once(report)
    first, second = sorted(os.sched_getaffinity(0))[:2]
    two = cost(["taskset", "-c", f"{first},{second}", *report])
    ratio(f"`report` of {size} on 2 cores", two.seconds,
          {"1 core": cost(["taskset", "-c", first, *report]).seconds}, "s", (1.7, 1.9))
    at_most("its peak memory", two.peak_mb, "MB", (256, 128))
    at_most("peak memory of `script` on it", once([RINGSIDE, "script", "-i", recording]).peak_mb,
            "MB", (256, 128))


def scaling(what: str, program: str, count: int) -> None:
    def recording(size: int) -> Path:
        return perf_recording(f"{program}-{size}", ["-e", "cpu-clock", "-F", 3999, "-g"],
                              [workload(program), size])

    full = beside_perf(f"`report`, {count:,} {what}", ["report", "--stdio", "-i", recording(count)],
                       (5, None))
    tenth = cost([RINGSIDE, "report", "--stdio", "-i", recording(count // 10)]).seconds
    at_most("its time against a tenth of the input", full / tenth, "x", (10, None))


def many_processes() -> None:
    scaling("short processes", "spawner", 5000)


def many_mappings() -> None:
    scaling("mappings", "mapper", 50_000)


BENCHMARKS = [tracepoints, dwarf, other_containers, large_file, many_processes, many_mappings]
