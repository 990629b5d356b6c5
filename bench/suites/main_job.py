"""Recording a program and seeing where its time went."""
import time
from pathlib import Path

from inputs import (DWARF, PROGRAMS, RINGSIDE, TUNED, available_programs, dwarf_recording,
                    each_perf, info, perfs, samply_import)
from measure import Command, once, output
from table import at_least, at_most, race, ratio

SIZE_TARGETS = {"interpreter": (20, 30), "compiler": (12, 14)}


def folding() -> None:
    for program in available_programs():
        recording = dwarf_recording(program)
        race(f"{program}: perf's DWARF file to folded stacks",
             [RINGSIDE, "export", "-i", recording, "--format", "folded", "--no-inline"],
             samply_import(recording), (3, 5), memory_targets=(1, 2))


def bytes_per_sample(recording: Path) -> float:
    return recording.stat().st_size / int(info(recording)["samples"])


def whole_stacks_and_size() -> None:
    for program in available_programs():
        ours = Path(f"{program}-ours.data")
        output([RINGSIDE, "record", "-e", "cpu-clock", "-F", 3999, "-o", ours, "--",
                *PROGRAMS[program]])
        facts = info(ours)
        at_least(f"{program}: whole stacks",
                 round(100 - 100 * facts["truncated_stacks"] / facts["samples"], 2), "%",
                 (99, 99.9))
        if program in SIZE_TARGETS:
            ratio(f"{program}: bytes per sample", bytes_per_sample(ours),
                  {"perf": bytes_per_sample(dwarf_recording(program))}, "B", SIZE_TARGETS[program])


def start_up() -> None:
    race("`record -- true`", [RINGSIDE, "record", "-o", "true.data", "--", "true"],
         each_perf("record", "--no-bpf-event", "-g", "-o", "true.data", "true"), (3, 10))


def seconds_after_workload(record: Command, program: str, read: Command) -> float:
    stamp = Path("ended")
    stamp.unlink(missing_ok=True)
    Path("graph.data").unlink(missing_ok=True)
    once([*record, "-o", "graph.data", "--", "bash", "-c", '"$@"; echo $EPOCHREALTIME >ended', "-",
          *PROGRAMS[program]])
    once([*read, "-i", "graph.data"])
    return time.time() - float(stamp.read_text().replace(",", "."))


def time_to_flame_graph() -> None:
    """perf is spared the inlined frames that ours has, and the script that draws its graph."""
    for program in TUNED:
        theirs = {name: seconds_after_workload([perf, "record", "--no-bpf-event", *DWARF], program,
                                               [perf, "script", "--no-inline"])
                  for name, perf in perfs().items()}
        ours = seconds_after_workload([RINGSIDE, "record", "-e", "cpu-clock", "-F", 3999], program,
                                      [RINGSIDE, "export", "--format", "svg", "-o", "flame.svg"])
        ratio(f"{program}: end of the workload to a flame graph", ours, theirs, "s", (10, 30))


def overhead() -> None:
    for program in TUNED:
        run = once([RINGSIDE, "record", "-o", "overhead.data", "--", *PROGRAMS[program]],
                   watch_own_memory=True)
        at_most(f"{program}: recorder's CPU at 999 Hz",
                round(100 * run.own_cpu_seconds / run.seconds, 2), "%", (2, 1))
        at_most("its peak memory", run.peak_mb, "MB", (64, None))


BENCHMARKS = [folding, whole_stacks_and_size, start_up, time_to_flame_graph, overhead]
