"""The limits of docs/limits.md, each tried under a cap on memory and CPU time."""
import shutil
import struct
from pathlib import Path

import pytest
from support import perfdata
from support.harness import need, perf, run
from support.perfdata import Maker

pytestmark = pytest.mark.unsanitized
MIB = 2**20
TRACING_DATA, RAW = 66, 1 << 10
make = Maker()


@pytest.fixture
def capped(ringside):
    def command(*words, **options):
        return run(need("prlimit"), f"--data={256 * MIB}", "--cpu=10", ringside.path, *words,
                   **options)
    return command


def save(content, size=None):
    with open("perf.data", "wb") as file:
        file.write(content)
        file.truncate(size or len(content))


def test_the_largest_record_and_the_deepest_stack(capped):
    frames = (65528 - len(make.sample(1, chain=()))) // 8 - 1
    save(make.pipe(make.process() + make.sample(1, chain=(perfdata.USER, *[0x1100] * frames))))
    stack = capped("export", "--format", "folded").stdout.split(";")
    assert stack[1] == "[truncated]" and 7990 < len(stack) <= 8000


@pytest.mark.parametrize("count, status", [(65535, 0), (65536, 1)])
def test_events_in_a_file(capped, count, status):
    attrs = (make.record(perfdata.ATTR, make.attr(0) + make.words(n + 1)) for n in range(count))
    save(make.magic() + make.words(16) + b"".join(attrs) + make.sample(1))
    assert ("over 65535 events" in capped("script", status=status).stderr) == bool(status)


def test_a_feature_section(capped):
    content = bytearray(make.file(make.sample(1)))
    table = sum(struct.unpack_from("<QQ", content, 40))
    struct.pack_into("<Q", content, table + 8, 512 * MIB + 1)
    save(content, 600 * MIB)
    assert "cut short" in capped("info", "--strict", status=1).stderr


def test_tracing_data(capped):
    save(make.pipe(make.record(TRACING_DATA, make.pack("II", 512 * MIB, 0))), 600 * MIB)
    assert "impossible size" in capped("script", "--strict", status=1).stderr


@pytest.mark.parametrize("record_size", [8, 65528])
def test_unpacked_bytes_and_records(capped, record_size):
    plain = make.record(perfdata.ROUND, bytes(record_size - 8)) * (32 * MIB // record_size)
    frame = run(need("zstd"), "-c", input=plain, encoding=None).stdout
    save(make.pipe(make.sample(1) + make.record(perfdata.COMPRESSED, frame) * 500))
    assert "decompression bomb" in capped("report", "--stdio", status=1).stderr


def with_jit_code(name):
    Path("tmp").mkdir()
    Path("tmp/perf-7.map").write_text(f"1000 1000 {name}\n")
    anonymous = make.tracking(perfdata.MMAP, make.pack("II3Q8s", 7, 8, 0x1000, 4096, 0, b"//anon"))
    save(make.pipe(anonymous + make.sample(1, chain=(perfdata.USER, 0x1100))))
    return "export", "--format", "folded", "--symfs", "."


@pytest.mark.parametrize("length", [255 * 1024, 256 * 1024])
def test_a_line_of_a_map_file(capped, length):
    result = capped(*with_jit_code("x" * length))
    assert ("x" * length in result.stdout) != ("line of over" in result.stderr)
    assert ("line of over" in result.stderr) == (length == 256 * 1024)


def test_a_name_that_demangles_without_end(capped):
    # Each template argument list names the one before it twice.
    name = "_Z1f1AIiiE" + "".join(f"S_IS{n}_S{n}_E" for n in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert name in capped(*with_jit_code(name), "--full-names").stdout


def test_inlined_frames_at_one_address(capped, ringside):
    lines = ["volatile long n; static inline __attribute__((always_inline)) void f0(void)"
             "{ while (n < 20000000) n++; }"]
    lines += [f"static inline __attribute__((always_inline)) void f{n + 1}(void) {{ f{n}(); }}"
              for n in range(300)]
    Path("deep.c").write_text("\n".join([*lines, "int main(void) { f300(); }"]))
    run(need("gcc"), "-g", "-O1", "deep.c", "-o", "deep")
    ringside("record", "-e", "cpu-clock:u", "--", "./deep")
    stacks = [line.split()[0].split(";")
              for line in capped("export", "--format", "folded").stdout.splitlines()]
    assert {len(stack) - stack.index("main") for stack in stacks if stack[-1] == "f0"} == {256}


def test_a_compressed_section_of_a_binary(capped, program):
    target = Path(shutil.copy(program("names/inlined.c", "-gz"), "."))
    perf("record", "-o", "perf.data", "-e", "cpu-clock:u", "--", target.resolve(), "20")
    sections = run(need("readelf"), "-SW", target).stdout
    offset = int(sections.split(".debug_info")[1].split()[2], 16)
    with target.open("r+b") as file:
        file.seek(offset + 8)
        file.write(struct.pack("<Q", 2**30))
    assert "cannot decompress .debug_info" in capped("export", "--format", "folded").stderr


def traced(print_format, payload=perfdata.TRACEPOINT_PAYLOAD):
    """Saves a recording of one tracepoint sample."""
    text = perfdata.tracepoint_format(print_format).encode()
    data = (b"\x17\x08Dtracing0.6\0\0\x08" + make.pack("I", 4096) + b"header_page\0" + bytes(8)
            + b"header_event\0" + bytes(8) + make.pack("II5sIQ", 0, 1, b"made", 1, len(text))
            + text + bytes(16))
    data += bytes(-len(data) % 8)
    maker = Maker(fields=perfdata.USUAL | RAW)
    attr = make.pack("I", 2) + maker.attr(1)[4:]
    save(make.magic() + make.words(16) + make.record(perfdata.ATTR, attr + make.words(1))
         + make.record(TRACING_DATA, make.pack("II", len(data), 0)) + data
         + maker.sample(1, rest=make.pack("I", len(payload) + 4) + payload + bytes(4)))


@pytest.mark.parametrize("print_format, text", [
    ('"%s", __print_flags(REC->count, "|", { 1 << 1, "TWO" })', "TWO"),
    ('"%s", __print_hex(REC->comm, REC->count)', "6d 61"),
    *((harmful, "count=2") for harmful in [
        '"%s", __print_flags(REC->absent, "|", { 1, "A" })', '"%d", REC->count / 2 * 0',
        '"%s", __print_hex(REC->comm, 999999999)', '"%d", REC->comm[REC->address]', '"%n", 1',
        '"%999999999d", 1', '"%*d", 999999999, 1', '"%d", (', '"%d", 1 +',
        '"%lu", sizeof(int)', '"%d", !(u8)~1', '"%d", 2 * -(u8)(u16)!1', '"%d", -(u8 **)1',
        '"%s", __print_symbolic(REC->count, { 2, -1 })',
        '"%d", ' + "(" * 50000 + "1" + ")" * 50000, '"%d", ' + "1 + " * 50000 + "1"])
], ids=lambda value: value[:40])
def test_tracepoint_formats(capped, print_format, text):
    traced(print_format)
    assert text in capped("script", "-F", "trace").stdout


def test_a_name_after_the_brackets_of_a_fixed_field(capped):
    traced('"%d", REC->count')
    recording = Path("perf.data")
    recording.write_bytes(recording.read_bytes().replace(b"__data_loc", b"misspelled"))
    assert "[unreadable payload]" in capped("script", "-F", "trace").stdout


def test_a_locator_of_two_bytes(capped):
    """libtraceevent takes its length to be the rest of the payload, even if that is negative."""
    payload = perfdata.TRACEPOINT_PAYLOAD
    traced("unparsable(", payload[:32] + make.pack("H", 0x6000) + payload[34:])
    recording = Path("perf.data")
    whole = recording.read_bytes()
    recording.write_bytes(whole.replace(b"offset:32;\tsize:4", b"offset:32;\tsize:2"))
    assert "[unreadable payload]" in capped("script", "-F", "trace").stdout


def test_a_length_in_a_tracepoints_payload(capped):
    payload = perfdata.TRACEPOINT_PAYLOAD
    traced('"%s", __print_hex(REC->comm, REC->count)',
           payload[:4] + make.pack("i", 2**30) + payload[8:])
    assert "[unreadable payload]" in capped("script", "-F", "trace").stdout


@pytest.mark.parametrize("words, reason", [
    (["report", "-j", "257"], "256"),
    (["record", *["-e", "cpu-clock"] * 129, "true"], "too often"),
    (["record", "-C", "0-4000000000", "true"], "CPU"),
    (["record", "-m", "8G", "true"], "ring"),
], ids=lambda value: value[1] if isinstance(value, list) else "")
def test_options(capped, words, reason):
    save(make.pipe(make.sample(1)))
    result = capped(*words, status=None)
    assert result.returncode in (1, 2) and reason in result.stderr
