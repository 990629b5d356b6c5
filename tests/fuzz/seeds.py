"""Makes the fuzzers' seeds, and the files that they refer to: seeds.py RINGSIDE FOLDER."""
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from support import perfdata as made
from support.harness import PROGRAMS

EVENTS = ["cycles:ppu", "{cpu-clock,task-clock}:S", "L1-dcache-load-misses", "r1a8:k", "0,2-3",
          "cpu/event=0x3c,umask=1,name='a,b',period=1000/u", "cpu/named,inv/", "sched:sched_sw*",
          "mem:0x1000/8:rw", "./gcc:main+4%return", "./gcc:0x10", "g{faults,cs/overwrite/}",
          "cpu-clock/freq=99,call-graph=dwarf,stack-size=512,no-inherit,time=0/"]
TEXTS = {
    "event_text": EVENTS,
    "chains": [b"key one \0\1\3\x80\1\x10\1key two \0key 3   \1\0\1\x20"],
    "control": ["snapshot a reason", "enable\ndisable\r\nping\0stop\nsnapshot"],
    "perf_map": ["1000 20 first\n0x1010 0x40 JS:*second a.js:1\r\n1000 8 third"],
    "kallsyms": ["ffffffff81000000 T _text\nffffffff81000100 t a\nffffffff81000100 W b\n"
                 "ffffffff81000400 t c\t[ext4]\nffffffff81000800 D data\nffffffff81000900 T end"],
}
PRINT_FORMATS = [
    '"%s %-8d %08lx", REC->comm, REC->count, ((unsigned long)(REC->address))',
    '"%.*s %pS %c", REC->count, __get_str(name), (void *)REC->address, REC->count ? \'a\' : \'b\'',
    '"%s", REC->count & ((1 << 3) - 1) ? __print_flags(REC->count, "|", { 1 << 1, "A" }) : "-"',
    '"%s %u", __print_symbolic(-REC->count, { -2, "A" }, { (u8)~1, "B" }, { }), REC->comm[1] / 2',
    '"%s %s", __print_hex(REC->comm, REC->count), __print_array(__get_dynamic_array(name), 2, 4)',
    '"%pI4 %pI6c %pM %pU %pISpc", REC->comm, REC->comm, REC->comm, REC->comm, REC->comm',
    '"%*pbl %s %lu", 8, __get_bitmask(name), __get_cpumask(name), sizeof(int) * !REC->count']
PMU = {"type": "4", "format/event": "config:0-7,32-35", "format/umask": "config:8-15",
       "format/inv": "config:23", "events/named": "event=0x3c,umask=0x1"}
BUILDS = {"gcc": ["gcc", "-gdwarf-5", "-Wl,--build-id"],
          "old": ["gcc", "-gdwarf-4", "-gz", "-no-pie"],
          "clang": ["clang-22", "-gdwarf-5", "-fno-asynchronous-unwind-tables"],
          "split": ["gcc", "-gdwarf-5", "-gsplit-dwarf"]}
CLOCK = ["-e", "cpu-clock:u", "-c", "4000000"]
RECORDINGS = [CLOCK, [*CLOCK, "-z"], [*CLOCK, "-d", "--switch-events"],
              ["-e", "{cpu-clock,task-clock}:Su", "-c", "4000000"],
              ["-e", "syscalls:sys_enter_openat,sched:sched_process_exec"]]


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def programs():
    for name, command in BUILDS.items():
        subprocess.run([*command, "-O2", "-w", "-Wl,--gc-sections,-z,noseparate-code,-z,norelro",
                        "-ffunction-sections", PROGRAMS / "stacks/signal.c" if name == "old"
                        else PROGRAMS / "shares.c" if name == "clang" else "inlined.c", "-o", name,
                        "-pthread", "-D_GNU_SOURCE"], check=True)
        yield Path(name).read_bytes()


def recordings(ringside):
    """Those that this machine and user cannot make are left out."""
    commands = [[ringside, "record", *flags] for flags in RECORDINGS]
    if shutil.which("perf"):
        perf = [shutil.which("perf"), "record", "--no-bpf-event", "--no-buildid-cache", *CLOCK]
        commands += [[*perf, "-g"], [*perf, "-z", "--call-graph", "dwarf,256"],
                     [*perf, "--call-graph", "dwarf,512"]]
    for command in commands:
        for output in ("seed.data", "-"):
            result = subprocess.run([*command, "-o", output, "--", "./gcc", "20"], env={},
                                    capture_output=True, check=False)
            if result.returncode == 0:
                yield result.stdout or Path(output).read_bytes()
        if subprocess.run([ringside, "pack", "-qi", "seed.data"], check=False).returncode == 0:
            yield Path("seed.data").read_bytes()


def made_up():
    for order in "<>":
        maker = made.Maker(order)
        yield maker.file(maker.process() + maker.sample(1) + maker.record(made.ROUND)
                         + maker.tracking(made.LOST, maker.words(1, 5)) + maker.sample(2, event=2))
        maker = made.Maker(order, fields=made.USUAL | made.BRANCH_STACK)
        yield maker.pipe(maker.process() + maker.sample(1, rest=maker.words(1, 0x1100, 0x1200, 1)))
        maker = made.Maker(order, flags=[made.DEFER_CALLCHAIN])
        yield maker.pipe(maker.sample(1, chain=(made.KERNEL, 2**63, made.USER_DEFERRED, 9))
                         + maker.tracking(made.DEFERRED, maker.words(9, 2, made.USER, 0x1100), 2))


def jitdumps():
    for order in "<>":
        load = struct.pack(order + "IIQII4Q8s", 0, 64, 1, 7, 7, 0, 0x1000, 16, 1, b"first")
        move = struct.pack(order + "IIQII5Q", 1, 64, 2, 7, 7, 0, 0x1000, 0x2000, 16, 1)
        yield struct.pack(order + "6I2Q", 0x4a695444, 1, 40, 62, 0, 7, 0, 0) + load + move


def tracepoints():
    for text in PRINT_FORMATS:
        yield made.tracepoint_format(text).encode() + b"\0" + made.TRACEPOINT_PAYLOAD


def private_sections(files):
    for content in files:
        start = content.rfind(b"RINGSIDE" + struct.pack("<Q", 1))
        end = start + 16
        while content[end:end + 8] in [struct.pack("<Q", tag) for tag in range(1, 6)]:
            size, = struct.unpack_from("<Q", content, end + 8)
            end += 16 + size + -size % 8
        if start > 0:
            yield content[start:end]


def main(ringside, folder):
    (folder / "scratch").mkdir(parents=True, exist_ok=True)
    os.chdir(folder / "scratch")
    shutil.copy(PROGRAMS / "names/inlined.c", ".")
    for name, text in PMU.items():
        save(Path("pmus/cpu", name), text + "\n")
    seeds = {**TEXTS, "elf": list(programs()), "jitdump": jitdumps(), "tracepoint": tracepoints(),
             # An expression like a PLT's, and one that reads the stack.
             "cfi_expression": [bytes(byte for op in ops for byte in (*op, 0, 0)[:3]) for ops in (
                 [(0x77, 8), (0x80,), (0x3f,), (0x1a,), (0x3b,), (0x2a,), (0x24,), (0x22,)],
                 [(0x9c,), (0x23, 1), (0x06,), (0x9f,)])]}
    files = [*recordings(ringside), *made_up()]
    seeds.update(reader=files, report=files, script=files, private=private_sections(files))
    for target, contents in seeds.items():
        for number, content in enumerate(contents):
            save(folder / "seeds" / target / str(number), content)


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
