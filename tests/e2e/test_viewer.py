"""The viewer in Chromium, on made-up profiles whose every figure is known."""
import base64
import os
import random
import re
import zlib
from collections import Counter
from pathlib import Path

import pytest
from support.staged import BLOCKED, EPOCH, HOSTILE, HOSTILE_SHOWN, MS, RUNNABLE, Staged

in_browser = pytest.mark.unsanitized


def server():
    """One second of a steady thread, and 50 ms of another, from 600 ms."""
    profile = Staged()
    for ms in range(1000):
        parsing = [("serve", 3), ("parse", 10 + ms % 2)]
        profile.add(ms, parsing if ms % 4 else [("serve", 4), "emit"])
    for ms in range(600, 650):
        profile.add(ms, ["collect", ("parse", 10)], thread="gc")
    return profile


def show(browser, page, fragment="", **options):
    browser.open(page, fragment, **options)
    browser("page.waitForSelector('#app')")


def rows(browser, panel):
    """The text of each cell; of a cost, the amount without its share."""
    return browser("page.$$eval(%s, (all) => all.map((row) => [...row.cells].map("
                   "(cell) => (cell.matches('.cost') ? cell.firstChild : cell).textContent)))",
                   f"#{panel} tbody tr")


def entries(browser, section):
    return browser.texts(f"section[aria-label='{section}'] button")


def frame_point(browser, depth, part):
    box = browser("page.locator('#flame').boundingBox()")
    return box["x"] + 10 + part * (box["width"] - 20), box["y"] + 20 + 21 * depth


def time_point(browser, part, y=40):
    box = browser("page.locator('#timeline').boundingBox()")
    return box["x"] + 200 + part * (box["width"] - 210), box["y"] + y


def hover(browser, point):
    browser.act("page.mouse.move(%s, %s)", *point)
    return browser.texts("#tooltip:visible div")


def has_colour(browser, point, name):
    return browser("""page.$eval('#timeline canvas', (canvas, [[x, y], name]) => {
        const box = canvas.getBoundingClientRect();
        const pixel = canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data;
        const hex = [...pixel.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, '0'));
        return getComputedStyle(canvas).getPropertyValue(name) === '#' + hex.join('');
    }, %s)""", [point, f"--{name}"])


@in_browser
def test_dragging_a_range_filters_everything(export_staged, browser):
    show(browser, export_staged("html", server()))
    assert browser.text("#sampled") == "cpu-clock in 1,050 samples"
    assert hover(browser, frame_point(browser, 1, 0.99))[:2] == ["collect", "50.0 ms (4.8%)"]
    hover(browser, time_point(browser, 0.55))
    browser("page.mouse.down()")
    hover(browser, time_point(browser, 0.7))
    browser("page.mouse.up()")
    assert 198 <= int(browser.text("#sampled").split()[2]) <= 202
    assert re.fullmatch(r"50.0 ms \(2[45].\d%\)", hover(browser, frame_point(browser, 1, 0.99))[1])
    browser.press("z")
    assert has_colour(browser, time_point(browser, 0.4, 68 + 22 + 11), "running")
    browser.press("Escape")
    assert browser.text("#amount") == "1.05 s"
    browser.act("page.mouse.click(%s, %s)", *time_point(browser, -0.1, 68 + 22 + 11))
    assert entries(browser, "Hottest by self") == ["parse100.0%"]
    browser.assert_clean()


@in_browser
def test_flame_graphs_zoom_by_mouse_and_keys(export_staged, browser):
    show(browser, export_staged("html", server()))
    browser.act("page.mouse.dblclick(%s, %s)", *frame_point(browser, 2, 0.9))
    assert hover(browser, frame_point(browser, 2, 0.01))[0] == "emit"
    browser.press("0", "2")
    assert hover(browser, frame_point(browser, 1, 0.5))[:2] == ["parse", "800 ms (76.2%)"]
    assert hover(browser, frame_point(browser, 2, 0.74))[:2] == ["collect", "50.0 ms (4.8%)"]
    browser.press("ArrowDown", "ArrowDown", "ArrowRight", "Enter")
    assert browser.text("#details h2") == "collect"
    assert hover(browser, frame_point(browser, 2, 0.01))[0] == "collect"
    browser.assert_clean()


@in_browser
def test_functions_sort_search_and_list_their_neighbours(export_staged, browser):
    show(browser, export_staged("html", server()), "#tab=functions")
    assert [row[:3] for row in rows(browser, "functions")] == [
        ["800 ms", "800 ms", "parse"], ["250 ms", "250 ms", "emit"],
        ["", "1.00 s", "serve"], ["", "50.0 ms", "collect"]]
    for order in (["collect", "emit", "parse", "serve"], ["serve", "parse", "emit", "collect"]):
        browser.act("page.click('th.name button')")
        assert [row[2] for row in rows(browser, "functions")] == order
    browser.press("ArrowDown")
    assert entries(browser, "Callees") == ["parse71.4%", "emit23.8%"]
    browser.act("page.click('#details button:has-text(\"parse\")')")
    assert entries(browser, "Callers") == ["serve71.4%", "collect4.8%"]
    browser.press("/", "C", "o")
    assert [row[2] for row in rows(browser, "functions")] == ["collect"]
    assert browser.text("#matched") == "4.8%"
    browser.assert_clean()


@in_browser
def test_random_recursive_stacks_count_once_in_a_range(export_staged, browser):
    rng, profile, own, total = random.Random(3), Staged(), Counter(), Counter()
    for ms in range(600):
        frames, period = rng.choices("abcdefgh", k=rng.randint(1, 9)), rng.randint(1, 3)
        profile.add(ms, [(name, rng.randint(1, 3)) for name in frames], period,
                    rng.choice("xyz"), event="cycles")
        if 100 <= ms < 400:
            own[frames[-1]] += period
            total.update(dict.fromkeys(frames, period))
    page = export_staged("html", profile)
    show(browser, page, "#tab=functions&sort=name&range=100000,400000")
    assert [row[:3] for row in rows(browser, "functions")] == \
        [[str(own[name]), str(total[name]), name] for name in sorted(total)]


@in_browser
def test_waits_losses_and_the_trigger(export_staged, browser):
    profile = (Staged().add(400, ["sleep"], 400 * MS, state=BLOCKED)
               .add(600, ["work"], 200 * MS, state=RUNNABLE).add(1000, ["work"], 400 * MS))
    profile.losses = [(EPOCH + 700 * MS, EPOCH + 750 * MS, 12)]
    profile.trigger = (EPOCH + 900 * MS, "SIGUSR2")
    show(browser, export_staged("html", profile), "#range=300000,550000")
    assert browser.texts("#states button") == \
        ["Running 0", "Waiting for a CPU 150 ms", "Blocked 100 ms"]
    for part, colour in [(0.2, "blocked"), (0.5, "runnable"), (0.65, "running"), (0.9, "trigger")]:
        assert has_colour(browser, time_point(browser, part, 79), colour), colour
    assert has_colour(browser, time_point(browser, 0.72, 23), "lost")
    assert browser.text("#warning") == "12 records lost"
    assert hover(browser, time_point(browser, 0.72))[-1] == "12 records lost here"
    assert hover(browser, time_point(browser, 0.9))[-1] == "Trigger: SIGUSR2"
    browser.act("page.click('#states button:has-text(\"Blocked\")')")
    assert entries(browser, "Hottest by self") == ["sleep100.0%"]
    browser.assert_clean()


@in_browser
def test_the_address_restores_the_view(export_staged, browser):
    page = export_staged("html", server().add(5, ["fault"], 7, event="page-faults"))
    show(browser, page, colorScheme="dark")
    assert browser("page.getAttribute('html', 'data-theme')") == "dark"
    browser.press("+", "]", "z", "t", "2", "ArrowDown", "Enter", "d", "/", "&", "Enter")
    browser("page.waitForURL(/search=%26/)")
    seen = browser("page.innerText('body')"), browser("page.getAttribute('html', 'data-theme')")
    assert "500 ms from 500 ms" in seen[0] and "zoomed" in seen[0] and seen[1] == "light"
    show(browser, page, "#" + browser("page.url()").split("#")[1], colorScheme="dark")
    assert seen == (browser("page.innerText('body')"),
                    browser("page.getAttribute('html', 'data-theme')"))
    assert browser("page.inputValue('#search')") == "&"
    show(browser, page, "#tab=x&range=9,1&threads=77&zoom=-1,a&selected=1e3&event=9&state=4&%")
    assert browser.text("#amount") == "1.05 s"
    browser.act("page.selectOption('#event', {label: 'page-faults'})")
    assert entries(browser, "Hottest by self") == ["fault100.0%"]
    browser.assert_clean()


def texts_in(page):
    packed = re.search(r'id="column-texts">([^<]*)', page.read_text())[1]
    return zlib.decompress(base64.b64decode(packed + "==")).decode().split("\n")


def write_source(line_end="\n", start=""):
    lines = (f"\tline {number};" for number in range(1, 41))
    Path("program.c").write_text(start + line_end.join(lines), encoding="utf-8", newline="")


@pytest.mark.parametrize("line_end, start", [("\n", ""), ("\r\n", "\ufeff"), ("\r", "")])
def test_source_goes_in_only_on_request_and_near_samples(export_staged, line_end, start):
    write_source(line_end, start)
    profile = Staged().add(0, [("first", 2), ("last", 38)])
    assert not any("line" in text for text in texts_in(export_staged("html", profile)))
    assert [text for text in texts_in(export_staged("source", profile)) if "line" in text] == \
        [f"        line {number};" for number in [*range(1, 11), *range(30, 41)]]


def test_a_fifo_is_not_read_as_source(export_staged):
    os.mkfifo("program.c")
    assert texts_in(export_staged("source", server()))[-2] == "program.c"


@in_browser
def test_cost_per_line(export_staged, browser):
    write_source()
    show(browser, export_staged("html", server()), "#tab=source&selected=2")
    assert rows(browser, "source") == \
        [["300 ms", "300 ms", "10", ""], ["500 ms", "500 ms", "11", ""]]
    show(browser, export_staged("source", server()), "#tab=source&selected=0")
    assert rows(browser, "source")[1:3] == \
        [["", "", "2", "        line 2;"], ["", "750 ms", "3", "        line 3;"]]
    assert browser.texts(".hottest .number") == ["3"]
    browser.press("Escape")
    assert rows(browser, "source")[0] == ["500 ms", "500 ms", "parse", "program.c:11  line 11;"]
    browser.assert_clean()


@in_browser
def test_hostile_names_stay_text(export_staged, browser):
    profile = Staged(binary=HOSTILE, file=HOSTILE)
    profile.add(0, [(HOSTILE, 1)], thread=HOSTILE, event=HOSTILE).trigger = (EPOCH, HOSTILE)
    show(browser, export_staged("html", profile), "#tab=functions&selected=0&threads=0")
    assert rows(browser, "functions")[0][2:] == [HOSTILE_SHOWN] * 2
    browser.press("4")
    for place in ["h1", "#facts", "#sampled", "#filters", "#details h2", "#source h3"]:
        assert HOSTILE_SHOWN in browser.text(place), place
    browser.press("1")
    assert hover(browser, frame_point(browser, 1, 0.5))[0] == HOSTILE_SHOWN
    assert browser("page.title()") == f"{HOSTILE_SHOWN} · ringside"
    assert browser.texts("img") == []
    browser.assert_clean()


@in_browser
def test_the_policy_forbids_requests_and_markup(export_staged, browser):
    show(browser, export_staged("html", server()))
    assert browser("page.evaluate(() => fetch('data:,x').then(() => 'made', () => 'refused'))") \
        == "refused"
    assert browser("page.evaluate(() => { document.body.innerHTML = '<b>' })"
                   ".then(() => 'parsed', () => 'refused')") == "refused"


@in_browser
def test_empty_deep_and_cut_pages(export_staged, browser):
    show(browser, export_staged("html", Staged()))
    browser.press("+", "z", "t", "ArrowDown", "2", "3", "ArrowDown", "4")
    assert browser.text("#facts") == "0 samples · 0 threads"
    browser.assert_clean()
    page = export_staged("html", Staged().add(0, ["again"] * 8000 + ["bottom"]))
    show(browser, page, "#zoom=" + ",".join(["0"] * 8000))
    assert browser.text("#facts") == "1 sample · 1 thread"
    assert browser("page.$eval('#flame', (flame) => flame.scrollTop)") > 7900 * 21
    browser.assert_clean()
    page.write_bytes(page.read_bytes()[:-30])
    browser.open(page)
    browser("page.waitForSelector('#notice:has-text(\"cut short\")')")


@in_browser
def test_redrawn_buttons_keep_the_focus(export_staged, browser):
    def focused():
        return browser("page.evaluate(() => document.activeElement.textContent)")
    show(browser, export_staged("html", server()), "#tab=functions&range=600000,650000")
    browser("page.focus('th.total button')")
    browser.press("Enter", "Enter")
    assert focused() == "Total"
    assert browser("page.getAttribute('th.total', 'aria-sort')") == "ascending"
    browser("page.getByText('Zoom to range').focus()")
    browser.press("Enter")
    assert focused() == "Zoom out"


@in_browser
def test_a_moved_range_sums_as_a_fresh_one_does(export_staged, browser):
    chance, profile = random.Random(1), Staged()
    for ms in range(1000):
        profile.add(ms, ["main", f"f{ms // 90}"], chance.randrange(1, 9) * MS, chance.choice("ab"))
    page = export_staged("html", profile)
    show(browser, page, "#tab=functions&range=100000,300000")
    moved = {}
    for keys in ("]]]]]]]]]", "--", "[+", "+[["):
        browser.press(*keys)
        # The page's own timer, which writes the address, is shorter and so fires first.
        browser("page.evaluate(() => new Promise((done) => setTimeout(done, 150)))")
        moved[browser("page.evaluate(() => location.hash)")] = rows(browser, "functions")
    for fragment, expected in moved.items():
        show(browser, page, fragment)
        assert rows(browser, "functions") == expected


@in_browser
def test_a_long_trigger_leaves_the_header_on_one_row(export_staged, browser):
    profile = server()
    profile.trigger = (EPOCH + 650 * MS, "a call of a function took too long " * 4)
    show(browser, export_staged("html", profile))
    tops = [browser("page.locator(%s).boundingBox()", part)["y"]
            for part in ("#finder", "#show-keys")]
    assert tops[0] == tops[1] < 30
