"""Recordings of every version of the private section must always open whole, with their names."""
import re

import pytest
from support.harness import ROOT, perf

FIXTURES = ROOT / "tests" / "fixtures"
OUTER = ("inlined", "_start", "__libc_start_main_impl", "__libc_start_call_main", "main", "hot")
STACKS = {
    "version-1.data": {OUTER: 58000000},
    "version-1-packed.data": {(*OUTER, "middle", "innermost"): 58000000},
}


@pytest.mark.parametrize("name", STACKS)
def test_opens_whole_and_named(ringside, name):
    assert ringside.folded(FIXTURES / name, "--strict") == STACKS[name]
    script = ringside("script", "--strict", "-F", "+srcline", "-i", FIXTURES / name)
    assert not script.stderr
    assert ("inlined.c:15" in script.stdout) == ("packed" in name)
    samples = perf("script", "-f", "-G", "-F", "period", "-i", FIXTURES / name).stdout.split()
    assert sum(map(int, samples)) == sum(STACKS[name].values())


def test_every_version_has_fixtures():
    layout = (ROOT / "src" / "format" / "layout.h").read_text()
    newest = int(re.search(r"RS_PRIVATE_VERSION = (\d+)", layout)[1])
    assert {f"version-{number}{kind}.data" for number in range(1, newest + 1)
            for kind in ("", "-packed")} == set(STACKS)
