"""The browser of report and top, in a real terminal."""
import re
import shlex
import time
from pathlib import Path

import pytest
from support.flying import SERVICE
from support.harness import need, run
from support.recording import background

COLOUR = re.compile(r"\x1b\[[\d;]*3[13]m")


class Terminal:
    def __init__(self):
        self.socket = Path("tmux").resolve()

    def tmux(self, *words, **options):
        return run(need("tmux"), "-u", "-f", "/dev/null", "-S", self.socket, *words, **options)

    def start(self, *command):
        line = shlex.join(map(str, command)) + "; echo exited with $?; exec cat"
        self.tmux("new-session", "-d", "-x", 110, "-y", 24, line)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def expect(self, pattern, absent="$^"):
        deadline = time.monotonic() + 30
        while True:
            screen = self.tmux("capture-pane", "-p").stdout
            if re.search(pattern, screen, re.M) and not re.search(absent, screen):
                return screen
            assert time.monotonic() < deadline, screen
            time.sleep(0.03)

    def has_colour(self):
        return bool(COLOUR.search(self.tmux("capture-pane", "-p", "-e").stdout))


@pytest.fixture
def terminal():
    opened = Terminal()
    yield opened
    opened.tmux("kill-server", status=None)


@pytest.fixture
def recorded(ringside, program):
    """Without the kernel, some of whose functions a search for `handle` would find."""
    ringside("record", "-e", "cpu-clock:u", "--", program(SERVICE), input="handle 150\nchild 60\n")


@pytest.mark.usefixtures("recorded")
def test_browsing_a_recording(ringside, terminal):
    terminal.start(ringside.path, "report")
    assert "rebuild_index" in terminal.expect("q quit").splitlines()[2]
    assert terminal.has_colour()

    terminal.press("c", "Enter")
    terminal.expect(r"- rebuild_index\n.* {3}\+ handle$")
    terminal.press("c", "/", "handle", "Enter", "Right")
    terminal.expect(r"- handle\n.* rebuild_index$", absent="in_child")
    terminal.press("Down", "a")
    terminal.expect(r"rebuild_index in service: [\d.]+% self(.|\n)*SPINNER\(rebuild_index\)")
    terminal.press("q", "/", "Enter", "t")
    terminal.expect(r"all threads\n.*service\n.*service")
    terminal.press("End", "Enter")
    terminal.expect(r"in thread \d+(.|\n)*in_child", absent="rebuild_index")

    for width, height in ((8, 2), (60, 12)):
        terminal.tmux("resize-window", "-x", width, "-y", height)
    terminal.expect(r"\A(.*\n){11} Enter open")
    terminal.press("q")
    terminal.expect("exited with 0")


@pytest.mark.usefixtures("recorded")
def test_no_color_is_heeded(ringside, terminal):
    terminal.start("env", "NO_COLOR=1", ringside.path, "report")
    terminal.expect("rebuild_index")
    assert not terminal.has_colour()


def test_names_stay_text(ringside, terminal, program):
    hostile = Path("\x1b[2J\n\udcff%s")
    hostile.write_bytes(program(SERVICE).read_bytes())
    hostile.chmod(0o700)
    ringside("record", "--", f"./{hostile}", input="late 50\n")
    terminal.start(ringside.path, "report")
    terminal.expect(r"\\x1b\[2J\\x0a\\xff%s .*late")


@pytest.mark.threaded
def test_top_follows_the_present(ringside, terminal, program):
    with background(program(SERVICE)) as service:
        terminal.start(ringside.path, "top", "-p", service.pid, "--last", "1s", "-d", "0.1")
        terminal.expect("No samples")
        service.tell("early 200")
        terminal.expect("early")
        service.tell("late 1300")
        terminal.expect("late", absent="early")
        service.finish()
        terminal.expect("exited with 0")


def test_top_prints_text_to_a_pipe(ringside, program):
    text = ringside("top", "-d", "0.2", "--", program(SERVICE), input="late 500\n").stdout
    assert len(re.findall(r"% .* late$", text, re.M)) >= 2
    assert "\x1b" not in text


@pytest.mark.usefixtures("recorded")
def test_a_question_mark_lists_the_keys(ringside, terminal):
    terminal.start(ringside.path, "report")
    terminal.expect(r"\? help  q quit")
    terminal.press("?")
    terminal.expect(r"^ +t +choose a thread$", absent="rebuild_index")
    terminal.press("q")
    terminal.expect("rebuild_index")
