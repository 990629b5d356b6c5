"""Stacks and names on hard programs."""
import random
import re
import shutil
import sys
from pathlib import Path

import pytest
from inputs import (BUILD, RINGSIDE, ROOT, WORKLOADS, dwarf_recording, kept, perf_recording, perfs,
                    workload)
from measure import Command, Failed, cost, output
from table import at_least, at_most, race, row

sys.path.append(str(ROOT / "tests"))
from support.harness import Compiler, Ringside  # type: ignore[import]  # noqa: E402
from support.stack_cases import CASES  # type: ignore[import]  # noqa: E402

LARGE_BINARY_BYTES = 100_000_000
ADDRESSES = 100_000
JIT_FUNCTIONS = 200_000


def true_stacks() -> None:
    folder = Path("stacks").resolve()
    folder.mkdir(exist_ok=True)
    compiler = Compiler(folder)
    for name, case in CASES.items():
        try:
            command = case.command(compiler, folder)
        except (pytest.skip.Exception, AssertionError):
            row(name, "cannot be built here", "", "", "", "skipped")
            continue
        settings = [f"{key}={value}" for key, value in case.environment.items()]
        output([RINGSIDE, "record", "-o", "stacks.data", "--", "env", "STACKS_MS=1000", *settings,
                *command])
        score = case.score(Ringside(BUILD).folded("stacks.data", "--no-inline"))
        if case.knowable:
            at_least(f"{name}: true stacks", round(100 * score["true"], 1), "%", (90, 99))
        if score["wrong"] or not case.knowable:
            at_most(f"{name}: wrong stacks", round(100 * score["wrong"], 1), "%",
                    (1, 0) if name.startswith("alternating") else (0, None))


def script_with_inlines() -> None:
    """Older versions of perf are slower still."""
    recording = dwarf_recording("interpreter")
    race("interpreter: `script` with inlines", [RINGSIDE, "script", "-i", recording],
         {name: [perf, "script", "--inline", "-i", recording]
          for name, perf in perfs().items() if name == "perf 6.12"}, (15, 30))


def link_large_binary(path: Path) -> None:
    """Copies of one optimised C++ unit, each with its own code and debug information."""
    unit = Path("unit.o")
    output(["g++", "-std=c++23", "-O2", "-g", "-fPIC", "-c", WORKLOADS / "compile.cc",
            "-o", "compiled.o"])
    output(["ld", "-r", "--force-group-allocation", "compiled.o", "-o", unit])
    copies = 0
    size = 0
    while size < LARGE_BINARY_BYTES:
        copies = 1 + copies * LARGE_BINARY_BYTES // size if size else 2
        output(["g++", "-shared", "-Wl,--allow-multiple-definition", *[unit] * copies, "-o", path])
        size = path.stat().st_size


def symbolizing() -> None:
    binary = kept("large.so", link_large_binary)
    text = re.search(r"\.text +(\w+) +(\w+)", output(["objdump", "-h", binary]))
    if not text:
        raise Failed(f"{binary} has no code")
    size, start = int(text[1], 16), int(text[2], 16)
    addresses = Path("addresses.txt")
    addresses.write_text("".join(
        f"{address:#x}\n"
        for address in random.Random(1).sample(range(start, start + size), ADDRESSES)))
    output(["ninja", "-C", BUILD, "bench/symbolize"])
    peer: Command = ["llvm-symbolizer-22", "--no-demangle", "--obj", binary]
    race(f"inlines and lines for {ADDRESSES:,} addresses of a "
         f"{binary.stat().st_size / 1e6:.0f} MB C++ binary",
         [BUILD / "bench" / "symbolize", binary],
         {"llvm-symbolizer-22": peer} if shutil.which("llvm-symbolizer-22") else {}, (1, 2),
         memory_targets=(1, 2), stdin=addresses)


def jitdump() -> None:
    recording = perf_recording("jitter", ["-e", "cpu-clock:u", "-F", 3999, "-k", "mono"],
                               [workload("jitter"), JIT_FUNCTIONS])
    command: Command = [RINGSIDE, "export", "-i", recording, "--format", "folded"]
    if "generated_" not in output(command):
        raise Failed("the jitdump gave no names")
    at_most(f"a profile with a jitdump of {JIT_FUNCTIONS:,} functions", cost(command).seconds, "s",
            (1, None))


BENCHMARKS = [true_stacks, script_with_inlines, symbolizing, jitdump]
