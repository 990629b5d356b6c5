"""Time asleep on whole machines and cgroups, and with threads that move among many CPUs."""
import pytest

WAITS = "wall/waits.c"


def weight(folded, thread, function):
    return sum(int(line.rsplit(" ", 1)[1]) for line in folded.splitlines()
               if line.startswith(f"{thread};") and f";{function};" in line)


@pytest.mark.parametrize("flags", ["--threads", "-a", "-G walled"])
def test_naps_have_their_true_length(guest, flags):
    output = guest(f"""mkdir -p /sys/fs/cgroup/walled
        ringside record --wall -F 99 {flags} -- sh -c '
            echo 0 >/sys/fs/cgroup/walled/cgroup.procs; {guest.program(WAITS)} mixed 8'""").stdout
    folded = guest("ringside export --format folded --no-inline").stdout
    naps = [line.split() for line in output.splitlines() if "long_nap" in line]
    assert len(naps) == 2
    for thread, function, ns in naps:
        assert weight(folded, thread, function) == pytest.approx(int(ns), rel=0.1)


@pytest.mark.parametrize("flags", ["-a", "-G walled"])
def test_a_thread_that_never_wakes_shows(guest, flags):
    guest(f"""mkdir -p /sys/fs/cgroup/walled/below
              sh -c 'echo 0 >/sys/fs/cgroup/walled/below/cgroup.procs; exec sleep 100' &
              until grep -q nanosleep /proc/$!/wchan; do sleep 0.1; done
              ringside record --wall -F 19 {flags} & recorder=$!
              until test -s perf.data; do sleep 0.1; done; sleep 0.5
              kill -TERM $recorder; wait $recorder
              kill $(cat /sys/fs/cgroup/walled/below/cgroup.procs)""")
    folded = guest("ringside export --format folded --no-inline").stdout
    assert weight(folded, "sleep", "__libc_start_call_main") > 500_000_000
