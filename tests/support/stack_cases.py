"""Programs whose true stacks are known: how to build and run each, and how to score a recording."""
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from support.harness import PROGRAMS, need, run

# A stack is a pattern for each frame, outermost first. libc's own functions may be unnamed.
Stack = tuple[str, ...]
LIBC = (r"(_*(libc|GI)_.*|libc\.so.*|start_thread|_*clone3?|thread_start"
        r"|__start_context|__restore_rt)")
MAIN = ("_start", LIBC, LIBC, "main")
THREAD = (LIBC, LIBC)
PLAIN = MAIN + ("outer", "inner", "spin")
RECURSION = MAIN + ("descend",) * 1000 + ("spin",)
SIGRETURN = rf"({LIBC}|__kernel_rt_sigreturn|\[vdso\].*)"
SIGNAL = MAIN + ("provoke", "trap", SIGRETURN, "handler", "spin")
JIT = MAIN + ("enter", r".*(JIT|perf-|unknown|0x).*", "callback", "spin")
TURNS = tuple(MAIN + (side, "shared", f"spin_{side}") for side in ("left", "right"))
NO_TABLES = ("-fno-asynchronous-unwind-tables", "-fno-unwind-tables")


@dataclass(frozen=True)
class Case:
    source: str
    truths: tuple[Stack, ...]
    flags: tuple[str, ...] = ()
    compiler: str = "gcc"
    needs: str = ""
    arguments: tuple[tuple[str, ...], ...] = ()  # More to build, each a source and its flags.
    environment: dict[str, str] = field(default_factory=dict)
    beyond_copy: bool = False  # The kernel's copy cannot hold the whole stack.
    knowable: bool = True  # If not, the stack must only never be wrong.

    def command(self, program: Callable[..., Path], folder: Path) -> list[Path]:
        """Builds it, with `program` for C and in `folder` for other languages."""
        if self.needs:
            need(self.needs)
        source, output = f"stacks/{self.source}", folder / self.source.replace(".", "_")
        if self.compiler == "rustc":
            run(need("rustc"), "-O", PROGRAMS / source, "-o", output)
        elif self.compiler == "go":
            run(need("go"), "build", "-o", output, PROGRAMS / source,
                env={"GOCACHE": str(folder / "go-cache"), **os.environ})
        else:
            output = program(source, *self.flags, compiler=self.compiler)
        return [output, *(program(f"stacks/{name}", *flags) for name, *flags in self.arguments)]

    def judge(self, frames: Stack) -> str:
        """Says "true", "marked" or "wrong" of a folded stack, or "" outside the known leaves."""
        frames = tuple(frame for frame in frames[1:] if frame != "[inferred]")
        ends = [at for at, frame in enumerate(frames)
                if any(re.fullmatch(truth[-1], frame) for truth in self.truths)]
        if not ends:
            return ""
        cut = frames[0] == "[truncated]"
        frames = frames[cut:ends[-1] + 1]
        for truth in self.truths:
            fits = len(frames) <= len(truth) if cut else len(frames) == len(truth)
            if fits and all(map(re.fullmatch, reversed(truth), reversed(frames))):
                return "marked" if cut else "true"
        return "wrong"

    def score(self, stacks: Counter[Stack]) -> dict[str, float]:
        """The share of each verdict among the samples in a known leaf."""
        weights: Counter[str] = Counter()
        for frames, weight in stacks.items():
            weights[self.judge(frames)] += weight
        total = weights.total() - weights[""]
        return {verdict: weights[verdict] / total for verdict in ("true", "marked", "wrong")}


def plugin(name: str, frame_bytes: int) -> tuple[str, ...]:
    return ("plugin.c", "-shared", "-fPIC", f"-DWORK={name}", f"-DFRAME_BYTES={frame_bytes}")


def moving(above: int) -> tuple[Stack, ...]:
    return tuple(MAIN + ("descend",) * above + (side,) + ("descend",) * depth + (f"spin_{side}",)
                 for side in ("left", "right") for depth in range(200, 2001, 200))


CASES = {
    "plain": Case("plain.c", (PLAIN,)),
    "clang": Case("plain.c", (PLAIN,), compiler="clang-22"),
    "lld": Case("plain.c", (PLAIN,), ("-fuse-ld=lld",), needs="ld.lld"),
    "mold": Case("plain.c", (PLAIN,), ("-fuse-ld=mold",), needs="mold"),
    **{f"empty-function-{linker}": Case(
        "empty_function.c", (MAIN + ("outer", "spin"),),
        ("-fno-toplevel-reorder", "-falign-functions=1", f"-fuse-ld={linker}"),
        needs=f"ld.{linker}")
       for linker in ("bfd", "lld", "mold")},
    "static": Case("plain.c", (PLAIN,), ("-static",)),
    "debug-frame": Case("plain.c", (PLAIN,), NO_TABLES),
    "frame-pointers-only": Case("plain.c", (PLAIN,),
                                (*NO_TABLES, "-g0", "-fno-omit-frame-pointer")),
    "no-tables": Case("plain.c", (PLAIN,), (*NO_TABLES, "-g0"), knowable=False),
    "32-bit": Case("plain.c", (PLAIN,), ("-m32",), compiler="clang-22", knowable=False),
    "thread": Case("thread.c", (THREAD + ("work", "spin"),)),
    "vdso": Case("vdso.c", (MAIN + ("read_clock",),)),
    "recursion": Case("recursion.c", (RECURSION,)),
    "aligned": Case("aligned.c", (MAIN + ("over_aligned", "with_both", "with_alloca", "spin"),)),
    "noreturn": Case("noreturn.c", (MAIN + ("give_up", "finish", "spin"),)),
    "signal": Case("signal.c", (SIGNAL,)),
    **{f"lazy-{linker}": Case("lazy.c", (MAIN + ("bind_often",),),
                              ("-Wl,-z,lazy", f"-fuse-ld={linker}"), needs=f"ld.{linker}",
                              environment={"LD_BIND_NOT": "1"})
       for linker in ("bfd", "lld", "mold")},
    "vfork": Case("vfork.c", (MAIN + ("launch", "spin"),)),
    "coroutine": Case("coroutine.c", ((LIBC, "body", "spin"),)),
    "jit": Case("jit.c", (JIT,)),
    "jit-trampoline": Case("jit.c", (JIT,), ("-DTRAMPOLINE",)),
    "exec": Case("exec.c", (MAIN + ("before_exec", "spin"), PLAIN), ("-no-pie",),
                 arguments=(("plain.c", "-no-pie"),)),
    "reload": Case("reload.c", tuple(MAIN + (f"use_{name}", "run", name, "spin")
                                     for name in ("first", "second")),
                   arguments=(plugin("first", 16), plugin("second", 64))),
    "rust": Case("calls.rs", (THREAD + ("calls::work", "calls::outer", "calls::spin"),),
                 compiler="rustc"),
    "go": Case("calls.go", ((r"runtime\.goexit.*", "runtime.main", "main.main", "main.outer",
                             "main.spin"),), compiler="go"),
    "past-64-kib": Case("recursion.c", (RECURSION,), ("-DFRAME_BYTES=200",), beyond_copy=True),
    "large-frame": Case("large_frame.c", (MAIN + ("outer", "large", "spin"),), beyond_copy=True),
    "alternate-stack": Case("signal.c", (SIGNAL,), ("-DALTERNATE",), beyond_copy=True),
    "moving-recursion": Case("moving.c", moving(0), ("-DSIDES=1", "-DROUNDS=10000000"),
                             beyond_copy=True),
    "brief-recursions": Case("moving.c", moving(0), ("-DROUNDS=5000000", "-DSTAMPED"),
                             beyond_copy=True),
    **{f"alternating-{name}-passes": Case(
        "passes.c", tuple(MAIN + (side,) + ("descend",) * depth + (f"spin_{side}",)
                          for side, depth in (("left", 200), ("right", right))),
        (f"-DSHALLOW={int(right < 200)}",), environment={"STACKS_MS": "1000"}, beyond_copy=True,
        knowable=False)
       for name, right in (("deep", 200), ("uneven", 2))},
    **{f"leftovers-{shape}": Case(
        "leftovers.c", (MAIN + ("deep", *middle, "spin_deep"),),
        (f"-DSHAPE={shape.upper().replace('-', '_')}",), environment={"STACKS_MS": "1000"},
        beyond_copy=True, knowable=False)
       for shape, middle in (("through-pointer", ("descend",) * 200),
                             ("same-function", ("descend",) * 200),
                             ("large-frame", ("enter", "large")),
                             ("both", ("work", "enter", "large")))},
    **{f"alternating-{name}-recursion": Case("moving.c", moving(above), (f"-DABOVE={above}",),
                                             beyond_copy=True, knowable=False)
       for name, above in (("above", 0), ("within", 5))},
    **{f"alternating-{name}": Case("alternating.c", TURNS, (f"-DROUNDS={rounds}",),
                                   beyond_copy=True, knowable=False)
       for name, rounds in (("fast", 100_000), ("slow", 10_000_000))},
}
