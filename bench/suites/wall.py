"""Time asleep."""
from collections import Counter

from inputs import RINGSIDE, ROOT, info, kept
from measure import output
from table import at_most

# Of tests/programs/wall/waits.c, which times its own functions.
CASES = {"naps and work": ("mixed", 20), "two threads in a rally": ("rally", 50000)}


def times_by_function(recording: str) -> Counter[tuple[str, str]]:
    times: Counter[tuple[str, str]] = Counter()
    for line in output([RINGSIDE, "export", "-i", recording, "--format", "folded"]).splitlines():
        stack, ns = line.rsplit(" ", 1)
        thread, *frames = stack.split(";")
        times.update({(thread, function): int(ns) for function in frames})
    return times


def wall_time() -> None:
    source = ROOT / "tests/programs/wall/waits.c"
    waits = kept("waits", lambda path: output(["gcc", "-O2", "-g", "-D_GNU_SOURCE", "-pthread",
                                               source, "-o", path]))
    for title, arguments in CASES.items():
        truth = output([RINGSIDE, "record", "--wall", "-o", "wall.data", "--", waits.resolve(),
                        *arguments])
        times = times_by_function("wall.data")
        worst = max(abs(times[thread, function] / int(ns) - 1)
                    for thread, function, ns in map(str.split, truth.splitlines()))
        at_most(f"{title}: worst error of wall time by stack", round(100 * worst, 2), "%",
                (3, None))
        at_most("its samples lost", info("wall.data")["lost"], "", (0, None))


BENCHMARKS = [wall_time]
