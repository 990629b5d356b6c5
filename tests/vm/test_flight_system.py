"""The flight recorder on whole machines and cgroups, and on a kernel that hides exit statuses."""
import json

import pytest

SERVICE = "flight/service.c"
GETPPID = "-e syscalls:sys_enter_getppid"


def snapshot_facts(guest):
    return json.loads(guest("ringside info --json -i snapshots/*.data").stdout)


@pytest.mark.parametrize("flags", ["-a", "-a --threads=core -z", "-G flown --call-graph dwarf"])
def test_a_snapshot_of_many_cpus(guest, flags):
    service = guest.program(SERVICE)
    guest(f"""mkdir -p /sys/fs/cgroup/flown
              ringside flight --last 5m --on-exit {GETPPID} {flags} -- sh -c '
                  echo 0 >/sys/fs/cgroup/flown/cgroup.procs
                  for cpu in 0 3 7; do echo getppid 20 | taskset -c $cpu {service}; done'""")
    assert guest(f"perf script -i snapshots/*.data -G -F comm | grep -c {service}").stdout == "60\n"


def test_a_busy_machine_is_a_trigger(guest):
    guest("ringside flight -a -F 19 --on-cpu 30%,500ms -- "
          "sh -c 'until ls snapshots/*.data >/dev/null 2>&1; do :; done'")
    assert snapshot_facts(guest)["snapshot"]["trigger"].startswith("CPU use above 30%")


def test_the_crash_of_a_process_attached_to_is_never_missed(guest):
    guest("""sleep 100 & target=$!
             ringside flight -F 49 -p $target & recorder=$!
             until ringside snapshot 2>/dev/null; do sleep 0.1; done; rm snapshots/*.data
             kill -SEGV $target; wait $recorder""")
    assert snapshot_facts(guest)["snapshot"]["trigger"].endswith(("SIGSEGV", "does not say how"))
