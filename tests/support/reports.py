"""Recordings of tests/programs/shares.c, and readers for what report and export write."""
import json
import re
from collections import Counter, defaultdict

import pytest
from support.harness import perf

FRAME_POINTERS = ("-fno-omit-frame-pointer", "-O0")


def record(path, *command, flags=("-e", "cpu-clock:u", "-F", 2999, "-g")):
    perf("record", *flags, "-o", path, "--", *command, env={})
    return path


@pytest.fixture(scope="session")
def shares(program, tmp_path_factory):
    """A quarter of the time in `steady`, the rest in `varied`."""
    return record(tmp_path_factory.mktemp("shares") / "perf.data",
                  program("shares.c", *FRAME_POINTERS), 50, 150)


def events(ringside, recording, *flags):
    return json.loads(ringside("report", "-i", recording, "--json", *flags).stdout)["events"]


def separated(text):
    """The rows of each event in a report made with `-t '|'`, by ringside or by perf."""
    sections = []
    for line in text.splitlines():
        if line.startswith("# Samples:"):
            sections.append([])
        elif "|" in line and not line.startswith("#"):
            sections[-1].append([re.sub(r"\s+", " ", cell.strip()) for cell in line.split("|")])
    return [rows for rows in sections if rows]


def protobuf(data):
    """Maps a message's field numbers to lists of integers or bytes."""
    fields, at = defaultdict(list), 0

    def varint():
        nonlocal at
        value = shift = 0
        while True:
            value |= (data[at] & 127) << shift
            at, shift = at + 1, shift + 7
            if data[at - 1] < 128:
                return value

    while at < len(data):
        number, wire_type = divmod(varint(), 8)
        value = varint()
        assert wire_type in (0, 2)
        if wire_type == 2:
            value, at = data[at:at + value], at + value
        fields[number].append(value)
    assert at == len(data)
    return fields


def perfetto_stacks(data):
    """Folds a trace, by the field numbers of Perfetto's schema. Ids must be defined before use."""
    names, frames, stacks, threads, mappings = {}, {}, {}, {}, set()
    folded, counter = Counter(), 0
    packets = [protobuf(packet) for packet in protobuf(data)[1]]
    assert packets[0][13] == [1] and all(packet[10] == [1] for packet in packets)
    for packet in packets:
        for tree in map(protobuf, packet[2]):
            threads.update((task[1][0], task[2][0].decode()) for task in map(protobuf, tree[2]))
        for interned in map(protobuf, packet[12]):
            names.update((name[1][0], name[2][0].decode()) for name in map(protobuf, interned[5]))
            mappings.update(mapping[1][0] for mapping in map(protobuf, interned[19]))
            for frame in map(protobuf, interned[6]):
                assert frame[3][0] in mappings
                frames[frame[1][0]] = names[frame[2][0]]
            for stack in map(protobuf, interned[7]):
                stacks[stack[1][0]] = [frames[frame] for frame in stack[2]]
        for sample in map(protobuf, packet[66]):
            if sample[4]:
                folded[(threads[sample[3][0]], *stacks[sample[4][0]])] += sample[6][0] - counter
                counter = sample[6][0]
    return folded


def speedscope_stacks(data):
    whole, folded = json.loads(data), Counter()
    for thread in whole["profiles"]:
        for stack, weight in zip(thread["samples"], thread["weights"], strict=True):
            names = (whole["shared"]["frames"][frame]["name"] for frame in stack)
            folded[(thread["name"].rsplit(" (", 1)[0], *names)] += weight
    return folded


def firefox_stacks(data):
    folded = Counter()
    for thread in json.loads(data)["threads"]:
        samples, stacks = thread["samples"], thread["stackTable"]
        scale = 1e6 if samples["weightType"] == "tracing-ms" else 1
        for stack, weight in zip(samples["stack"], samples["weight"], strict=True):
            names = []
            while stack is not None:
                function = thread["frameTable"]["func"][stacks["frame"][stack]]
                names.append(thread["stringArray"][thread["funcTable"]["name"][function]])
                stack = stacks["prefix"][stack]
            folded[(thread["name"], *reversed(names))] += round(weight * scale)
    return folded


READERS = {"perfetto": perfetto_stacks, "speedscope": speedscope_stacks, "firefox": firefox_stacks}
