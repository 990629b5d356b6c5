"""Runs each case of the cmocka programs in tests/unit as a test of its own."""
import os
import re

import pytest
from support.harness import ROOT, SHARED, run


def cases(threaded):
    for source in sorted((ROOT / "tests" / "unit").rglob("*_test.c")):
        text = source.read_text()
        if ("RUN_THREADED_TESTS" in text) != threaded:
            continue
        for name in re.findall(r"cmocka_unit_test\w*\(\s*(\w+)", text):
            yield pytest.param(source.stem, name, id=f"{source.stem}.{name}")


def check(build, suite, case):
    environment = {**os.environ, "SHARED_FOLDER": str(SHARED)}
    result = run(build / "tests" / suite, case, env=environment, errors="replace")
    if "[  SKIPPED ]" in result.stdout:
        pytest.skip(f"{case}: " + "".join(re.findall(r"^needs .*", result.stdout, re.M)))
    assert f"[       OK ] {case}" in result.stdout


@pytest.mark.parametrize("suite, case", cases(threaded=False))
def test_unit(build, suite, case):
    check(build, suite, case)


@pytest.mark.threaded
@pytest.mark.parametrize("suite, case", cases(threaded=True))
def test_threaded_unit(build, suite, case):
    check(build, suite, case)
