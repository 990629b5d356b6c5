"""Prints results as rows of a Markdown table, each judged against its targets."""
from collections.abc import Mapping
from pathlib import Path

from measure import Command, Cost, Failed, cost

PEER_PATIENCE_S = 45  # With inlined frames, perf can take tens of minutes.

Targets = tuple[float, float | None]  # What it must reach, and what it aims for.


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| Measure | ringside | Best peer | Result | Must, aim | Verdict |\n"
          "|---|---|---|---|---|---|", flush=True)


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def figure(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        return figure(value * 1000, "ms")
    number = f"{value:,.0f}" if value >= 1000 else f"{value:.{5 if unit == '%' else 3}g}"
    return number + (unit if unit in ("x", "%") else f" {unit}").rstrip()


def judge(value: float, targets: Targets, unit: str, sign: int) -> tuple[str, str]:
    must, aim = targets
    verdict = "met" if value * sign >= must * sign else "**missed**"
    if aim is not None and value * sign >= aim * sign:
        verdict = "aim met"
    return ", ".join(figure(target, unit) for target in targets if target is not None), verdict


def at_least(what: str, value: float, unit: str, targets: Targets) -> None:
    row(what, figure(value, unit), "", "", *judge(value, targets, unit, 1))


def at_most(what: str, value: float, unit: str, targets: Targets) -> None:
    row(what, figure(value, unit), "", "", *judge(value, targets, unit, -1))


def ratio(what: str, ours: float, peers: Mapping[str, float], unit: str, targets: Targets) -> None:
    """For measures where less is better: how many times less than the best peer's is ours?"""
    if not peers:
        row(what, figure(ours, unit), "none could run", "", "", "skipped")
        return
    best = min(peers, key=lambda name: peers[name])
    times = peers[best] / ours
    row(what, figure(ours, unit), f"{figure(peers[best], unit)} ({best})", figure(times, "x"),
        *judge(times, targets, "x", 1))


def race(what: str, ours: Command, peers: Mapping[str, Command], targets: Targets,
         memory_targets: Targets | None = None, stdin: Path = Path("/dev/null")) -> Cost:
    """Times our command beside its peers'. A peer that cannot do the job drops out, visibly."""
    theirs = {}
    for name, command in peers.items():
        try:
            theirs[name] = cost(command, stdin, PEER_PATIENCE_S)
        except Failed:
            what += f" ({name} fails)"
    if theirs and all(run.seconds >= PEER_PATIENCE_S for run in theirs.values()):
        what += f" (peers stopped after {PEER_PATIENCE_S} s)"
    our = cost(ours, stdin)
    ratio(what, our.seconds, {name: run.seconds for name, run in theirs.items()}, "s", targets)
    if memory_targets:
        ratio("its peak memory", our.peak_mb,
              {name: run.peak_mb for name, run in theirs.items()}, "MB", memory_targets)
    return our
