"""Storms, the library's read loop, counting and attaching."""
import re
import subprocess
from pathlib import Path
from shutil import rmtree

from inputs import BUILD, GETPPID, RINGSIDE, each_perf, info, perfs, workload
from measure import Command, once, output, words
from table import at_least, at_most, race, ratio

EVENTS = 6_000_000


def record_storm(recorder: Command, threads: int) -> tuple[float, int]:
    """The recorder's own CPU in ns per event, and how many samples it wrote."""
    rmtree("storm-run", ignore_errors=True)
    Path("storm-run").mkdir()
    run = once([*recorder, *GETPPID, "-o", "storm-run/perf.data", "--",
                workload("storm"), threads, EVENTS // threads])
    return run.own_cpu_seconds * 1e9 / EVENTS, info("storm-run/perf.data")["samples"]


def storms() -> None:
    for flags in map(str.split, ("", "--threads", "--threads -z")):
        mode = f"`{' '.join(flags)}`" if flags else "defaults"
        ours = {threads: record_storm([RINGSIDE, "record", *flags], threads) for threads in (2, 64)}
        for threads, (_, samples) in ours.items():
            at_most(f"storm, {mode}, {threads} threads: samples more or fewer than {EVENTS:,}",
                    abs(samples - EVENTS), "", (0, None))
        theirs = {name: record_storm([perf, "record", "--no-bpf-event", *flags], 2)[0]
                  for name, perf in perfs().items()}
        ratio(f"storm, {mode}: recorder's CPU per event", ours[2][0], theirs, "ns", (2, 4))


def read_loop() -> None:
    rate = re.findall(r"[\d.]+", output([BUILD / "bench" / "ring_read"]))[0]
    at_least("the library's read-and-decode loop", float(rate) / 1e6, "M records/s", (50, 100))


def counting() -> None:
    race("`stat -- true`", [RINGSIDE, "stat", "--", "true"], each_perf("stat", "--", "true"),
         (2, 4))


def attaching() -> None:
    with subprocess.Popen(words([workload("sleepers"), 2000]), stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as target:
        assert target.stdout
        target.stdout.readline()
        flags: Command = ["-o", "attach.data", "-p", target.pid, "--", "true"]
        race("attach to 2,000 threads, and detach", [RINGSIDE, "record", *flags],
             each_perf("record", "--no-bpf-event", "-g", *flags), (1, 2))


BENCHMARKS = [storms, read_loop, counting, attaching]
