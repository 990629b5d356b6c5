"""script and the filters, with the real perf as the oracle."""
import csv
import json
import os
import re
from collections import Counter

import pytest
from support.harness import SHARED, needs_root, perf

CORPUS = SHARED / "corpus"
MANIFEST = CORPUS / "manifest.tsv"
PUBLIC = list(csv.DictReader(MANIFEST.open(), delimiter="\t")) if MANIFEST.exists() else []
CALLS = 500


def comparable(text):
    """The lines as they are; for an older perf, less the padding and addresses it differs in."""
    version = re.search(r"(\d+)\.(\d+)", perf("version").stdout)
    if tuple(map(int, version.groups())) >= (6, 12):
        return text.splitlines()
    return [re.sub(r"^\t +[0-9a-f]+ ", "", line).split() for line in text.splitlines()]


@pytest.fixture(scope="module")
def recorded(program, tmp_path_factory):
    """Records two_phases with perf, once for each set of flags."""
    made = {}

    def record(*flags):
        if flags not in made:
            path = tmp_path_factory.mktemp("recorded") / "perf.data"
            workload = program("two_phases.c", "-fno-omit-frame-pointer")
            perf("record", "-o", path, *flags, "--", workload, CALLS)
            made[flags] = path
        return made[flags]
    return record


TIMER = ("-e", "cpu-clock:u", "-F", "999")
CHAINS = (*TIMER, "-g", "--sample-cpu")


def objects(ringside, path, *flags):
    text = ringside("script", "-i", path, "--json", *flags).stdout
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("flags", [
    ["-G", "-F", "-dso,-sym,-symoff"],
    ["-F", "comm,pid,tid,cpu,misc,time,period,event", "--ns"],
    ["-S", "spin", "--max-stack", "2", "--no-inline"],
    ["-S", "spin", "-G"],
    ["-F", "comm,tid,time", "--show-task-events", "--show-mmap-events"],
    ["-F", "comm,time", "--comms", "night-owl"],
    ["-F", "time", "--time", "10%-20%,50%-75%"],
    ["-F", "cpu,time", "-C", "0"],
], ids=" ".join)
def test_text_is_perfs(ringside, recorded, flags):
    path = recorded(*CHAINS)
    ours = ringside("script", "-i", path, *flags).stdout
    assert ours or "-C" in flags
    assert comparable(ours) == comparable(perf("script", "-i", path, *flags).stdout)


@needs_root
def test_tracepoints_are_perfs(ringside, recorded):
    path = recorded("-e", "syscalls:sys_exit_getppid")
    ours = ringside("script", "-i", path).stdout
    assert len(ours.splitlines()) == 2 * CALLS
    assert comparable(ours) == comparable(perf("script", "-i", path).stdout)


def test_a_group_read_counts_once_for_each_member(ringside):
    perf("record", "-o", "perf.data", "-e", "{cpu-clock,task-clock}:Su", "-c", "1000000", "--",
         "sh", "-c", "i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done")
    flags = ["-i", "perf.data", "-F", "period,event"]
    ours = ringside("script", *flags).stdout
    assert ours.count("cpu-clock") == ours.count("task-clock") > 0
    assert comparable(ours) == comparable(perf("script", *flags).stdout)


def test_dwarf_stacks_have_inlined_frames_and_lines(ringside, recorded):
    path = recorded(*TIMER, "--call-graph", "dwarf")
    samples = objects(ringside, path, "-c", "early bird", "-S", "stir")
    assert len(samples) > 20
    for sample in samples:
        stir, spin, early = sample["stack"][:3]
        assert (stir["function"], stir["inlined"], stir["line"] in (16, 17)) == ("stir", True, True)
        assert (spin["function"], spin["line"], early["function"]) == ("spin", 24, "early")
    assert " (inlined)\n" in ringside("script", "-i", path).stdout
    assert "stir" not in ringside("script", "-i", path, "--no-inline").stdout


@pytest.mark.parametrize("flags, keeps", [
    (["--with", "^late$"], lambda names: "late" in names),
    (["--without", "ear|lat"], lambda names: not re.search("ear|lat", " ".join(names))),
    (["--with", "spin", "--without", "^late$"], lambda names: {"spin", "early"} <= set(names)),
])
def test_stack_patterns_agree_in_script_and_export(ringside, recorded, flags, keeps):
    path = recorded(*TIMER, "--call-graph", "dwarf")
    expected = [sample for sample in objects(ringside, path)
                if keeps([frame["function"] for frame in sample["stack"]])]
    assert [sample["time_ns"] for sample in objects(ringside, path, *flags)] == \
        [sample["time_ns"] for sample in expected]
    assert sum(ringside.folded(path, *flags).values()) == sum(s["period"] for s in expected)


def test_names_may_come_from_a_file(ringside, recorded, tmp_path):
    (tmp_path / "names").write_bytes(b"\xef\xbb\xbfearly bird\r\n\r\nnobody")
    assert {stack[0] for stack in ringside.folded(recorded(*CHAINS), "-c", "file://names")} == \
        {"early bird"}


def test_samples_without_times_still_have_names(ringside, program):
    """On one CPU, since nothing orders the records of two rings."""
    perf("record", "-o", "perf.data", *TIMER, "--no-timestamp", "--", program("two_phases.c"),
         preexec_fn=lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))}))
    stacks = ringside.folded("perf.data", "--no-inline")
    assert any(stack[-1] == "spin" for stack in stacks)


@pytest.mark.parametrize("flags, status, words", [
    (["-F", "insn"], 2, "does not support the field 'insn'"),
    (["-F", "comm,+pid"], 2, "mixes"),
    (["-F", "+brstack"], 1, "do not have the field 'brstack'"),
    (["--time", "3,1"], 2, "not a range of time"),
    (["--time", "50%/3"], 2, "not a range of time"),
    (["--pid", "1,x"], 2, "not a list of process ids"),
    (["--with", "("], 2, "not a regular expression"),
    (["-e", "cycles"], 1, "it has cpu-clock"),
    (["-C", "0"], 1, "no CPU"),
])
def test_bad_requests_are_explained(ringside, recorded, flags, status, words):
    assert words in ringside("script", "-i", recorded(*TIMER), *flags, status=status).stderr


def test_a_full_disk_is_an_error(ringside, recorded):
    with open("/dev/full", "w") as full:
        result = ringside("script", "-i", recorded(*CHAINS), stdout=full, status=1)
    assert "No space left" in result.stderr


def file_of(entry):
    return entry["file"] if isinstance(entry, dict) else "needs the corpus"


@pytest.mark.parametrize("entry", PUBLIC, ids=file_of)
def test_public_recordings(ringside, entry):
    path = CORPUS / entry["file"]
    samples = objects(ringside, path)
    periods = Counter()
    for sample in samples:
        periods[sample["event"]] += sample["period"]
    if "sample-read" not in entry["traits"]:
        assert len(samples) == int(entry["samples"])
        assert sum(periods.values()) == int(entry["period"])
    times = [sample.get("time_ns", 0) for sample in samples]
    assert times == sorted(times)
    for event, period in periods.most_common(1):
        assert sum(ringside.folded(path, "-e", event).values()) == period


@pytest.mark.parametrize("entry", [
    entry for entry in PUBLIC if "perf-6.1," in entry["samples_confirmed_by"]
    and not re.search("auxtrace|weight-struct", entry["traits"])], ids=file_of)
def test_public_recordings_read_as_in_perf(ringside, entry):
    # perf does not find the names that simpleperf and hiperf give their events.
    fields = "-sym,-symoff" + (",-event" if "writer-" in entry["traits"] else "")
    flags = ["-f", "-i", CORPUS / entry["file"], "-G", "-F", fields + ",-dso"]
    assert comparable(ringside("script", *flags).stdout) == \
        comparable(perf("script", *flags).stdout)


@pytest.mark.parametrize("name, fields", [
    ("quipper/perf.data.branch-4.14", "ip,brstack"),
    ("quipper/perf.data.weight_struct", "addr,weight,ins_lat"),
])
def test_hardware_fields_are_perfs(ringside, name, fields):
    if not PUBLIC:
        pytest.skip("needs the public recordings")
    flags = ["-f", "-i", CORPUS / name, "-F", fields]
    # An older perf does not say whether a branch was speculated.
    ours, theirs = (comparable(tool("script", *flags).stdout.replace("//- ", "/ "))
                    for tool in (ringside, perf))
    assert ours == theirs != []


@pytest.mark.parametrize("layout", [["-z"], ["--threads"], ["--threads", "-z"]], ids=" ".join)
def test_compressed_files_and_folders_are_merged_by_time(ringside, recorded, layout):
    flags = ["-i", recorded(*CHAINS, *layout), "-F", "comm,tid,time,ip", "-G", "--ns"]
    ours = ringside("script", *flags).stdout
    assert len(ours.splitlines()) > 50
    assert comparable(ours) == comparable(perf("script", *flags).stdout)
