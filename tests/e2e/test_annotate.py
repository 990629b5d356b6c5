"""annotate, against objdump, addr2line and perf's own account of the same recording."""
import json
import os
import platform
import re
import shutil
from collections import Counter

import pytest
from support.harness import PROGRAMS, need, perf, run

SOURCE = (PROGRAMS / "hot_lines.c").read_text().splitlines()


def marked(mark):
    return {number for number, text in enumerate(SOURCE, 1) if text.endswith(f"// {mark}")}


@pytest.fixture(scope="module")
def binary(program):
    return program("hot_lines.c")


@pytest.fixture(scope="module")
def recording(binary, tmp_path_factory):
    path = tmp_path_factory.mktemp("annotate") / "perf.data"
    perf("record", "-e", "cpu-clock:u", "-F", "1999", "--call-graph", "dwarf,1024", "-o", path,
         binary)
    return path


@pytest.fixture
def annotate(ringside, recording):
    return lambda *words: json.loads(ringside("annotate", "-i", recording, "--json", *words).stdout)


def costs(rows, key, kind):
    sums = Counter()
    for row in rows:
        sums[row[key]] += row[kind]
    return +sums


def test_instructions_are_objdumps_and_costs_are_perfs(annotate, binary, recording):
    instructions = annotate("caller")["instructions"]
    listing = run(need("objdump"), "--disassemble=caller", "--no-show-raw-insn", binary).stdout
    addresses = [int(word, 16) for word in re.findall(r"^ +([0-9a-f]+):", listing, re.M)]
    assert [int(one["address"], 16) for one in instructions] == addresses
    truth = Counter()
    script = perf("script", "-i", recording, "-G", "-F", "period,ip,sym,symoff").stdout
    for period, offset in re.findall(r"(\d+) +\w+ caller\+(0x\w+)", script):
        truth[hex(addresses[0] + int(offset, 16))] += int(period)
    assert truth and costs(instructions, "address", "self") == truth


def test_lines_are_addr2lines(annotate, binary):
    instructions = annotate("caller")["instructions"]
    text = run(need("addr2line"), "-aie", binary, *(one["address"] for one in instructions)).stdout
    outermost = [int(re.findall(r":(\d+)", entry)[-1]) for entry in text.split("\n0x")]
    assert [one["line"] for one in instructions] == outermost


def test_calls_count_in_total_and_recursion_once(annotate):
    caller, callee = annotate("caller"), annotate("callee")
    lines = {line["line"]: line for line in caller["lines"]}
    call, recursion, stir = (lines[min(marked(mark))] for mark in ("CALL", "RECURSION", "STIR"))
    assert call["total"] - call["self"] == callee["total"] > 0
    assert 0.9 * caller["total"] < recursion["total"] <= caller["total"]
    assert stir["self"] == stir["total"] > 0.9 * caller["self"]
    assert stir["text"] == SOURCE[stir["line"] - 1].expandtabs()
    calls = [one for one in caller["instructions"] if one.get("target") == "callee"]
    assert [one["total"] - one["self"] for one in calls] == [callee["total"]]


def test_an_inlined_function_has_its_part_of_the_host(annotate):
    stir, host = annotate("stir"), annotate("caller")
    inside = [one for one in host["instructions"] if one["line"] in marked("STIR")]
    assert [one["address"] for one in stir["instructions"]] == [one["address"] for one in inside]
    assert stir["self"] == sum(one["self"] for one in inside) > 0
    assert set(costs(stir["lines"], "line", "self")) <= marked("INLINED")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86-64")
def test_decoding_resumes_only_at_a_sampled_instruction(annotate):
    instructions = annotate("callee")["instructions"]
    [gap] = [at for at, one in enumerate(instructions) if "not decoded" in one["text"]]
    assert instructions[gap]["self"] == 0 < instructions[gap + 1]["self"]


def test_text(ringside, recording):
    text = ringside("annotate", "-i", recording, "--stdio", "caller").stdout
    assert text.startswith("caller in hot_lines: ")
    assert re.search(rf"^ +\d+\.\d\d% +\d+\.\d\d% +{min(marked('STIR'))} +stir\(", text, re.M)
    assert re.search(r"% +[0-9a-f]+ +(callq|bl) +#?0x\w+ <callee>$", text, re.M)
    assert len(ringside("annotate", "-i", recording, "--full", "caller").stdout) > len(text)
    assert re.match("(callee|stir) in ", ringside("annotate", "-i", recording).stdout)


def test_wrong_names(ringside, recording):
    assert "did you mean stir?" in ringside("annotate", "-i", recording, "stri", status=1).stderr
    assert "one function" in ringside("annotate", "-i", recording, "a", "b", status=2).stderr


def test_changed_hostile_and_missing_files(ringside):
    source = "a\x1b[31m<b.c"
    shutil.copy(PROGRAMS / "hot_lines.c", source)
    run(need("gcc"), "-O2", "-g", source, "-o", "program")
    ringside("record", "-e", "cpu-clock:u", "--", "./program")
    with open(source, "wb") as changed:
        changed.write(b"\x1b[2J\xff\n" * 50)
    os.utime(source, (2**32, 2**32))
    result = ringside("annotate", "caller")
    assert "may have moved" in result.stderr and r"\x1b[2J\xff" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr

    os.remove(source)
    result = ringside("annotate", "--json", "caller")
    assert "lines without text" in result.stderr
    assert {line["text"] for line in json.loads(result.stdout)["lines"]} == {""}

    os.remove("program")
    result = ringside("annotate", "--json", "caller")
    bare = json.loads(result.stdout)
    assert "addresses without instructions" in result.stderr
    assert "is missing, or is not the build that was recorded" in result.stderr
    assert {one["text"] for one in bare["instructions"]} == {""}
    assert sum(one["self"] for one in bare["instructions"]) == bare["self"] > 0
