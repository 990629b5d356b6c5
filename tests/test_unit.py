"""Runs each case of the cmocka programs in tests/unit as a test of its own."""
import os
import re

import pytest
from support.harness import ROOT, SHARED, run


def cases():
    for source in sorted((ROOT / "tests" / "unit").rglob("*_test.c")):
        text = source.read_text()
        marks = [pytest.mark.threaded] if "RUN_THREADED_TESTS" in text else []
        for name in re.findall(r"cmocka_unit_test\w*\(\s*(\w+)", text):
            yield pytest.param(source.stem, name, marks=marks, id=f"{source.stem}.{name}")


@pytest.mark.parametrize("suite, case", cases())
def test_unit(build, suite, case):
    environment = {**os.environ, "SHARED_FOLDER": str(SHARED)}
    result = run(build / "tests" / suite, case, env=environment, errors="replace")
    if "[  SKIPPED ]" in result.stdout:
        pytest.skip(f"{case}: " + "".join(re.findall(r"^needs .*", result.stdout, re.M)))
    assert f"[       OK ] {case}" in result.stdout
