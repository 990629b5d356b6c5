"""The tools under comparison, the workloads, and recordings of them, made once and kept."""
import json
import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from measure import Command, output

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
RINGSIDE = BUILD / "ringside"
WORKLOADS = ROOT / "bench" / "workloads"
PEERS = Path(os.environ.get("PEERS", ROOT / "build-peers")) / "bin"

DWARF = ["-e", "cpu-clock", "-F", "3999", "--call-graph", "dwarf"]
GETPPID = ["-e", "syscalls:sys_enter_getppid"]
COMPILE: Command = ["-std=c++23", "-c", WORKLOADS / "compile.cc", "-o", os.devnull]

# The code was tuned on the first two, and profiled on the next three.
PROGRAMS: dict[str, Command] = {
    "interpreter": ["python3", WORKLOADS / "interpreter.py"],
    "compiler": ["g++", "-O2", *COMPILE],
    "clang++": ["clang++-22", "-O1", *COMPILE],
    "rustc": ["rustc", "-O", "--emit=obj", WORKLOADS / "collections.rs", "-o", "collections.o"],
    "node": ["node", WORKLOADS / "documents.mjs"],
    "redis": [WORKLOADS / "redis-under-load"],
}
TUNED = ["interpreter", "compiler"]


def available_programs() -> list[str]:
    missing = [name for name, command in PROGRAMS.items()
               if not shutil.which("redis-server" if name == "redis" else str(command[0]))]
    for name in missing:
        print(f"| {name} | not installed | | | | skipped |")
    return [name for name in PROGRAMS if name not in missing]


@cache
def perfs() -> dict[str, Path]:
    """Each perf that is installed, under its name and version."""
    paths = [Path(path) for path in (shutil.which("perf"), PEERS / "perf-6.12") if path]
    return {"perf " + ".".join(output([path, "--version"]).split()[2].split(".")[:2]): path
            for path in paths if path.exists()}


def each_perf(*arguments: str | Path | int) -> dict[str, Command]:
    return {name: [path, *arguments] for name, path in perfs().items()}


def samply_import(recording: Path) -> dict[str, Command]:
    command: Command = [PEERS / "samply", "import", "-s", "-o", "samply.json", recording]
    return {"samply": command} if (PEERS / "samply").exists() else {}


def kept(name: str, make: Callable[[Path], object]) -> Path:
    """A file in the working folder, made only if an earlier run did not leave it."""
    path = Path(name).resolve()
    if not path.exists():
        make(path.with_suffix(".partial"))
        path.with_suffix(".partial").rename(path)
    return path


def workload(name: str) -> Path:
    source = WORKLOADS / f"{name}.c"
    return kept(name, lambda path: output(["gcc", "-O2", "-pthread", source, "-o", path]))


def perf_recording(name: str, flags: Command, command: Command) -> Path:
    return kept(f"{name}.data", lambda path: output(
        ["perf", "record", "--no-bpf-event", "-N", "-o", path, *flags, "--", *command]))


def dwarf_recording(program: str) -> Path:
    return perf_recording(f"{program}-dwarf", DWARF, PROGRAMS[program])


def storm_recording(name: str, *flags: str, samples: int = 2_000_000) -> Path:
    return perf_recording(name, [*GETPPID, "-g", "-m", "64M", *flags],
                          [workload("storm"), 2, samples // 2])


def info(recording: Path | str) -> Any:
    return json.loads(output([RINGSIDE, "info", "--json", "-i", recording]))
