"""Runs a command once for each allocation or system call that it makes, with that one failing."""
import os
import random
import re
from collections import Counter
from pathlib import Path

from support.harness import need, run

EXHAUSTIVE = os.environ.get("RINGSIDE_FAULTS") == "all"
PATIENCE = ("timeout", "-s", "KILL", "30")  # A hang ends with all its processes.
# These cannot fail, or have had their effect even when they do.
INFALLIBLE = re.compile(r"exit.*|rt_sig.*|get(e?[ug]id|p?pid|tid)|futex|brk|close|munmap|umask|"
                        r"shutdown|"
                        r"set_robust_list|set_tid_address|rseq|clock_.*|execve|uname|sched_yield")
ERRORS = {"write": "ENOSPC", "pwrite64": "ENOSPC", "read": "EIO", "pread64": "EIO",
          "openat": "EMFILE", "perf_event_open": "EMFILE", "clone": "EAGAIN", "clone3": "EAGAIN"}


def some(cases, count):
    cases = list(cases)
    assert cases
    return cases if EXHAUSTIVE else random.Random(1).sample(cases, min(count, len(cases)))


def failing_allocations(shim, command, count):
    """Yields a function for each fault, which runs the command with it."""
    def attempt(number):
        return run(*PATIENCE, "env", f"LD_PRELOAD={shim}", f"FAIL_ALLOCATION={number}",
                   f"ASAN_OPTIONS={os.environ['ASAN_OPTIONS']}:verify_asan_link_order=0",
                   *command, status=None, errors="replace")
    first = attempt(0)
    assert first.returncode == 0, first.stderr
    for number in some(range(1, int(Path("allocations").read_text()) + 1), count):
        yield f"allocation {number}", lambda: attempt(number)


def failing_calls(command, count):
    """The same for system calls. strace counts them for each thread apart."""
    def attempt(*flags):
        return run(*PATIENCE, need("strace"), "-f", "-qq", "-b", "execve", "-o", "calls", *flags,
                   *command, status=None, errors="replace")
    assert attempt().returncode == 0
    made, cases, is_loaded = Counter(), set(), False
    for thread, call in re.findall(r"^(\d+) +(\w+)\(", Path("calls").read_text("latin-1"), re.M):
        made[thread, call] += 1
        if not is_loaded:  # The dynamic loader's own failures are not ours. It ends with munmap.
            is_loaded, loaders = call == "munmap", {name: n for (_, name), n in made.items()}
        elif not INFALLIBLE.fullmatch(call) and made[thread, call] > loaders.get(call, 0):
            cases.add((call, made[thread, call]))
    if any(call == "eventfd2" for call, _ in cases):
        # Writing to an eventfd cannot fail, and strace cannot spare it. The shim fails the others.
        cases = {(call, number) for call, number in cases if call != "write"}
    for call, number in some(sorted(cases), count):
        fault = f"inject={call}:error={ERRORS.get(call, 'ENOMEM')}:when={number}"
        yield fault, lambda: attempt("-e", f"trace={call}", "-e", fault)
