"""`ringside diff`, on a program whose functions take known times."""
import json
from xml.etree import ElementTree

import pytest
from support.harness import needs_root
from support.reports import FRAME_POINTERS, record


@pytest.fixture(scope="session")
def runs(program, tmp_path_factory):
    """Two equal runs; then `varied` doubles, in a binary that is built and laid out differently."""
    folder = tmp_path_factory.mktemp("runs")
    first, rebuilt = program("shares.c", *FRAME_POINTERS), program("shares.c", "-no-pie")
    return (record(folder / "old.data", first, 100, 100),
            record(folder / "same.data", first, 100, 100),
            record(folder / "new.data", rebuilt, 100, 200))


def changes(ringside, *arguments):
    functions = json.loads(ringside("diff", *arguments, "--json").stdout)["functions"]
    return {function["name"]: function for function in functions}


def test_equal_runs_flag_nothing(ringside, runs):
    found = changes(ringside, runs[0], runs[1], "--fail-above", 0)
    assert "varied" in found and not any(change["significant"] for change in found.values())


def test_a_doubled_function_is_flagged_and_its_neighbour_is_not(ringside, runs):
    found = changes(ringside, runs[0], runs[2])
    assert [name for name, change in found.items() if change["significant"]] == ["varied"]
    assert found["varied"]["new"] == pytest.approx(2 * found["varied"]["old"], rel=0.2)
    assert found["steady"]["new"] == pytest.approx(found["steady"]["old"], rel=0.2)
    assert found["varied"]["old"] == sum(
        weight for stack, weight in ringside.folded(runs[0], "--no-inline").items()
        if stack[-1] == "varied")


def test_fail_above_is_a_share_of_the_old_total(ringside, runs):
    result = ringside("diff", runs[0], runs[2], "--fail-above", "20%", status=1)
    assert "varied grew by" in result.stderr
    assert any(line[0] == "*" and line.endswith(" varied") for line in result.stdout.splitlines())
    ringside("diff", runs[0], runs[2], "--fail-above", 80)
    ringside("diff", runs[2], runs[0], "--fail-above", 0)


@needs_root
def test_a_change_in_everything_is_doubted_aloud(ringside, program):
    for calls in (2000, 2400):
        record(f"{calls}.data", program("two_phases.c"), calls,
               flags=("-e", "syscalls:sys_enter_getppid", "-m", "4M"))
    both = ("diff", "2000.data", "2400.data", "--fail-above", 10)
    assert "the total changed by +20%" in ringside(*both).stderr
    assert "grew by 20.0%" in ringside(*both, "--drift", 0, status=1).stderr


def test_the_differential_flame_graph_holds_both_runs(ringside, runs):
    ringside("diff", runs[0], runs[2], "--svg", "diff.svg")
    graph = ElementTree.parse("diff.svg").getroot()
    assert "varied" in "".join(graph.itertext())
    assert graph.find(".//*[@data-sides]").get("data-sides") == "2"


def test_unlike_or_missing_recordings_are_refused(ringside, runs):
    record("faults.data", "/bin/true", flags=("-e", "page-faults:u", "-c", 1))
    assert "page-faults" in ringside("diff", runs[0], "faults.data", status=1).stderr
    assert "two recordings" in ringside("diff", runs[0], status=2).stderr
    assert "--compute" in ringside("diff", *runs[:2], "-c", "ratio", status=2).stderr
    assert "no samples" in ringside("diff", *runs[:2], "--comms", "absent", status=1).stderr
