"""Every subcommand, on the other programs, at three sizes."""
from pathlib import Path

from inputs import (BUILD, DWARF, PROGRAMS, RINGSIDE, TUNED, available_programs, dwarf_recording,
                    each_perf, perf_recording, samply_import)
from measure import Command, cost
from table import at_most, figure, race, row

TWICE = (2, None)


def beside_perf(size: str, recording: Path) -> dict[str, float]:
    """Returns our times. Inlined frames are left out, which perf would take minutes over."""
    jobs: dict[str, tuple[Command, dict[str, Command]]] = {
        "report": (["report", "--stdio", "--no-inline"],
                   each_perf("report", "--stdio", "--no-inline", "-g", "none", "-i", recording)),
        "script": (["script", "--no-inline"], each_perf("script", "--no-inline", "-i", recording)),
        "export": (["export", "--format", "firefox", "--no-inline"], samply_import(recording)),
    }
    return {name: race(f"{size}: `{name}`", [RINGSIDE, *ours, "-i", recording], peers,
                       TWICE).seconds
            for name, (ours, peers) in jobs.items()}


def untuned_programs() -> None:
    for program in available_programs():
        if program not in TUNED:
            beside_perf(program, dwarf_recording(program))


def sizes() -> None:
    beside_perf("`sleep 0.01`", perf_recording("tiny", DWARF, ["sleep", "0.01"]))
    usual = perf_recording("node-400", ["-e", "cpu-clock", "-F", 400, "--call-graph", "dwarf"],
                           PROGRAMS["node"])
    small = beside_perf("node at 400 Hz", usual)
    large = cost([RINGSIDE, "report", "--stdio", "--no-inline", "-i", dwarf_recording("node")])
    at_most("`report` on ten times those samples", large.seconds / small["report"], "x", (10, None))


def other_commands() -> None:
    old, new = (perf_recording(f"redis-{name}", ["-e", "cpu-clock", "-g"], PROGRAMS["redis"])
                for name in ("old", "new"))
    race("redis: `diff`", [RINGSIDE, "diff", old, new], each_perf("diff", old, new), TWICE)
    race("redis: `annotate`", [RINGSIDE, "annotate", "-i", old, "dictFind"],
         each_perf("annotate", "--stdio", "-i", old, "dictFind"), TWICE)
    race("redis: `info`", [RINGSIDE, "info", "-i", old], each_perf("report", "--stats", "-i", old),
         TWICE)
    race("`list`", [RINGSIDE, "list"], each_perf("list"), TWICE)
    without_peer: dict[str, Command] = {
        "redis: `pack`": [RINGSIDE, "pack", "-i", old, "-o", "packed.data"],
        "redis: the library's reader (`examples/read_file`)": [BUILD / "examples/read_file", old],
        "`doctor`": [RINGSIDE, "doctor"],
    }
    for what, command in without_peer.items():
        row(what, figure(cost(command).seconds, "s"), "none", "", "", "")


BENCHMARKS = [untuned_programs, sizes, other_commands]
