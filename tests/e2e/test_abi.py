"""The ABI check, given the descriptions of made-up earlier releases."""
import shutil
import subprocess
from xml.etree.ElementTree import parse

import pytest
from support.harness import ROOT

OFFSET = "layout-offset-in-bits"


def reordered(struct):
    second, third = struct[1].get(OFFSET), struct[2].get(OFFSET)
    struct[1].set(OFFSET, third)
    struct[2].set(OFFSET, second)


def shorter(struct):
    struct.set("size-in-bits", struct[-1].get(OFFSET))
    struct.remove(struct[-1])


def with_more_reserved(struct):
    struct[-1].set(OFFSET, struct[-2].get(OFFSET))
    struct.remove(struct[-2])


@pytest.mark.skipif(not shutil.which("abidiff"), reason="needs abigail-tools")
@pytest.mark.parametrize("name, earlier, compatible", [
    ("rs_pack_opts", shorter, True), ("rs_pack_opts", reordered, False),
    ("rs_sample", with_more_reserved, True), ("rs_sample", reordered, False),
    ("rs_listener", shorter, False)])
def test_only_growth_passes(name, earlier, compatible):
    interface = parse(ROOT / "abi/libringside.xml")
    for struct in interface.iter("class-decl"):
        if struct.get("name") == name and len(struct):
            earlier(struct)
    interface.write("earlier.xml")
    check = subprocess.run([ROOT / "tools/abi", "check", "earlier.xml"], capture_output=True,
                           text=True, check=False)
    assert (check.returncode == 0) == compatible, check.stdout + check.stderr
    assert compatible or name in check.stdout
