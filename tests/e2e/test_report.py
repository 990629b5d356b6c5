"""`ringside report`, against known shares and against perf."""
import csv
import gzip
import re
from collections import Counter

import pytest
from support import reports
from support.harness import SHARED, perf
from support.reports import FRAME_POINTERS, READERS, events, protobuf, record, separated

shares = reports.shares
CORPUS = SHARED / "corpus"


def corpus(name):
    return CORPUS / name if (CORPUS / name).exists() else pytest.skip("needs the corpus")


def both(ringside, recording, *flags, ours=()):
    flags = ("report", "-i", recording, "--stdio", "-f", "-t", "|", "-g", "none", *flags)
    return separated(ringside(*flags, *ours).stdout), separated(perf(*flags, "--no-group").stdout)


def test_self_and_total_count_recursion_once(ringside, shares):
    (event,) = events(ringside, shares, "-s", "sym")
    rows = {row["sym"]: row for row in event["rows"]}
    assert event["rows"][0]["sym"] == "varied"
    assert rows["varied"]["self_percent"] == pytest.approx(75, abs=8)
    assert rows["recurse"]["total"] == pytest.approx(rows["varied"]["total"], rel=0.02)
    assert rows["main"]["total_percent"] > 95 and rows["main"]["self_percent"] < 1
    assert rows["spin"]["inlined"] and rows["spin"]["total_percent"] > 90
    assert sum(row["self"] for row in event["rows"]) == event["period"]


@pytest.mark.parametrize("flags", [
    ("--no-children", "-n", "--show-total-period", "-s", "comm,dso,sym"),
    ("--children", "-n", "-s", "dso,sym"),
    ("--no-children", "-s", "pid,dso,sym"),
    ("--no-children", "-n", "-s", "time,sym", "--time-quantum", "50ms"),
    ("--no-children", "-F", "sample,sym,overhead"),
    ("--no-children", "-s", "sym", "--percent-limit", "40"),
], ids=lambda flags: " ".join(flags))
def test_rows_equal_perfs(ringside, shares, flags):
    own = {"[.] steady", "[.] varied", "[.] recurse"}
    ours, theirs = (sorted(row for row in rows if own & {*row})
                    for (rows,) in both(ringside, shares, "--no-inline", *flags))
    assert ours == theirs and ours


@pytest.mark.parametrize("order", ["caller", "callee"])
def test_folded_graph_equals_perfs(ringside, shares, order):
    flags = ("report", "-i", shares, "--stdio", "--no-inline", "--no-children", "-s", "sym",
             "-g", f"folded,10,{order},count")
    # Only libc's debug symbols would name the frame beyond main.
    stack = r"(?m)^(\d+) .*?((?:\b(?:main|recurse|varied);?){6})"
    ours, theirs = (re.findall(stack, run(*flags).stdout) for run in (ringside, perf))
    assert ours == theirs and ours


def test_source_lines_are_those_of_the_inlined_loop(ringside, shares):
    (event,) = events(ringside, shares, "-s", "srcline,srcfile", "--no-children")
    assert {row["srcline"] for row in event["rows"][:2]} <= {"shares.c:19", "shares.c:20"}
    assert event["rows"][0]["srcfile"] == "shares.c"


def test_filtered_shares_are_of_all_samples_unless_relative(ringside, shares):
    def share(*flags):
        return events(ringside, shares, "-S", "steady", "--no-children", *flags)[0]["rows"][0]
    assert share()["self_percent"] == pytest.approx(25, abs=8)
    assert share("--percentage", "relative")["self_percent"] == 100


def test_the_default_fits_a_screen_and_says_what_it_left_out(ringside):
    recording = corpus("quipper/perf.data.callgraph-3.8")
    short = ringside("report", "-f", "-i", recording).stdout.splitlines()
    whole = ringside("report", "-f", "-i", recording, "--rows", 9999).stdout.splitlines()
    shown, every = ([line.split() for line in lines if line[:1] == " "] for lines in (short, whole))
    assert len(short) <= 40 < len(every) and shown == every[:len(shown)]
    assert any(line.startswith(f"# {len(every) - len(shown)} more rows") for line in short)


def test_each_event_has_a_section(ringside, program):
    record("two.data", program("shares.c", *FRAME_POINTERS), 10, 10,
           flags=("-e", "cpu-clock:u", "-e", "page-faults/period=1/u"))
    ours, theirs = both(ringside, "two.data", "-n", "-s", "comm")
    assert len(ours) == 2 and list(map(sorted, ours)) == list(map(sorted, theirs))


@pytest.mark.parametrize("name, flags", [
    ("hw_and_sw-3.4", ("-s", "cpu,comm")),
    ("callgraph-3.8", ("-s", "comm", "--no-children")),
    ("i686-3.4", ("-s", "comm,dso")),
    ("branch-4.14", ("-b", "-s", "comm,mispredict,abort,in_tx")),
    ("weight_struct", ("--mem-mode", "-s", "local_weight,snoop,tlb,locked")),
])
def test_corpus_rows_equal_perfs(ringside, name, flags):
    ours, theirs = both(ringside, corpus(f"quipper/perf.data.{name}"), "-n", *flags)
    assert [sorted(rows) for rows in ours] == \
        [sorted(row[:len(ours[0][0])] for row in rows) for rows in theirs] and ours


def test_every_corpus_file_adds_up_in_every_format(ringside):
    with open(corpus("manifest.tsv"), encoding="utf-8") as manifest:
        files = [next(iter(row.values())) for row in csv.DictReader(manifest, delimiter="\t")]
    for name in files:
        sections = events(ringside, CORPUS / name, "-f", "-s", "comm", "--no-inline")
        by_comm = Counter()
        for stack, weight in ringside.folded(CORPUS / name, "-f", "--no-inline").items():
            by_comm[stack[0]] += weight
        assert by_comm == Counter({row["comm"]: row["self"]
                                   for event in sections[:1] for row in event["rows"]}), name
        for kind, reader in READERS.items():
            data = ringside("export", "-i", CORPUS / name, "-f", "--format", kind, encoding=None)
            assert sum(reader(data.stdout).values()) == by_comm.total(), (name, kind)
        data = ringside("export", "-i", CORPUS / name, "-f", "--format", "pprof", encoding=None)
        assert bool(protobuf(gzip.decompress(data.stdout))[2]) == bool(sections), name


def test_header_and_stats(ringside, shares):
    text = ringside("report", "-i", shares, "--header", "--stdio").stdout
    assert text.index("# hostname") < text.index("# Samples:")
    assert "# Samples:" not in ringside("report", "-i", shares, "--header-only").stdout
    count = events(ringside, shares)[0]["samples"]
    words = ringside("report", "-i", shares, "--stats").stdout.split()
    assert f"SAMPLE events: {count}" in " ".join(words)


@pytest.mark.parametrize("flags, status, words", [
    (("-s", "socket"), 2, "'socket' is not supported"),
    (("-g", "sideways"), 2, "'sideways'"),
    (("-t", "."), 2, "cannot separate"),
    (("stray",), 2, "'stray'"),
    (("--tui",), 2, "needs a terminal"),
    (("-b",), 1, "no branch stacks"),
    (("-s", "mem"), 1, "no data addresses"),
])
def test_refusals(ringside, shares, flags, status, words):
    assert words in ringside("report", "-i", shares, *flags, status=status).stderr
