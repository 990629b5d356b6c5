"""Recording where it takes a machine of our own: system-wide, other sysctls, many CPUs."""
import json
from collections import Counter

import pytest

STORM = "../../bench/workloads/storm.c"
GETPPID = "-e syscalls:sys_enter_getppid"
NOBODY = "setpriv --reuid 65534 --regid 65534 --clear-groups"
BUSY = "sh -c 'i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done'"


def samples_by(guest, field, name):
    """Counts, by a field of `script`, the samples of threads called `name`."""
    lines = guest(f"ringside script -F comm,{field} --comms {name}").stdout.splitlines()
    return Counter(line.split()[1] for line in lines)


def info(guest):
    return json.loads(guest("ringside info --json").stdout)


def on_cpus(program, cpus, calls):
    return "sh -c '" + "".join(f"taskset -c {cpu} {program} 1 {calls} & " for cpu in cpus) + "wait'"


def each_once(cpus, calls):
    return {f"[{cpu:03}]": calls for cpu in cpus}


@pytest.mark.parametrize("layout", ["", "--threads", "--threads=cpu", "--threads=core",
                                    "--threads=package", "--threads=numa",
                                    "--threads=0,2-4/2-4:1,5-7/5-7", "--threads -z"])
def test_every_thread_layout_records_each_event_once(guest, layout):
    storm = guest.program(STORM)
    guest(f"ringside record -a {GETPPID} {layout} -- {on_cpus(storm, range(8), 2000)}")
    assert samples_by(guest, "cpu", storm) == each_once(range(8), 2000)
    assert int(guest(f"perf script -F comm | grep -c {storm}").stdout) == 16000


def test_chosen_cpus_alone_are_recorded(guest):
    storm = guest.program(STORM)
    guest(f"ringside record -C 1,6 {GETPPID} -- {on_cpus(storm, range(8), 100)}")
    assert samples_by(guest, "cpu", storm) == each_once([1, 6], 100)


def test_offline_cpus_are_passed_over(guest):
    storm = guest.program(STORM)
    guest("for cpu in 2 7; do echo 0 >/sys/devices/system/cpu/cpu$cpu/online; done")
    for flags in ("-a", "-a --threads=core", "--sample-cpu"):
        guest(f"ringside record {flags} {GETPPID} -- {on_cpus(storm, [0, 3, 6], 100)}")
        assert samples_by(guest, "cpu", storm) == each_once([0, 3, 6], 100)
    assert "offline" in guest("ringside record -C 2 -- true", status=None).stderr


def test_a_cgroup_is_recorded_alone(guest):
    storm = guest.program(STORM)
    guest(f"""mkdir -p /sys/fs/cgroup/job
              ringside record {GETPPID} -G job -- sh -c '
                  {storm} 1 70; echo 0 >/sys/fs/cgroup/job/cgroup.procs; {storm} 2 100'""")
    assert sorted(samples_by(guest, "tid", storm).values()) == [100, 100]


def test_system_wide_names_what_was_already_running(guest):
    guest("""dd if=/dev/zero of=/dev/null bs=64k & sleep 1
             ringside record -a -F 49 -- sleep 2; kill $!""")
    stacks = guest("ringside export --format folded --comms dd").stdout
    assert any("__libc_start_main" in line and "read_zero" in line for line in stacks.splitlines())


def test_a_users_processes_are_recorded_alone(guest):
    guest(f"""cp /usr/bin/yes theirs; cp /usr/bin/yes ours
              {NOBODY} ./theirs >/dev/null & first=$!
              ./ours >/dev/null & sleep 1
              ringside record -u nobody -F 49 -- sleep 1; kill $first $!""")
    assert set(guest("ringside script -F comm -G").stdout.split()) == {"theirs"}


@pytest.mark.parametrize("level, kernel, system_wide", [
    (-1, True, True), (0, True, True), (1, True, False), (2, False, False)])
def test_an_ordinary_user_gets_what_the_paranoid_level_allows(guest, level, kernel, system_wide):
    guest(f"echo {level} >/proc/sys/kernel/perf_event_paranoid")
    account = guest(f"{NOBODY} ringside record -F 199 -- "
                    "dd if=/dev/zero of=/dev/null bs=1M count=500 status=none").stderr
    assert ("read_zero" in guest("ringside export --format folded").stdout) == kernel
    assert ("perf_event_paranoid" in account) == (not kernel)
    result = guest(f"{NOBODY} ringside record -a -F 49 -- true", status=0 if system_wide else 1)
    assert system_wide or "perf_event_paranoid" in result.stderr


def test_debians_paranoid_level_is_explained(guest):
    guest("echo 3 >/proc/sys/kernel/perf_event_paranoid")
    assert "perf_event_paranoid" in guest(f"{NOBODY} ringside record -- true", status=1).stderr
    assert "perf_event_paranoid" in guest(f"{NOBODY} ringside doctor", status=None).stdout


@pytest.mark.parametrize("allowance_kb", [516, 128])
def test_little_locked_memory_is_enough(guest, allowance_kb):
    guest(f"""echo {allowance_kb} >/proc/sys/kernel/perf_event_mlock_kb
              ulimit -l 64
              {NOBODY} ringside record -F 99 -- {BUSY}""")
    facts = info(guest)
    assert facts["samples"] >= 10
    assert facts["truncated_stacks"] + facts["lost"] <= facts["samples"] // 5


def test_no_locked_memory_is_explained(guest):
    result = guest(f"""echo 0 >/proc/sys/kernel/perf_event_mlock_kb
                       ulimit -l 0
                       {NOBODY} ringside record -- true""", status=1)
    assert "perf_event_mlock_kb" in result.stderr


@pytest.mark.parametrize("target", ["-a", "-C 1,2", "-G job", "-G job -C 1,2"])
@pytest.mark.parametrize("flags", ["--threads -z --switch-events -k raw -e cpu-clock/freq=9/",
                                   "--call-graph dwarf,4K --keep-stack-bytes -d -o - >perf.data"])
def test_whole_cpus_combine_with_other_options(guest, target, flags):
    storm = guest.program(STORM)
    guest(f"""mkdir -p /sys/fs/cgroup/job
              ringside record {target} {GETPPID} {flags} -- sh -c '
                  echo 0 >/sys/fs/cgroup/job/cgroup.procs; taskset -c 1 {storm} 2 20'""")
    assert guest(f"perf script -G -F comm,event | grep -c '{storm}.*getppid'").stdout == "40\n"


def test_a_cpu_may_go_offline_while_recording(guest):
    storm = guest.program(STORM)
    guest(f"""ringside record -a --threads {GETPPID} -- sh -c '
                  taskset -c 3 {storm} 1 100; echo 0 >/sys/devices/system/cpu/cpu3/online
                  taskset -c 4 {storm} 1 100'""")
    assert samples_by(guest, "cpu", storm) == each_once([3, 4], 100)


def test_an_older_kernel_samples_a_group_only_without_children(guest):
    record = "ringside record -F 99 -e '{cpu-clock,page-faults}:S'"
    assert "--no-inherit" in guest(f"{record} true", status=1).stderr
    guest(f"{record} --no-inherit {BUSY}")
    assert info(guest)["samples"] > 0


def test_a_user_may_record_all_that_is_open_to_it(guest):
    guest(f"""cp /usr/bin/yes open; cp /usr/bin/yes shut; chmod 711 shut
              {NOBODY} ./open >/dev/null & first=$!
              {NOBODY} sh -c 'exec ./shut' >/dev/null & trap "kill $first $!" EXIT; sleep 1
              {NOBODY} ringside record -u nobody -F 49 -- sleep 1""")
    assert "open" in guest("ringside script -F comm -G").stdout.split()


def test_whole_cpus_show_processes_too_short_for_a_period(guest):
    def samples_in_true(flags):
        guest(f"ringside record -e cpu-clock -F 9 {flags} -- "
              "sh -c 'for i in $(seq 300); do /bin/true; done'")
        return guest("ringside script -F comm").stdout.split().count("true")
    whole, own = samples_in_true("-a"), samples_in_true("")
    assert whole >= 3 + 2 * own
