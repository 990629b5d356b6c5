"""Drives a recorder that runs in the background, and the puppet program that it records."""
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from support.harness import perf

PUPPET = "record/puppet.c"
GETPPID = ("-e", "syscalls:sys_enter_getppid")


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def perf_lines(*fields, recording="perf.data"):
    """One list of words for each sample, as perf reads them."""
    result = perf("script", "-i", recording, "-G", "-F", ",".join(fields))
    assert "out of order" not in result.stderr
    return [line.split() for line in result.stdout.splitlines()]


class Process(subprocess.Popen):
    """A process whose input and output reach a puppet."""

    def tell(self, *words):
        for word in words:
            self.stdin.write(word + "\n")
            self.stdin.flush()
            assert self.stdout.readline() == "done\n"

    def finish(self, status=0):
        """Ends the input, and returns what was written to standard error."""
        errors = self.communicate(timeout=60)[1]
        assert self.returncode == status, errors
        return errors


@contextmanager
def background(*command, **options):
    with Process([str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                 stderr=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def attached(ringside, *flags, prefix=()):
    """A recorder that is sampling: it writes its file only once it is."""
    with background(*prefix, ringside.path, "record", *flags) as recorder:
        wait_until(lambda: Path("perf.data").exists() and os.path.getsize("perf.data")
                   or recorder.poll() is not None)
        yield recorder
