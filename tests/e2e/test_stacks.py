"""Each program with a known stack, unwound while recording and from perf's stack copies."""
import signal
from pathlib import Path

import pytest
from support.harness import needs_root, perf, share
from support.stack_cases import CASES


@pytest.fixture(scope="session")
def command_for(program, tmp_path_factory):
    folder, built = tmp_path_factory.mktemp("stacks"), {}

    def build(name):
        if name not in built:
            built[name] = CASES[name].command(program, folder)
        settings = [f"{key}={value}" for key, value in CASES[name].environment.items()]
        return ["env", *settings, *built[name]]
    return build


def check(case, stacks, least_true, most_wrong=0):
    score = case.score(stacks)
    others = [(stack[:8], stack[-8:], len(stack)) for stack in stacks
              if case.judge(stack) in ("wrong", "marked")]
    assert score["wrong"] <= most_wrong and score["true"] >= least_true, (score, others[:5])


@pytest.mark.parametrize("name", CASES)
def test_recorded_stacks_are_true(ringside, command_for, name):
    case = CASES[name]
    # On a busy machine the recorder may miss its chance to look at the process for a while.
    longer = ["env", "STACKS_MS=1200"] if case.beyond_copy and case.knowable else []
    ringside("record", "--", *longer, *command_for(name))
    least_true = 0 if not case.knowable else 0.9 if case.beyond_copy else 0.99
    if name == "brief-recursions":
        least_true = 0.5  # The copies hold 0.3, and the rest needs a prompt read for each sample.
    check(case, ringside.folded("perf.data", "--no-inline"), least_true,
          0.01 if name.startswith("alternating") else 0)


@pytest.mark.parametrize("name", ["plain", "recursion", "signal", "reload", "past-64-kib"])
def test_stacks_from_perf_are_true_or_marked(ringside, command_for, name):
    case = CASES[name]
    perf("record", "-o", "perf.data", "-e", "cpu-clock", "-F", "499",
         "--call-graph", "dwarf,65528", "--", *command_for(name))
    check(case, ringside.folded("perf.data", "--no-inline"), 0 if case.beyond_copy else 0.99)


@pytest.mark.parametrize("state", ["sealed", "piped", "killed", "snapshot"])
def test_very_deep_stacks_are_compressed_and_perf_reads_them(ringside, command_for, state):
    path, command = Path("perf.data"), command_for("moving-recursion")
    if state == "piped":
        with path.open("wb") as stream:
            ringside("record", "-o", "-", "--", *command, stdout=stream)
    elif state == "killed":
        ringside("record", "--", "sh", "-c", '"$@"; sleep 0.5; kill -9 $PPID', "sh", *command,
                 status=-signal.SIGKILL)
    elif state == "snapshot":
        ringside("flight", "--on-exit", "-o", "snapshots", "--", *command)
        path = next(Path("snapshots").glob("*.data"))
    else:
        ringside("record", "--", *command)
    theirs = perf("script", "-i", path, "-F", "time,ip", "--max-stack", "8000").stdout
    ours = ringside("script", "-i", path, "-F", "time,ip", "--no-inline").stdout
    depths = [[len(sample.splitlines()) for sample in text.strip().split("\n\n")]
              for text in (theirs, ours)]
    assert depths[0] == depths[1] and max(depths[0]) > 1200
    assert path.stat().st_size < 8 * sum(depths[0]) * 0.7


def test_a_file_without_very_deep_stacks_is_not_compressed(ringside, command_for):
    ringside("record", "--", *command_for("recursion"))
    assert not ringside.info()["compressed"]


def test_recovered_frames_are_marked(ringside, command_for):
    ringside("record", "--", *command_for("past-64-kib"))
    deep = [stack for stack in ringside.folded() if "spin" in stack]
    assert deep and all("[inferred]" in stack or "[truncated]" in stack for stack in deep)


def test_a_chain_that_the_kernel_cut_is_marked(ringside, program):
    perf("record", "-o", "perf.data", "-e", "cpu-clock", "-F", "499", "-g", "--",
         program("stacks/recursion.c", "-fno-omit-frame-pointer"))
    deep = [stack for stack in ringside.folded() if "spin" in stack]
    assert deep and all(stack[1] == "[truncated]" for stack in deep)


def test_an_interpreter_has_whole_stacks(ringside):
    ringside("record", "--", "/usr/bin/python3", "-c",
             "import json\nfor i in range(30000): json.loads(json.dumps({'a': [i] * 20}))")
    assert share(ringside.folded(), lambda stack: "[truncated]" in stack) < 0.02


@pytest.mark.threaded
def test_inferred_stacks_do_not_depend_on_the_thread_count(ringside, program):
    perf("record", "-o", "perf.data", "-e", "cpu-clock", "-F", "3999", "--call-graph", "dwarf,1024",
         "--", program("stacks/uneven.c"))
    alone = ringside.folded("perf.data", "--no-inline", "-j", "1")
    assert share(alone, lambda stack: "[inferred]" in stack) > 0
    assert ringside.folded("perf.data", "--no-inline", "-j", "4") == alone


@pytest.mark.threaded
@pytest.mark.parametrize("flags", [[], ["--threads"]])
def test_deep_stacks_are_chased_beside_the_other_threads(ringside, command_for, flags):
    ringside("record", *flags, "--", "env", "STACKS_MS=800", *command_for("brief-recursions"))
    check(CASES["brief-recursions"], ringside.folded("perf.data", "--no-inline"), 0.1, 0.01)


@needs_root
@pytest.mark.parametrize("rate", [[], ["-F", "500"]])
def test_an_event_that_falls_only_at_a_deep_place_gets_no_dead_callers(ringside, command_for, rate):
    name = "leftovers-through-pointer"
    ringside("record", "-e", "syscalls:sys_enter_getppid", *rate, "--call-graph", "dwarf", "--",
             *command_for(name))
    check(CASES[name], ringside.folded("perf.data", "--no-inline"), 0)
