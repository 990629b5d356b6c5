"""One guest of each architecture serves all tests; what a test changes in it is put back."""
import shutil

import pytest
from support.guest import CACHE, Guest
from support.harness import ROOT, Compiler, run

RESET = """
rm -rf /tmp/work/*
echo 2 >/proc/sys/kernel/perf_event_paranoid
echo 516 >/proc/sys/kernel/perf_event_mlock_kb
echo 0 >/proc/sys/kernel/kptr_restrict
for online in /sys/devices/system/cpu/cpu*/online; do echo 1 >$online; done
"""


def boot(architecture, factory, root, build, compiler):
    folder = factory.mktemp(architecture)
    programs = folder / "programs"
    programs.mkdir()
    programs.chmod(0o755)
    guest = Guest(architecture, folder, root, ROOT / build, programs)
    build_program = Compiler(folder)

    def add_program(source, *flags):
        """Builds a source from tests/programs for this guest, and returns its name there."""
        built = build_program(source, *flags, compiler=compiler)
        name = f"{built.name}{built.parent.name}"
        if not (programs / name).exists():
            shutil.copy(built, programs / name)
        return name

    guest.program = add_program
    try:
        assert guest.answer() == "ready"
        yield guest
    finally:
        guest.stop()


@pytest.fixture(scope="session")
def amd64_machine(tmp_path_factory):
    yield from boot("amd64", tmp_path_factory, "/", "build", "gcc")


@pytest.fixture(scope="session")
def arm64_guest(tmp_path_factory):
    """Two CPUs, with the cross-built command and busybox."""
    run(ROOT / "tools/cross-build", ROOT / "build-arm64", timeout=1800)
    yield from boot("arm64", tmp_path_factory, CACHE / "root-arm64", "build-arm64",
                    "aarch64-linux-gnu-gcc")


@pytest.fixture
def guest(amd64_machine):
    """Eight CPUs, with the host's programs, perf among them."""
    amd64_machine(RESET)
    return amd64_machine
