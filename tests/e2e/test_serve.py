"""`flight --listen`, on loopback, with real clients."""
import gzip
import http.client
import json
import os
import re
import signal
import socket
import time
import urllib.parse
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from support.harness import ROOT, need, needs_root, run
from support.recording import background, wait_until

PROFILE = "/debug/pprof/profile"
TOKEN = "a-token-for-the-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


class Server:
    """A recorder of the test service, and a client for it."""

    def __init__(self, process):
        self.process = process
        line = process.stderr.readline()
        assert line.startswith("ringside: listening on "), line
        self.url = line.split()[-1]
        self.address = urllib.parse.urlsplit(self.url)

    def connect(self):
        return http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=60)

    def ask(self, path, headers=None, method="GET"):
        connection = self.connect()
        connection.request(method, path, headers=headers or {})
        return connection

    def get(self, path, headers=None, method="GET"):
        with closing(self.ask(path, headers, method)) as connection:
            response = connection.getresponse()
            return response.status, response.read()

    def metrics(self):
        lines = self.get("/metrics")[1].decode().splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}

    def saved_profile(self):
        status, body = self.get(PROFILE + "?last=30")
        assert status == 200, body
        Path("profile.pb.gz").write_bytes(body)
        return "profile.pb.gz"

    def service_pid(self):
        pid = self.process.pid
        return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())

    def fill_every_place(self, stack):
        """Returns four requests that are known to be waiting, as a fifth is refused."""
        refused = self.metrics()["ringside_refused_requests_total"]
        asked = [stack.enter_context(closing(self.ask(PROFILE))) for _ in range(5)]
        wait_until(lambda: self.metrics()["ringside_refused_requests_total"] > refused)
        return asked


@pytest.fixture
def serving(ringside, program):
    @contextmanager
    def serve(*flags, address="0", service=None, status=0, **options):
        with background(ringside.path, "flight", "--listen", address, *flags, "--",
                        service or program("flight/service.c"), **options) as process:
            yield Server(process)
            process.finish(status)
    return serve


def pprof(*arguments, **options):
    environment = {**os.environ, "PPROF_TMPDIR": os.getcwd()}
    return run(need("go"), "tool", "pprof", *arguments, env=environment, **options)


def tags(profile):
    """Maps each label to its values."""
    sections = pprof("-tags", profile).stdout.strip().split("\n\n")
    return {section.split(":")[0].strip(): set(re.findall(r"%\): (.*)", section))
            for section in sections}


@pytest.mark.threaded
def test_go_tool_pprof_gets_the_seconds_after_its_request(serving):
    with serving() as server:
        server.process.tell("early 50")
        environment = {**os.environ, "PPROF_TMPDIR": os.getcwd()}
        with background(need("go"), "tool", "pprof", "-raw", "-seconds", "1", "-output", "raw",
                        server.url, env=environment) as client:
            while client.poll() is None:
                server.process.tell("handle 10")
                time.sleep(0.05)
            client.finish()
    raw = Path("raw").read_text()
    assert "samples/count cpu/nanoseconds" in raw and "Duration: 1s" in raw
    assert re.search(r"Time: \d{4}-", raw) and "Time: 1970" not in raw
    assert re.search(r"rebuild_index \S+service.c:\d+", raw) and " main " in raw
    assert " early " not in raw
    assert set(re.findall(r"^ +\d+: (0x\w+) M=", raw, re.MULTILINE)) == {"0x0"}


def test_the_past_has_labels_and_names_stay_text(serving, program):
    Path(os.fsdecode(b"a\n\x1b[2J\"<b>\xff")).symlink_to(program("flight/service.c"))
    with serving(service=os.fsdecode(b"./a\n\x1b[2J\"<b>\xff")) as server:
        server.process.tell("early 100", "child 30")
        profile, pid = server.saved_profile(), server.service_pid()
        run(need("promtool"), "check", "metrics", input=server.get("/metrics")[1].decode())
        bare = server.get(PROFILE + "?last=30&lines=0")[1]
    labels = tags(profile)
    assert r'a\x0a\x1b[2J"<b>\xff' in labels["comm"]
    assert str(pid) in labels["pid"] and len(labels["pid"]) == 2
    assert labels["host"] == {socket.gethostname()}
    rows = re.findall(r"([\d.]+)ms +[\d.]+% +early$",
                      pprof("-top", "-unit", "ms", profile).stdout, re.MULTILINE)
    assert 50 < float(rows[0]) < 200
    assert b"early" in gzip.decompress(bare) and b"service.c" not in gzip.decompress(bare)


@pytest.fixture
def container():
    mounts = re.findall(r"^\S+ (\S+) cgroup2 rw", Path("/proc/mounts").read_text(), re.MULTILINE)
    own = Path("/proc/self/cgroup").read_text()
    if not mounts or "perf_event" in own:
        pytest.skip("needs perf events on a writable cgroup2 hierarchy")
    parent = re.search("^0::(.*)", own, re.MULTILINE)[1]
    folder = Path(mounts[0] + parent, f"docker-{os.urandom(32).hex()}.scope")
    folder.mkdir()
    yield folder
    wait_until(lambda: not (folder / "cgroup.procs").read_text())
    folder.rmdir()


@needs_root
def test_a_container_is_labelled(serving, container):
    with serving() as server:
        (container / "cgroup.procs").write_text(str(server.service_pid()))
        server.process.tell("early 30")
        labels = tags(server.saved_profile())
    assert labels["container"] == {container.stem.removeprefix("docker-")}
    assert [Path(path).name for path in labels["cgroup"]] == [container.name]


def test_an_idle_target_gives_an_empty_profile(serving):
    with serving("-e", "alignment-faults") as server:
        assert "Showing nodes accounting for 0," in pprof("-top", server.saved_profile()).stdout


@needs_root
def test_metrics_count_exactly(serving, ringside):
    with serving("-e", "syscalls:sys_enter_getppid", "-o", "out") as server:
        server.process.tell("getppid 123")
        server.saved_profile()
        server.get("/nothing")
        ringside("snapshot", "-o", "out")
        metrics = server.metrics()
    counts = {name: metrics[f"ringside_{name}_total"] for name in
              ("samples", "lost_samples", "snapshots", "profiles", "refused_requests")}
    assert counts == {"samples": 123, "lost_samples": 0, "snapshots": 1, "profiles": 1,
                      "refused_requests": 1}
    assert metrics["process_cpu_seconds_total"] > 0
    assert metrics["process_resident_memory_bytes"] > 1 << 20


@pytest.mark.unsanitized
def test_prometheus_scrapes_with_the_documented_configuration(serving):
    Path("token").write_text(TOKEN + "\n")
    page = (ROOT / "docs" / "fleets.md").read_text()
    configuration = re.search(r"## Prometheus.*?```yaml\n(.*?)```", page, re.DOTALL)[1]
    with serving("--token-file", "token") as server, socket.socket() as spare:
        server.process.tell("early 30")
        Path("prometheus.yml").write_text(
            configuration.replace("10.0.0.5:6060", server.address.netloc).replace("15s", "100ms")
            .replace("/etc/ringside/", ""))
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
        spare.close()

        def has_seen_samples():
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                try:
                    connection.request("GET", "/api/v1/query?query=ringside_samples_total>10")
                except ConnectionRefusedError:
                    return False
                response = connection.getresponse()
                time.sleep(0.2)
                return response.status == 200 and json.load(response)["data"]["result"]
        with background(need("prometheus"), "--config.file=prometheus.yml", "--log.level=error",
                        f"--web.listen-address=127.0.0.1:{port}", "--storage.tsdb.path=data"):
            wait_until(has_seen_samples, 60)


def test_bad_requests_are_explained(serving):
    with serving("--last", "5s") as server:
        for query in ("seconds=6", "seconds=0", "seconds=-1", "seconds=1.5", "seconds=", "last=6",
                      "seconds=" + "9" * 30, "seconds=%1b[2J"):
            status, body = server.get(f"{PROFILE}?{query}")
            assert (status, b"from 1 to 5 " in body) == (400, True), query
        assert server.get(PROFILE + "?seconds=1&last=1")[0] == 400
        assert server.get(PROFILE + "?lines=no")[0] == 400
        assert server.get("/debug/pprof/heap")[0] == 404
        assert server.get("/metrics", method="POST")[0] == 405
        assert "from 1 to 5" in pprof("-top", "-seconds", "9", server.url, status=1).stderr


def test_loopback_refuses_foreign_hosts(serving):
    with serving() as server:
        assert server.address.hostname == "127.0.0.1"
        for host in ("localhost", "LocalHost:80", "127.0.0.2:9", "[::1]", "[::1]:6060"):
            assert server.get("/metrics", {"Host": host})[0] == 200, host
        for host in ("example.test", "localhost.example.test", "127.0.0.1.example.test:80",
                     "localhost:80@example.test", "192.0.2.1", "[::2]", "x" * 300):
            assert server.get("/metrics", {"Host": host})[0] == 403, host


@pytest.mark.parametrize("saved_as", [TOKEN, f"\ufeff{TOKEN}\r\n", None])
def test_a_token_is_demanded_and_kept_from_the_command(serving, saved_as):
    Path("token").write_bytes((saved_as or "").encode())
    flags = ("--token-file", "token") if saved_as else ()
    environment = {**os.environ, "RINGSIDE_TOKEN": "outranked-by-the-file" if saved_as else TOKEN}
    with serving(*flags, env=environment) as server:
        for wrong in ("", "Bearer ", TOKEN, f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN * 2}",
                      f"Bearer {TOKEN.upper()}", f"Basic {TOKEN}"):
            assert server.get("/metrics", {"Authorization": wrong})[0] == 401, wrong
        assert server.get(PROFILE + "?last=1")[0] == 401
        assert server.get(PROFILE + "?last=1", BEARER)[0] == 200
        assert b"RINGSIDE_TOKEN" not in Path(f"/proc/{server.service_pid()}/environ").read_bytes()


# The addresses are set aside for documentation, so no machine could bind them.
@pytest.mark.parametrize("flags, message", [
    ("--listen 192.0.2.1:6060", "needs a token"),
    ("--listen [2001:db8::1]:6060", "needs a token"),
    ("--listen 65536", "not an address"),
    ("--listen :6060", "not an address"),
    ("--listen 127.0.0.1", "not an address"),
    ("--listen example.test:6060", "not an address"),
    ("--listen 0 --token-file /dev/null", "one word of 16"),
    ("--listen 0 --token-file /dev/zero", "not ASCII text"),
    ("--token-file /dev/null", "needs --listen"),
])
def test_wrong_usage_is_refused_before_the_command_runs(ringside, flags, message):
    assert message in ringside("flight", *flags.split(), "--", "touch", "ran", status=2).stderr
    assert not os.listdir()


def test_a_taken_port_is_named(ringside):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        errors = ringside("flight", "--listen", port, "--", "true", status=1).stderr
    assert f"127.0.0.1:{port}: Address already in use" in errors


@pytest.mark.threaded
def test_limits_hold_and_end_with_the_clients(serving):
    with serving() as server:
        with ExitStack() as stack:
            server.fill_every_place(stack)
            assert server.get(PROFILE + "?last=1")[0] == 429
        wait_until(lambda: server.get(PROFILE + "?last=1")[0] == 200)
        with ExitStack() as stack:
            for _ in range(32):
                stack.enter_context(closing(server.connect())).connect()
            with pytest.raises(ConnectionError):
                server.get("/metrics")


@pytest.mark.threaded
def test_waiting_requests_are_answered_at_the_end(serving):
    with serving(status=128 + signal.SIGTERM) as server, ExitStack() as stack:
        stack.enter_context(closing(server.connect())).connect()
        asked = server.fill_every_place(stack)
        server.process.tell("late 30")
        server.process.terminate()
        responses = [connection.getresponse() for connection in asked]
        assert sorted(response.status for response in responses) == [200, 200, 200, 200, 429]
        assert all(b"late" in gzip.decompress(response.read())
                   for response in responses if response.status == 200)
        server.process.wait(60)
