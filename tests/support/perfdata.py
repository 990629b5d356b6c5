"""Makes perf.data of the kinds that this machine's perf cannot, independently of ringside."""
import struct

IP, TID, TIME, READ, CALLCHAIN, CPU, PERIOD = 1, 2, 4, 1 << 4, 1 << 5, 1 << 7, 1 << 8
BRANCH_STACK, IDENTIFIER = 1 << 11, 1 << 16
USUAL = IDENTIFIER | IP | TID | TIME | CPU | PERIOD | CALLCHAIN
MMAP, LOST, COMM, SAMPLE, LOST_SAMPLES, DEFERRED, ATTR, ROUND, COMPRESSED = \
    1, 2, 3, 9, 13, 22, 64, 68, 81
SAMPLE_ID_ALL, DEFER_CALLCHAIN = 18, 38
KERNEL, USER, USER_DEFERRED = (2**64 - n for n in (128, 512, 640))


class Maker:
    """Records of two events, with ids 1 and 2, in one byte order."""

    def __init__(self, order="<", attr_size=128, fields=USUAL, flags=(), read_format=0):
        self.order, self.attr_size, self.fields = order, attr_size, fields
        self.flags, self.read_format = (SAMPLE_ID_ALL, *flags), read_format

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def words(self, *values):
        return self.pack(f"{len(values)}Q", *values)

    def attr(self, config):
        flags = sum(1 << (bit if self.order == "<" else 63 - bit) for bit in self.flags)
        start = self.pack("II4Q", 1, self.attr_size, config, 1, self.fields, self.read_format)
        return (start + self.words(flags)).ljust(self.attr_size, b"\0")

    def record(self, kind, body=b"", misc=2):
        return self.pack("IHH", kind, misc, 8 + len(body)) + body

    def tracking(self, kind, body, time=0, tid=8):
        return self.record(kind, body + self.pack("IIQIIQ", 7, tid, time, 3, 0, 1))

    def process(self):
        return (self.tracking(COMM, self.pack("II8s", 7, 8, b"made"))
                + self.tracking(MMAP, self.pack("II3Q16s", 7, 8, 0x1000, 0x9000, 0, b"/no/such")))

    def sample(self, time, period=10, event=1, chain=(USER, 0x1100, 0x1200), reads=(), rest=b""):
        return self.record(SAMPLE, self.pack("QQIIQIIQ", event, 0x1100, 7, 8, time, 3, 0, period)
                           + self.words(*reads, len(chain), *chain) + rest)

    def file(self, data, magic=None, long_size=8, features=None):
        features = {3: self.pack("I8s", 8, b"far"), **(features or {})}
        stride = self.attr_size + 16
        attrs = b"".join(self.attr(n) + self.words(104 + 8 * n, 8) for n in (0, 1))
        start = 120 + len(attrs)
        bits = sum(1 << bit for bit in features)
        bitmap = b"".join((bits >> at & (256**long_size - 1)).to_bytes(
            long_size, "little" if self.order == "<" else "big")
            for at in range(0, 256, 8 * long_size))
        table, bodies = b"", b""
        for _, body in sorted(features.items()):
            table += self.words(start + len(data) + 16 * len(features) + len(bodies), len(body))
            bodies += body
        return ((magic or self.magic())
                + self.words(104, stride, 120, len(attrs), start, len(data), 0, 0)
                + bitmap + self.words(1, 2) + attrs + data + table + bodies)

    def pipe(self, data):
        attrs = (self.record(ATTR, self.attr(n) + self.words(n + 1)) for n in (0, 1))
        return self.magic() + self.words(16) + b"".join(attrs) + data

    def magic(self):
        return b"PERFILE2" if self.order == "<" else b"2ELIFREP"


TRACEPOINT_PAYLOAD = struct.pack("<H2xi16sQI4s", 1, 2, b"made", 0x1100, 4 << 16 | 36, b"abc")


def tracepoint_format(print_format):
    """The text that describes TRACEPOINT_PAYLOAD."""
    def line(declaration, offset, size):
        return f"\tfield:{declaration};\toffset:{offset};\tsize:{size};\tsigned:0;\n"
    return ("name: made\nID: 1\nformat:\n" + line("unsigned short common_type", 0, 2) + "\n"
            + line("int count", 4, 4) + line("char comm[16]", 8, 16)
            + line("void * address", 24, 8) + line("__data_loc char[] name", 32, 4)
            + f"\nprint fmt: {print_format}\n")
