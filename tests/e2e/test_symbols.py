"""Symbols, lines and inlined frames of single binaries, against LLVM's and binutils' answers."""
import os
import random
import re
import shutil
import socket
from pathlib import Path

import pytest
from support.harness import PROGRAMS, need, needs_root, run

NAMES = PROGRAMS / "names"


@pytest.fixture
def symbolize(build):
    def call(binary, addresses, *flags, **options):
        return run(build / "bench/symbolize", *flags, binary, errors="replace",
                   input="".join(f"{address:#x}\n" for address in addresses), **options)
    return call


def section(binary, name):
    """Its address, offset and size."""
    listing = run(need("readelf"), "-SW", binary).stdout
    found = re.search(rf" {re.escape(name)} +\w+ +(\w+) (\w+) (\w+)", listing)
    return found and [int(field, 16) for field in found.groups()]


def code_addresses(binary, count=3000):
    start, _, size = section(binary, ".text")
    return random.Random(1).sample(range(start, start + size), min(count, size))


def function(binary, name):
    """The range of its addresses."""
    found = re.search(rf"^(\w+) (\w+) . {name}$", run(need("nm"), "-S", binary).stdout, re.M)
    return range(int(found[1], 16), int(found[1], 16) + int(found[2], 16))


def stacks(text):
    """Each address's inlined functions and places. Symbols have their own tests."""
    result = []
    for block in text.strip().split("\n\n"):
        lines = block.split("\n")
        places = ["" if place.endswith(":0:0") else "/".join(Path(place).parts[-2:])
                  for place in lines[1::2]]
        result.append((lines[:-2:2], places))
    return result


def assert_like_llvm(symbolize, binary, reference=None, **options):
    addresses = code_addresses(reference or binary)
    theirs = stacks(run(need("llvm-symbolizer-22"), "--no-demangle", "--obj", reference or binary,
                        input="".join(f"{address:#x}\n" for address in addresses)).stdout)
    assert sum(bool(inlined) for inlined, _ in theirs) > len(addresses) / 25
    ours = symbolize(binary, addresses, **options)
    assert ours.stderr == ""
    assert list(zip(addresses, stacks(ours.stdout))) == list(zip(addresses, theirs))


def compile_templates(compiler, *flags):
    """Two units, in the current folder, where their .dwo files stay too."""
    for unit, define in ("one.o", "-DFIRST_UNIT"), ("two.o", "-DSECOND_UNIT"):
        run(need(compiler), "-std=gnu++23", "-O1", "-g", *flags, define, "-c",
            NAMES / "templates.cc", "-o", unit)
    run(compiler, *flags, "one.o", "two.o", "-o", "templates")
    return Path("templates").resolve()


def split_off_debug(binary, name):
    run(need("objcopy"), "--only-keep-debug", binary, f"{name}.debug")
    run("objcopy", "--strip-all", f"--add-gnu-debuglink={name}.debug", binary, name)
    return Path(name).resolve()


def build_id(binary):
    return re.search(r"Build ID: (\w+)", run("readelf", "-n", binary).stdout)[1]


def symbols(symbolize, binary, addresses, **options):
    lines = symbolize(binary, addresses, "--symbols", **options).stdout.splitlines()
    return [(name, int(start, 16), int(size)) for name, start, size in map(str.split, lines)]


@pytest.mark.parametrize("compiler, flags", [
    ("gcc", "-gdwarf-2"), ("gcc", "-gdwarf-4"), ("gcc", "-gdwarf-5"), ("gcc", "-gdwarf64"),
    ("gcc", "-gz=zlib"), ("gcc", "-gz=zlib-gnu"), ("gcc", "-no-pie"), ("gcc", "-flto"),
    ("gcc", "-fuse-ld=lld"), ("gcc", "-fuse-ld=mold"), ("clang-22", "-gdwarf-4"),
    ("clang-22", "-gdwarf-5"), ("gcc", "-m32 -nostdlib -shared -fPIC -ffreestanding"),
    ("aarch64-linux-gnu-gcc", "-mbig-endian -nostdlib -shared -fPIC"),
])
def test_lines_and_inlines_of_c(symbolize, program, compiler, flags):
    if "-nostdlib" in flags:
        Path("bare.c").write_text("static inline int in(int x) { return x * x / (x + 3); }\n"
                                  "int out(int x) { return in(x) + in(x ^ 5); }\n")
        run(need(compiler), "-O2", "-g", *flags.split(), "bare.c", "-o", "bare")
        assert_like_llvm(symbolize, "bare")
    else:
        binary, reference = program("names/inlined.c", flags, compiler=compiler), None
        if flags == "-gz=zlib-gnu":  # LLVM no longer reads this form, nor does every GCC write it.
            run("objcopy", "--decompress-debug-sections", binary, "plain")
            binary, reference = "old-form", "plain"
            run("objcopy", "--compress-debug-sections=zlib-gnu", reference, binary)
        assert_like_llvm(symbolize, binary, reference)


def test_zstd_sections(symbolize, program):
    plain = program("names/inlined.c")
    run(need("objcopy"), "--compress-debug-sections=zstd", plain, "packed")
    assert_like_llvm(symbolize, "packed", plain)


@pytest.mark.parametrize("linker", ["bfd", "lld", "mold"])
def test_code_that_the_linker_dropped_claims_no_address(symbolize, program, linker):
    binary = program("names/inlined.c", "-ffunction-sections", "-Wl,--gc-sections",
                     f"-fuse-ld={linker}")
    assert stacks(symbolize(binary, function(binary, "_start")).stdout)[0] == ([], [""])
    hot = stacks(symbolize(binary, function(binary, "hot")).stdout)
    assert {tuple(inlined) for inlined, _ in hot} == {(), ("innermost", "middle")}


@pytest.mark.parametrize("compiler, version", [("g++", 4), ("g++", 5), ("clang++-22", 4),
                                               ("clang++-22", 5)])
def test_split_dwarf_beside_the_binary_and_in_a_package(symbolize, compiler, version):
    whole = compile_templates(compiler, f"-gdwarf-{version}").rename("whole")
    assert_like_llvm(symbolize, whole)
    split = compile_templates(compiler, f"-gdwarf-{version}", "-gsplit-dwarf")
    assert_like_llvm(symbolize, split, whole)
    if (compiler, version) != ("g++", 5):  # No packer of Debian 12 takes these.
        run(need("llvm-dwp-22"), "one.dwo", "two.dwo", "-o", "templates.dwp")
        os.remove("one.dwo")
        os.remove("two.dwo")
        assert_like_llvm(symbolize, split, whole)


def test_a_stale_dwo_file_is_not_used(symbolize):
    flags = ["-O2", "-g", "-gsplit-dwarf", NAMES / "inlined.c", "-o", "inlined"]
    run("gcc", *flags)
    os.rename("inlined", "old")
    run("gcc", "-DHOT=renamed", *flags)
    found = stacks(symbolize("old", function("old", "hot")).stdout)
    assert all(not inlined and places[0] for inlined, places in found)


def test_dwz(symbolize):
    whole = compile_templates("g++")
    for name in "first", "second":
        shutil.copy(whole, name)
    run(need("dwz"), "-m", "shared.debug", "first", "second")
    assert section("first", ".gnu_debugaltlink")
    assert_like_llvm(symbolize, "first", whole)


@pytest.mark.parametrize("mangling", ["legacy", "v0"])
def test_lines_and_inlines_of_rust(symbolize, mangling):
    flags = ["-Csymbol-mangling-version=v0"] if mangling == "v0" else []
    run(need("rustc"), "-O", "-g", *flags, NAMES / "generic.rs")
    assert_like_llvm(symbolize, "generic")


@pytest.mark.threaded
def test_the_distributions_libc(symbolize):
    libc = Path(run("gcc", "-print-file-name=libc.so.6").stdout.strip()).resolve()
    identity = build_id(libc)
    if not Path(f"/usr/lib/debug/.build-id/{identity[:2]}/{identity[2:]}.debug").exists():
        pytest.skip("libc6-dbg is not installed")
    assert_like_llvm(symbolize, libc)


@pytest.mark.parametrize("identity", ["sha1", "none"])
def test_a_debug_link_leads_only_to_the_right_file(symbolize, program, identity):
    whole = program("names/inlined.c", f"-Wl,--build-id={identity}")
    stripped = split_off_debug(whole, "stripped")
    hot = function(whole, "hot")
    assert_like_llvm(symbolize, stripped, whole)
    assert symbols(symbolize, stripped, hot[:1]) == [("hot", hot.start, len(hot))]
    other = program("names/inlined.c", f"-Wl,--build-id={identity}", "-DHOT=other")
    run("objcopy", "--only-keep-debug", other, "stripped.debug")
    assert symbols(symbolize, stripped, hot[:1]) == [("??", hot.start, len(hot))]


def test_mini_debug_info(symbolize, program):
    whole = program("names/inlined.c", "-rdynamic")
    run(need("objcopy"), "--only-keep-debug", whole, "mini")
    run("objcopy", "-S", "--keep-symbol=hot", "mini")
    run(need("xz"), "mini")
    run("objcopy", "--strip-all", "--add-section", ".gnu_debugdata=mini.xz", whole, "stripped")
    found = symbols(symbolize, "stripped", [function(whole, name)[1] for name in ("hot", "main")])
    assert [name for name, _, _ in found] == ["hot", "main"]


@pytest.mark.parametrize("flags", ["-fuse-ld=bfd", "-fuse-ld=lld", "-fuse-ld=mold", "-static",
                                   "-fno-asynchronous-unwind-tables"])
def test_a_nameless_function_has_bounds_and_not_its_neighbours_name(symbolize, program, flags):
    whole = program("names/inlined.c", flags)
    hot = function(whole, "hot")
    assert set(symbols(symbolize, whole, hot)) == {("hot", hot.start, len(hot))}
    run(need("objcopy"), "--strip-symbol=hot", whole, "partial")
    assert set(symbols(symbolize, "partial", hot)) == {("??", hot.start, len(hot))}


@pytest.mark.parametrize("prefix, flags", [
    ("", "-fuse-ld=bfd"), ("", "-fuse-ld=lld"), ("", "-fuse-ld=mold"), ("", "-Wl,-z,now"),
    ("", "-fcf-protection -Wl,-z,ibtplt"), ("", "-no-pie"), ("aarch64-linux-gnu-", "-pie"),
    ("aarch64-linux-gnu-", "-no-pie -mbranch-protection=bti -Wl,-z,force-bti"),
])
def test_calls_lead_to_named_stubs(symbolize, program, prefix, flags):
    binary = program("names/inlined.c", *flags.split(), compiler=f"{prefix}gcc")
    listing = run(need(f"{prefix}objdump"), "-d", binary).stdout
    calls = re.findall(r"\t(?:call|bl|jmp|b)\s+(\w+) <(\w+)[@$]plt(?:got)?>", listing)
    assert {"clock", "strtol", "unlink"} <= {name for _, name in calls}
    for into in 0, 4:
        found = symbols(symbolize, binary, [int(address, 16) + into for address, _ in calls])
        assert [name for name, _, _ in found] == [f"{name}@plt" for _, name in calls]


def test_damaged_binaries_give_no_crash(symbolize, program):
    whole = program("names/inlined.c", "-gdwarf-5", compiler="clang-22")
    original = whole.read_bytes()
    addresses = code_addresses(whole, 50) + [section(whole, ".plt")[0] + 16]
    debug_start = section(whole, ".debug_info")[1]
    chance = random.Random(2)
    outcomes = set()
    for attempt in range(60):
        damaged = bytearray(original)
        for _ in range(30):
            at = chance.randrange(debug_start if attempt % 2 else 0, len(damaged))
            damaged[at] = chance.choice([0, 0xff, chance.randrange(256)])
        Path("damaged").write_bytes(damaged[:len(damaged) // 2] if attempt == 0 else damaged)
        outcomes.add(symbolize("damaged", addresses, status=None).returncode)
    assert outcomes == {0, 1}


def client_environment(port):
    plain = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    return {**plain, "DEBUGINFOD_URLS": f"http://127.0.0.1:{port}",
            "DEBUGINFOD_CACHE_PATH": str(Path("downloads").resolve())}


def test_a_silent_debuginfod_server_is_given_up_on(symbolize, program):
    run(need("strip"), program("names/inlined.c"), "-o", "stripped")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        # elfutils reads a fraction as no limit, so only ringside's own can end the wait.
        environment = {**client_environment(silent.getsockname()[1]), "DEBUGINFOD_TIMEOUT": "0.5"}
        result = symbolize("stripped", code_addresses("stripped", 1), env=environment, timeout=20)
    assert "going on without debuginfod: Connection timed out" in result.stderr


# elfutils' server listens on every address, so it gets a network of its own, with only loopback.
SERVE_AND_ASK = """
ip link set lo up
DEBUGINFOD_URLS= debuginfod -p 8002 -d :memory: -F served >server.log 2>&1 </dev/null &
trap "kill $!" EXIT
for attempt in $(seq 300); do
    DEBUGINFOD_CACHE_PATH=probe$attempt debuginfod-find debuginfo "$1" >probe.log 2>&1 && break
    sleep 0.1
done
shift
"$@"
"""


@needs_root
def test_debuginfod_only_when_asked_for(symbolize, program, build):
    for tool in "debuginfod", "debuginfod-find", "ip":
        need(tool)
    whole = program("names/inlined.c")
    os.mkdir("served")
    run(need("objcopy"), "--only-keep-debug", whole, "served/inlined.debug")
    run("strip", whole, "-o", "stripped")
    hot = function(whole, "hot")
    served = run(need("unshare"), "--net", "sh", "-ec", SERVE_AND_ASK, "sh", build_id(whole),
                 build / "bench/symbolize", "stripped", env=client_environment(8002),
                 input="".join(f"{address:#x}\n" for address in hot))
    assert served.stdout == symbolize(whole, hot).stdout
    unset = {**client_environment(8002), "DEBUGINFOD_URLS": ""}
    assert symbols(symbolize, "stripped", hot[:1], env=unset)[0][0] == "??"
