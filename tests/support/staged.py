"""Profiles that tests make up, so that their every figure is known."""
from pathlib import Path

import pytest
from support.harness import run

RUNNING, RUNNABLE, BLOCKED = range(3)
MS = 1_000_000
EPOCH = 5000 * MS
HOSTILE = (b"</script><script>document.title='taken'</script>]]><img src=x onerror=alert(1)>"
           b"&amp;\"';\n\x1b[31m\xe2\x80\xae\xff")
HOSTILE_SHOWN = ("</script><script>document.title='taken'</script>]]><img src=x onerror=alert(1)>"
                 r"""&amp;"';\x0a\x1b[31m\xe2\x80\xae\xff""")


class Table(dict):
    """Numbers its keys."""

    def __missing__(self, key):
        return self.setdefault(key, len(self))


class Staged:
    def __init__(self, binary="program", file="program.c"):
        self.binary, self.file = binary, file
        self.events, self.threads, self.functions = Table(), Table(), Table()
        self.frames, self.stacks = Table(), Table()
        self.samples, self.losses = [], []
        self.trigger = (0, "")

    def stack(self, frames):
        """Each frame, from the outermost, is a name or (name, line)."""
        stack = 2**32 - 1
        for frame in frames:
            name, line = frame if isinstance(frame, tuple) else (frame, 0)
            stack = self.stacks[stack, self.frames[self.functions[name], self.file, line]]
        return stack

    def add(self, ms, frames, period=MS, thread="main", state=RUNNING, event="cpu-clock"):
        self.samples.append((EPOCH + round(ms * MS), period, self.events[event],
                             self.threads[thread], self.stack(frames), state))
        return self

    def write(self, path):
        def table(rows):
            yield len(rows)
            for row in rows:
                yield from row if isinstance(row, tuple) else [row]
        fields = [*table(self.events), *table([self.binary]), *table(self.functions),
                  *table(self.frames), *table(self.stacks), *self.trigger, *table(self.threads),
                  *table(self.losses), *table(sorted(self.samples))]
        Path(path).write_bytes(b"".join(
            (field if isinstance(field, bytes) else str(field).encode()) + b"\0"
            for field in fields))
        return path


@pytest.fixture(scope="session")
def export_staged(build):
    """Writes a profile as "svg", "html" or "source" (HTML with source text); returns the path."""
    exporter = build / "tests" / "staged_profile"

    def export(kind, *profiles):
        inputs = [profile.write(f"staged-{at}") for at, profile in enumerate(profiles)]
        output = Path("graph.svg" if kind == "svg" else "page.html")
        output.write_text(run(exporter, kind, *inputs).stdout, encoding="utf-8")
        return output
    return export
