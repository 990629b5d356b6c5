"""Stacks recorded on AArch64, read there and on this machine."""
from collections import Counter
from pathlib import Path

import pytest
from support.stack_cases import CASES

SIGNED = "-mbranch-protection=standard"


def parse(folded):
    return Counter({tuple(frames.split(";")): int(weight)
                    for frames, weight in (line.rsplit(" ", 1) for line in folded.splitlines())})


@pytest.mark.parametrize("name, flags", [
    *((name, ()) for name in ("plain", "static", "debug-frame", "frame-pointers-only", "thread",
                              "vdso", "recursion", "aligned", "noreturn", "signal", "lazy-bfd",
                              "vfork", "coroutine", "large-frame", "past-64-kib")),
    ("plain", (SIGNED,)),
    ("jit", ("-fno-omit-frame-pointer",)),
])
def test_stacks_are_true(arm64_guest, name, flags):
    case = CASES[name]
    program = arm64_guest.program(f"stacks/{case.source}", *case.flags, *flags)
    settings = " ".join(f"{key}={value}" for key, value in case.environment.items())
    is_deep = name == "recursion" or case.beyond_copy
    if is_deep:  # Emulated, the recorder needs a while before it can look at the process.
        settings += " STACKS_MS=5000"
    stacks = parse(arm64_guest(f"ringside record -q -F 199 -- env {settings} {program}\n"
                               "ringside export --format folded --no-inline").stdout)
    others = [stack for stack in stacks if case.judge(stack) in ("marked", "wrong")]
    score = case.score(stacks)
    assert not score["wrong"] and score["true"] >= (0.9 if is_deep else 1), (score, others)


def test_stack_copies_unwind_on_another_machine(arm64_guest, ringside):
    program = arm64_guest.program("stacks/plain.c", "-static", SIGNED)
    path = arm64_guest(f"ringside record -q -F 199 --keep-stack-bytes -- {program}\n"
                       f"which {program}").stdout.strip()
    copy = Path("root") / path.lstrip("/")
    copy.parent.mkdir(parents=True)
    arm64_guest.fetch(path).rename(copy)
    stacks = ringside.folded(arm64_guest.fetch("perf.data"), "--no-inline", "--symfs", "root")
    assert CASES["plain"].score(stacks)["true"] == 1
