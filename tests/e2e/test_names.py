"""The names in recordings: after rebuilds, in containers, in the kernel and in JIT code."""
import os
import re
import shutil
from pathlib import Path

import pytest
from support.harness import PROGRAMS, need, needs_root, perf, run, share

NAMES = PROGRAMS / "names"
USER_TIME = ["-e", "cpu-clock:u"]


def share_of(stacks, pattern):
    """The part of the time with a frame that matches."""
    return share(stacks, lambda stack: any(re.search(pattern, frame) for frame in stack[1:]))


def leaves(stacks):
    """The functions that have a twentieth of the time or more."""
    names = {stack[-1] for stack in stacks}
    return {name for name in names if share(stacks, lambda stack: stack[-1] == name) >= 0.05}


@pytest.fixture
def map_files():
    """A list of paths in /tmp, which are removed when the test ends."""
    paths = []
    yield paths
    for path in paths:
        Path(path).unlink(missing_ok=True)


@pytest.mark.threaded
def test_inlined_frames_are_shown_unless_declined(ringside, program):
    ringside("record", *USER_TIME, "--", program("names/inlined.c"))
    chain = r"main;hot;middle[^;]*;innermost[^;]*$"
    assert share(ringside.folded(), lambda stack: re.search(chain, ";".join(stack))) > 0.5
    assert leaves(ringside.folded("perf.data", "--no-inline")) == {"hot"}


def test_aliases_are_chosen_as_perf_chooses(ringside, program):
    perf("record", *USER_TIME, "-o", "perf.data", "-F", "1999", program("names/aliases.c"))
    theirs = set(perf("script", "-F", "ip,sym").stdout.split())
    assert leaves(ringside.folded()) == {"global", "strong", "plain", "the_longer_name"} <= theirs


@pytest.mark.parametrize("mangling", ["legacy", "v0"])
def test_rust_names(ringside, mangling):
    flags = ["-Csymbol-mangling-version=v0"] if mangling == "v0" else []
    run(need("rustc"), "-O", *flags, NAMES / "generic.rs")
    ringside("record", *USER_TIME, "--", "./generic")
    assert share_of(ringside.folded(), r"^<?generic::Mixer<(T|u64)>>?::mix$") > 0.8


@pytest.mark.parametrize("identity", ["sha1", "none"])
def test_a_rebuild_changes_no_name(ringside, program, identity):
    flag = f"-Wl,--build-id={identity}"
    shutil.copy(program("names/inlined.c", flag), "changing")
    ringside("record", *USER_TIME, "-o", "ours.data", "--", "./changing")
    perf("record", *USER_TIME, "-o", "perfs.data", "./changing")
    assert leaves(ringside.folded("perfs.data", "--no-inline")) == {"hot"}
    kept = Path("root", *Path.cwd().parts[1:])
    kept.mkdir(parents=True)
    shutil.copy("changing", kept)
    shutil.copy(program("names/inlined.c", flag, "-DHOT=new"), "changing")

    assert leaves(ringside.folded("ours.data")) == {"hot"}
    assert share_of(ringside.folded("perfs.data"), r"^changing\+0x") > 0.8
    warnings = ringside("export", "-i", "perfs.data", "--format", "folded").stderr
    assert "the file that ran" in warnings
    assert leaves(ringside.folded("perfs.data", "--no-inline", "--symfs", "root")) == {"hot"}


def test_perfs_build_id_cache(ringside, program, monkeypatch):
    monkeypatch.setenv("PERF_BUILDID_DIR", str(Path("cache").resolve()))
    shutil.copy(program("names/inlined.c"), "gone")
    perf("record", *USER_TIME, "-o", "perf.data", "./gone")
    perf("--buildid-dir", os.environ["PERF_BUILDID_DIR"], "buildid-cache", "--add", "gone")
    os.remove("gone")
    assert leaves(ringside.folded("perf.data", "--no-inline")) == {"hot"}


def test_a_program_that_deletes_itself(ringside, program):
    shutil.copy(program("names/inlined.c"), "gone")
    ringside("record", *USER_TIME, "--", "./gone", "300", "gone")
    assert leaves(ringside.folded()) == {"hot"}


@needs_root
def test_the_kernels_names_are_perfs(ringside):
    perf("record", "-e", "cpu-clock:k", "-o", "perf.data", "-F", "1999", "dd", "if=/dev/urandom",
         "of=/dev/null", "bs=512", "count=50000")
    theirs = set(perf("script", "-F", "ip,sym").stdout.split()[1::2])
    assert len(theirs) > 3
    assert {stack[-1] for stack in ringside.folded("perf.data", "--no-inline")} == theirs


def container(*command):
    """The command, with a pid namespace and an empty /tmp of its own, where its program is."""
    script = ('exec 3<"$1"; shift; mount -t tmpfs none /tmp; cd /tmp; cat <&3 >inside; '
              'chmod +x inside; ./inside "$@"')
    return [need("unshare"), "--mount", "--pid", "--fork", "sh", "-ec", script, "sh", *command]


@needs_root
def test_a_container_that_is_gone(ringside, program):
    ringside("record", *USER_TIME, "--", *container(program("names/inlined.c"), "300"))
    assert share(ringside.folded(), lambda stack: stack[-2:] == ("main", "hot")) > 0.8


def record_in_mode(ringside, mode, *command):
    """Gives the recording's path."""
    if mode == "flight":
        ringside("flight", *USER_TIME, "--on-exit", "-o", "snapshots", "--", *command)
        return next(Path("snapshots").glob("*.data"))
    if "-" in mode.split():
        with open("perf.data", "wb") as stream:
            ringside("record", *USER_TIME, *mode.split(), "--", *command, stdout=stream)
    else:
        ringside("record", *USER_TIME, *mode.split(), "--", *command)
    return Path("perf.data")


@pytest.mark.threaded
@pytest.mark.parametrize("mode", ["-z", "-o -", "-z -o -", "--threads", "--keep-stack-bytes",
                                  "--call-graph fp", "--wall", "flight"])
@pytest.mark.parametrize("fate", ["rebuilt", pytest.param("contained", marks=needs_root)])
def test_names_outlast_the_binary_in_every_mode(ringside, program, mode, fate):
    shutil.copy(program("names/inlined.c"), "changing")
    command = container("./changing") if fate == "contained" else ["./changing"]
    path = record_in_mode(ringside, mode, *command, "150")
    shutil.copy(program("names/inlined.c", "-DHOT=new"), "changing")
    stacks = ringside.folded(path)
    assert share_of(stacks, "^hot$") > 0.1 and share_of(stacks, r"^new$|^(changing|inside)\+") == 0
    if "-o" in mode:
        with path.open("rb") as stream:
            piped = run("sh", "-c", 'cat | "$0" report -i - --stdio', ringside.path, stdin=stream)
        assert re.search(r"\bhot\b", piped.stdout)


@needs_root
@pytest.mark.parametrize("kind", ["map", "dump"])
def test_jit_code_in_a_container(ringside, program, kind):
    ringside("record", *USER_TIME, "--", *container(program("names/jit.c"), kind))
    assert leaves(ringside.folded()) == {"first", "second"}


@pytest.mark.threaded
@pytest.mark.parametrize("kind", ["map", "dump"])
def test_reused_addresses_are_told_apart_by_time(ringside, program, kind):
    os.remove(ringside("record", *USER_TIME, "--", program("names/jit.c"), kind).stdout.strip())
    stacks = ringside.folded()
    assert 0.3 < share_of(stacks, "^first$") < 0.7 and 0.3 < share_of(stacks, "^second$") < 0.7


@pytest.mark.parametrize("mode", ["", "flight"])
def test_a_forked_child_has_its_parents_code_and_then_its_own(ringside, program, map_files, mode):
    path = record_in_mode(ringside, mode, program("names/forking_jit.c"))
    map_files.extend(Path("maps").read_text().split())
    child = {stack: weight for stack, weight in ringside.folded(path).items()
             if stack[0] == "child"}
    assert leaves(child) == {"before_the_fork", "the_childs"}


def test_a_jitdump_in_perfs_recording(ringside, program):
    perf("record", *USER_TIME, "-o", "perf.data", "-k", "mono", program("names/jit.c"), "dump")
    assert leaves(ringside.folded()) == {"first", "second"}


@needs_root
def test_another_users_map_file_is_not_trusted(ringside, program, map_files):
    result = ringside("record", *USER_TIME, "--", program("names/jit.c"), "map", "65534")
    map_files.append(result.stdout.strip())
    assert "belongs to another user" in result.stderr
    assert share_of(ringside.folded(), "first|second") == 0


@pytest.mark.parametrize("flag", ["--perf-prof", "--perf-basic-prof"])
def test_node(ringside, map_files, flag):
    script = """function churn(x) { for (let i = 0; i < 1e5; i++) x = x * 31 + i | 0; return x }
                let x = 0; for (let i = 0; i < 2500; i++) x = churn(x); console.log(process.pid)"""
    result = ringside("record", *USER_TIME, "--", need("node"), flag, "--no-turbo-inlining", "-e",
                      script)
    map_files.append(f"/tmp/perf-{result.stdout.strip()}.map")
    assert share_of(ringside.folded(), r"\*'?churn") > 0.3


def java(ringside, map_files, *flags):
    """Records Nest.java, and gives the account and each stack's part from main to inner."""
    run(need("javac"), "-d", ".", PROGRAMS / "stacks" / "Nest.java")
    result = ringside("record", *USER_TIME, "--", need("java"), "-XX:+UnlockDiagnosticVMOptions",
                      "-XX:-Inline", *flags, "Nest")
    map_files.append(f"/tmp/perf-{result.stdout.split()[0]}.map")
    return result.stderr, {stack: weight for stack, weight in ringside.folded().items()
                           if "Nest.inner" in stack[-1]}


def is_whole_in_java(stack):
    names = [re.sub(r".*Nest\.|\(.*", "", frame) for frame in stack[-5:]]
    return names[0] == "StubRoutines " and all(
        name in (method, "Interpreter")
        for name, method in zip(names[1:], ("main", "outer", "middle", "inner")))


def test_java(ringside, map_files):
    account, stacks = java(ringside, map_files, "-XX:+DumpPerfMapAtExit",
                           "-XX:+PreserveFramePointer")
    assert share(stacks, is_whole_in_java) > 0.95 and "run java with" not in account


@pytest.mark.parametrize("flags", [(), ("-XX:TieredStopAtLevel=1",)])
def test_java_without_frame_pointers_skips_no_method_unmarked(ringside, map_files, flags):
    _, stacks = java(ringside, map_files, "-XX:+DumpPerfMapAtExit", *flags)
    assert stacks and all(is_whole_in_java(stack) or "[truncated]" in stack for stack in stacks)


def test_java_without_its_flags_is_told_them(ringside, map_files):
    account, _ = java(ringside, map_files)
    assert "-XX:+DumpPerfMapAtExit -XX:+PreserveFramePointer" in account


@pytest.fixture
def python():
    found = [shutil.which(f"python3.{minor}") for minor in range(12, 20)]
    usable = [path for path in found if path and not run(path, "-V", status=None).returncode]
    return usable[0] if usable else pytest.skip("python3.12 or later is not installed")


PYTHON_SCRIPT = """import os
def churn(item):
    for i in range(2500000): pass
    return item
def arrange(): sorted([1, 2], key=churn)
arrange(); print(os.getpid())"""


def test_python(ringside, map_files, python):
    result = ringside("record", *USER_TIME, "--", python, "-X", "perf", "-c", PYTHON_SCRIPT)
    map_files.append(f"/tmp/perf-{result.stdout.strip()}.map")
    inside = {stack: weight for stack, weight in ringside.folded().items()
              if "py::churn:<string>" in stack}
    whole = r";_start;.*;py::<module>:.*;py::arrange:.*;builtin_sorted;.*;py::churn:"
    assert share(inside, lambda stack: re.search(whole, ";".join(stack))) == 1
    assert "-X perf" not in result.stderr


def test_python_without_its_flag_is_told_it(ringside, python):
    assert "-X perf" in ringside("record", *USER_TIME, "--", python, "-c", PYTHON_SCRIPT).stderr
