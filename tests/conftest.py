"""Runs each test against every build named in --builds, and ends with one plain count."""
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from support.harness import ROOT, Compiler, Ringside


def pytest_addoption(parser):
    parser.addoption("--builds", default="build", help="build folders, separated by commas")


def pytest_generate_tests(metafunc):
    if "build" not in metafunc.fixturenames:
        return
    builds = metafunc.config.getoption("builds").split(",")
    if not metafunc.definition.get_closest_marker("threaded"):
        builds = [name for name in builds if not name.endswith("tsan")]
    if metafunc.definition.get_closest_marker("unsanitized"):
        builds = [name for name in builds if not name.endswith("san")]
    metafunc.parametrize("build", [ROOT / name for name in builds], ids=builds, scope="session")


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """Keeps tests off the network and out of the user's caches; makes sanitizer reports fatal."""
    os.environ.pop("DEBUGINFOD_URLS", None)
    os.environ["PERF_BUILDID_DIR"] = str(tmp_path_factory.mktemp("build-id-cache"))
    os.environ["ASAN_OPTIONS"] = "exitcode=99:allocator_may_return_null=1"
    os.environ["UBSAN_OPTIONS"] = "exitcode=99:halt_on_error=1:print_stacktrace=1"
    os.environ["TSAN_OPTIONS"] = "exitcode=99:halt_on_error=1"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def ringside(build):
    return Ringside(build)


@pytest.fixture(scope="session")
def program():
    """Builds a source from tests/programs, where any user can run it, and returns its path."""
    folder = Path(tempfile.mkdtemp(prefix="ringside-programs-"))
    folder.chmod(0o755)
    yield Compiler(folder)
    shutil.rmtree(folder)


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter:
        def count(*outcomes):
            return sum(len(reporter.stats.get(outcome, [])) for outcome in outcomes)
        print(f"{count('passed')} passed, {count('failed', 'error')} failed, "
              f"{count('skipped')} skipped")
