"""Drives a flight recorder, and the service that it records."""
import signal
from contextlib import contextmanager
from pathlib import Path

from support.harness import perf
from support.recording import background, wait_until

SERVICE = "flight/service.c"


def snapshots(count=None, pattern="snapshots/*.data"):
    """The snapshots, oldest first. Given a count, it waits until there are that many."""
    def found():
        return sorted(Path().glob(pattern))
    if count is not None:
        wait_until(lambda: len(found()) >= count)
        assert len(found()) == count
    return found()


@contextmanager
def flying(ringside, service, *flags, subcommand="flight"):
    """A recorder that is sampling the service. What it is told reaches the service."""
    with background(ringside.path, subcommand, *flags, "--", service) as recorder:
        recorder.tell("nothing 0")
        yield recorder


def ask(ringside):
    return Path(ringside("snapshot").stdout.strip())


def signal_for(recorder, count, pattern="snapshots/*.data"):
    recorder.send_signal(signal.SIGUSR2)
    return snapshots(count, pattern)[-1]


def functions(ringside, recording):
    return {name for stack in ringside.folded(recording) for name in stack}


def functions_by_perf(recording):
    return set(perf("script", "-i", recording, "-F", "ip,sym").stdout.split())
