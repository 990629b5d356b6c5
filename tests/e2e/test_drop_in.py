"""What a script sees when the word perf becomes ringside, and docs/perf.md, which promises it."""
import re
import subprocess
from pathlib import Path

import pytest
from support import reports
from support.harness import ROOT, SHARED, needs_root, perf
from support.reports import FRAME_POINTERS, record

shares = reports.shares
QUIPPER = SHARED / "corpus" / "quipper"
FLAG = r"(?<![\w-])--?[a-zA-Z][\w-]*"


def public(path):
    return path if path.exists() else pytest.skip("needs the corpus")


def lines(result):
    """A report's rows and graphs, less their padding."""
    return [" ".join(line.split()) for line in result.stdout.splitlines()
            if line.strip() and not line.startswith("#")]


def both(ringside, *arguments):
    return [lines(tool(*arguments, "-f")) for tool in (ringside, perf)]


def promised():
    """Maps each subcommand in the table to the flags in its row."""
    rows = re.findall(r"^\| `(\w+)` \|(.*)", (ROOT / "docs" / "perf.md").read_text(), re.M)
    return {name: set(re.findall(FLAG, " ".join(re.findall("`(.*?)`", cells))))
            for name, cells in rows}


@pytest.mark.unsanitized
@pytest.mark.parametrize("command", promised())
def test_the_table_lists_exactly_the_flags_that_are_accepted(ringside, command):
    usage = perf(command, "-h", status=None)
    spellings = re.findall(rf"^ +({FLAG})(?:, ({FLAG}))?", usage.stdout + usage.stderr, re.M)
    theirs = {flag for pair in spellings for flag in pair if flag}
    # The first --help may become the flag's value; the second keeps the command from running.
    accepted = {flag for flag in theirs | promised()[command] if "does not support the option"
                not in ringside(command, flag, "--help", "--help", status=None).stderr}
    assert len(theirs) > 3
    assert accepted == promised()[command]


def test_the_table_lists_every_shared_subcommand(ringside):
    ours = set(re.findall(r"^  (\w+)  ", ringside("--help").stdout, re.M))
    assert ours & set(perf("--list-cmds").stdout.split()) == set(promised())


@pytest.mark.parametrize("flags", [(), ("-g", "callee")], ids=" ".join)
def test_stdio_orders_by_children_and_draws_perfs_graphs(ringside, shares, flags):
    ours, theirs = ("\n".join(text) + "\n" for text in
                    both(ringside, "report", "-i", shares, "--stdio", "--no-inline", *flags))
    totals = [float(total) for total in re.findall(r"^([\d.]+)% [\d.]+% ", ours, re.M)]
    assert totals == sorted(totals, reverse=True) and len(totals) > 3
    # Only libc's debug symbols would name the frame beyond main.
    graph = r"(?m)^.*\[\.\] recurse\n\|\n---(?:(?:recurse|varied|main)\n){5}"
    assert re.findall(graph, ours) == re.findall(graph, theirs) != []


@pytest.mark.parametrize("flags", [
    ("-s", "time,overhead", "--time-quantum", "20ms"),
    ("-F", "sym,sample", "-S", "varied,steady"),
    ("-F", "sample,period,comm"),
    ("-s", "co,symb", "--percent-limit", "10"),
], ids=" ".join)
def test_rows_come_in_perfs_order(ringside, shares, flags):
    ours, theirs = both(ringside, "report", "-i", shares, "--stdio", "--no-children", "-g", "none",
                        "--no-inline", *flags)
    assert ours == theirs != []


@pytest.mark.parametrize("name, flags", [
    ("branch-4.14", ("-s", "comm,dso")),
    ("branch-4.14", ("-s", "comm,dso", "--no-branch-stack")),
    ("group_desc-4.14", ("-s", "comm,dso")),
    ("group_desc-4.14", ("-s", "comm,dso", "--no-group")),
    ("lost_samples-4.4", ("-s", "dso", "--group")),
    ("../lnt/fib2-aarch64.perf_data", ("-s", "comm", "--no-group")),
])
def test_defaults_follow_what_was_recorded(ringside, name, flags):
    path = public(QUIPPER / (name if "/" in name else f"perf.data.{name}"))
    ours, theirs = both(ringside, "report", "-i", path, "--stdio", "-n", *flags)
    assert sorted(ours) == sorted(theirs) != []


@pytest.mark.parametrize("flags", [
    ("--pid", "13642", "-s", "pid,dso"), ("--tid", "13777"),
    ("--tid", "13777", "--percentage", "relative"),
    ("--dsos", "chrome,libc-2.15.so", "--no-children"),
    ("--comms", "chrome,Compositor"), ("-C", "1,2"), ("--time", "346832.5,346833"),
], ids=" ".join)
def test_filtered_shares_are_perfs(ringside, flags):
    keys = () if "-s" in flags else ("-s", "comm,dso")
    ours, theirs = both(ringside, "report", "-i", public(QUIPPER / "perf.data.callgraph-3.8"),
                        "--stdio", "-g", "none", "-n", *keys, *flags)
    assert sorted(ours) == sorted(theirs) != []


def test_a_chosen_row_keeps_its_whole_total(ringside, shares):
    flags = ("report", "-i", shares, "--stdio", "--no-inline", "-g", "none")
    rows = [row for row in lines(perf(*flags)) if row.endswith((" main", " varied"))]
    assert sorted(lines(ringside(*flags, "-S", "main,varied"))) == sorted(rows) and len(rows) == 2


@needs_root
def test_tracepoints_are_summed_by_payload(ringside):
    record("perf.data", "/bin/sh", "-c", "/bin/true; /bin/true; /bin/false; exit 0",
           flags=("-e", "sched:sched_process_exit,syscalls:sys_enter_exit_group"))
    ours, theirs = both(ringside, "report", "--stdio", "-n")
    assert sorted(ours) == sorted(theirs)
    assert "75.00% 3 error_code: 0x00000000" in ours


@needs_root
def test_kernel_time_is_not_its_callers_without_kernel_chains(ringside, program):
    record("perf.data", program("two_phases.c", *FRAME_POINTERS), 100000,
           flags=("-e", "cpu-clock", "-F", 1999, "-g", "--user-callchains"))
    ours, theirs = both(ringside, "report", "--stdio", "--no-children", "-g", "none", "-s", "dso")
    assert sorted(ours) == sorted(theirs) and "[kernel.kallsyms]" in "".join(ours)


def test_unresolved_code_can_be_hidden(ringside, program):
    record("perf.data", program("shares.c", *FRAME_POINTERS, "-s"), 20, 20)
    assert "shares+0x" in ringside("report", "--stdio").stdout
    text = ringside("report", "--stdio", "-U").stdout
    assert "+0x" not in text and "[unknown]" not in text


def test_names_can_stay_mangled(ringside, program):
    record("perf.data", program("shares.c", "-Dvaried=_Z6variedv"), 1, 30)
    for command in (("script",), ("report", "--stdio")):
        assert " _Z6variedv" in ringside(*command, "--no-inline", "--no-demangle").stdout
        assert " _Z" not in ringside(*command, "--no-inline").stdout


@pytest.mark.parametrize("flag", ["--reltime", "--deltatime"])
def test_relative_times_are_perfs(ringside, shares, flag):
    ours, theirs = both(ringside, "script", "-i", shares, "-F", "comm,time,period", "--ns", flag)
    assert ours == theirs and " 0.000000000: " in ours[0]


def test_a_module_has_a_path_only_with_a_build_id(ringside):
    flags = ("script", "-i", public(QUIPPER / "perf.data.callgraph-3.8"), "-F", "ip,dso")
    ours = {line.split()[1] for line in lines(ringside(*flags))}
    assert "([usbnet])" in ours and any(name.endswith("/ath9k.ko)") for name in ours)


@pytest.mark.parametrize("command", [
    ("report", "--stdio", "-s", "comm"), ("report", "-s", "comm", "--header"),
    ("script", "-F", "comm,time"), ("export", "--format", "folded"), ("info", "--json"),
], ids=" ".join)
def test_a_piped_recording_is_read_without_being_named(ringside, shares, command):
    def steady(text):
        return [line for line in text.splitlines() if not line.startswith("# captured on")]
    Path("perf.data").write_text("an older file")
    with subprocess.Popen(["cat", shares], stdout=subprocess.PIPE) as cat:
        piped = ringside(*command, stdin=cat.stdout).stdout
    assert steady(piped) == steady(ringside(*command, "-i", shares).stdout)


def test_other_text_on_standard_input_is_left_alone(ringside, shares):
    Path("perf.data").symlink_to(shares)
    script = 'printf "first line\\nsecond line\\n" | { "$0" report --stats >&2; cat; }'
    result = subprocess.run(["sh", "-c", script, ringside.path], capture_output=True, text=True)
    assert result.stdout == "first line\nsecond line\n" and "SAMPLE events" in result.stderr
