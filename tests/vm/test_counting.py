"""stat and doctor where the whole machine, its settings or another user are involved."""
import pytest

NOBODY = "setpriv --reuid 65534 --regid 65534 --clear-groups"
CALLS = "-e syscalls:sys_enter_getpgid"


def test_each_online_cpu_is_counted(guest):
    calls = guest.program("events/calls.c")
    text = guest(f"""echo 0 >/sys/devices/system/cpu/cpu3/online
        ringside stat -aA -x, -e cpu-clock {CALLS} taskset -c 5 {calls} </dev/null""").stderr
    rows = [line.split(",") for line in text.splitlines()]
    assert [row[0] for row in rows[:7]] == [f"CPU{cpu}" for cpu in (0, 1, 2, 4, 5, 6, 7)]
    assert all(float(row[1]) > 0 for row in rows[:7])
    assert {row[0]: row[1] for row in rows[7:] if row[1] != "0"} == {"CPU5": "200"}
    assert "CPU 3 is offline" in guest("ringside stat -C 3 true", status=2).stderr


@pytest.mark.parametrize("level, answers", [(0, "yes yes yes"), (1, "yes yes no"),
                                            (2, "yes no no"), (3, "no no no")])
def test_doctor_at_each_paranoid_level(guest, level, answers):
    text = guest(f"echo {level} >/proc/sys/kernel/perf_event_paranoid; {NOBODY} ringside doctor",
                 status=int(level == 3)).stdout
    assert [line.split()[0] for line in text.splitlines() if line[7:].startswith("sample ")] == \
        answers.split()
    assert ("sysctl kernel.perf_event_paranoid=0" in text) == (level > 0)


def test_a_cgroup_is_counted_alone(guest):
    calls = guest.program("events/calls.c")
    text = guest(f"""group=/sys/fs/cgroup/counted; mkdir -p $group
        echo +pids >$group/../cgroup.subtree_control
        ringside stat -x, -G counted {CALLS} sh -c "{calls}
            echo 0 >$group/cgroup.procs; {calls}" </dev/null""").stderr
    assert text.startswith("200,")


def test_an_ordinary_user_counts_user_code(guest):
    assert ",page-faults:u," in guest(f"{NOBODY} ringside stat -x, true").stderr


def test_uprobes_leave_nothing_defined(guest):
    calls = guest.program("events/calls.c")
    result = guest(f"""ringside stat -e {calls}:step sh -c 'kill -9 $PPID' 2>/dev/null || true
        ringside stat -x, -e {calls}:step {calls} </dev/null
        unshare -m sh -c 'mkdir t; mount -t tracefs none t; cat t/uprobe_events'""")
    assert "200,," in result.stderr and result.stdout == ""
