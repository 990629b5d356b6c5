"""What all end-to-end tests share: running commands, building programs, reading results."""
import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
PROGRAMS = ROOT / "tests" / "programs"

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def need(tool):
    """The tool's path; skips the test where it is not installed."""
    return shutil.which(tool) or pytest.skip(f"{tool} is not installed")


def run(*command, status=0, timeout=120, **options):
    """Runs a command and checks its exit status (None takes any). Output is strict UTF-8."""
    options.setdefault("encoding", "utf-8")
    options.setdefault("stdout", subprocess.PIPE)
    words = [word if isinstance(word, bytes) else str(word) for word in command]
    result = subprocess.run(words, stderr=subprocess.PIPE, timeout=timeout, check=False, **options)
    assert status in (None, result.returncode), \
        f"{words} exited with {result.returncode}:\n{result.stderr}"
    return result


def run_as_nobody(built, *arguments, **options):
    """Runs a program of a build as an ordinary user, who may not be able to reach the build."""
    if os.geteuid() != 0:
        return run(built, *arguments, **options)
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        for library in built.parents[1].glob("libringside.so.?"):
            shutil.copy(library, folder)
        return run(shutil.copy(built, folder), *arguments, user=65534, group=65534, extra_groups=[],
                   cwd=folder, env={**os.environ, "LD_LIBRARY_PATH": folder}, **options)


def perf(subcommand, *arguments, **options):
    """Runs the real perf, without its slow extras."""
    quick = ["--no-bpf-event", "--no-buildid-cache"] if subcommand == "record" else []
    if quick and os.geteuid() != 0:
        quick.append("--user-callchains")  # Newer kernels refuse to be asked for their own frames.
    options.setdefault("errors", "replace")
    return run(need("perf"), subcommand, *quick, *arguments, **options)


class Ringside:
    """The command of one build."""

    def __init__(self, build):
        self.build = build
        self.path = build / "ringside"

    def __call__(self, *arguments, **options):
        return run(self.path, *arguments, **options)

    def info(self, recording="perf.data"):
        return json.loads(self("info", "-i", recording, "--json").stdout)

    def folded(self, recording="perf.data", *flags):
        """Maps each stack, a tuple from the thread's name to the leaf, to its weight."""
        stacks = Counter()
        text = self("export", "-i", recording, "--format", "folded", *flags).stdout
        for line in text.splitlines():
            frames, weight = line.rsplit(" ", 1)
            stacks[tuple(frames.split(";"))] += int(weight)
        return stacks


def share(stacks, matches):
    """The part of the weight, from 0 to 1, whose stack `matches` accepts."""
    return sum(weight for stack, weight in stacks.items() if matches(stack)) / sum(stacks.values())


class Compiler:
    """Builds each (source, flags) once. By default: optimised, with an id and no frame pointers."""

    def __init__(self, folder):
        self.folder = folder
        self.built = {}

    def __call__(self, source, *flags, compiler=None):
        key = (source, flags, compiler)
        if key not in self.built:
            output = self.folder / str(len(self.built)) / Path(source).stem
            output.parent.mkdir(exist_ok=True)
            default = "g++" if source.endswith(".cc") else "gcc"
            run(need(compiler or default), "-O2", "-g", "-fomit-frame-pointer", "-D_GNU_SOURCE",
                "-pthread", "-Wl,--build-id", PROGRAMS / source, "-o", output, *flags)
            self.built[key] = output
        return self.built[key]
