"""Names in kernel modules and BPF programs. The guest's root is served by the 9p modules."""
import re

from support.guest import CACHE
from support.harness import Ringside, ROOT, share

BUSY = "sh -c 'for i in $(seq 150); do ls /mnt; done >/dev/null'"
EXPORT = "ringside export --format folded --no-inline"


def in_9p(frames):
    return {frame for frame in frames if re.match(r"p9_|v9fs_", frame)}


def test_modules_are_named_here_and_elsewhere(guest):
    guest(f"ringside record -F 199 -- {BUSY}")
    here = in_9p(re.split(r"[; ]", guest(EXPORT).stdout))
    assert "p9_client_rpc" in here
    elsewhere = Ringside(ROOT / "build").folded(guest.fetch("perf.data"))
    assert in_9p(frame for stack in elsewhere for frame in stack) == here


def test_modules_in_perfs_recording(guest, tmp_path):
    guest(f"perf record --no-bpf-event -N -g -F 199 -- {BUSY}; cat /proc/kallsyms >kallsyms")
    theirs = in_9p(guest("perf script -F ip,sym").stdout.split())
    assert "p9_client_rpc" in theirs
    assert in_9p(re.split(r"[; ]", guest(EXPORT).stdout)) == theirs

    def on_the_host(*flags):
        stacks = Ringside(ROOT / "build").folded(recording, *flags)
        return in_9p(frame for stack in stacks for frame in stack)

    recording = guest.fetch("perf.data")
    assert not on_the_host()
    assert on_the_host("--kallsyms", guest.fetch("kallsyms")) == theirs
    # perf names a module that it finds no file for "[9pnet]", which --symfs then leads to.
    module = next((CACHE / "boot-amd64").rglob("9pnet.ko"))
    (tmp_path / "[9pnet]").symlink_to(module)
    assert {"p9_client_rpc"} <= on_the_host("--symfs", f"{tmp_path}/") <= theirs


def test_a_bpf_program_that_is_gone(guest):
    guest(f"ringside record -F 199 -- {guest.program('names/filter.c')}")
    stacks = Ringside(ROOT / "build").folded(guest.fetch("perf.data"))
    assert share(stacks, lambda stack: re.fullmatch(r"bpf_prog_\w+_slow_filter", stack[-1])) > 0.3
