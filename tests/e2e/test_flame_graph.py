"""The SVG flame graph: what it shows with no script, and its zoom and search in Chromium."""
import random
import xml.etree.ElementTree as ElementTree
from collections import Counter, namedtuple

import pytest
from support.staged import BLOCKED, HOSTILE, HOSTILE_SHOWN, MS, Staged

SVG = "{http://www.w3.org/2000/svg}"
Box = namedtuple("Box", "name cost left width depth colour")


def boxes_of(path):
    def read(box):
        name, cost = box.findtext(f"{SVG}title")[:-1].rsplit(" (", 1)
        return Box(name, cost, float(box.get("x")[:-1]), float(box.get("width")[:-1]),
                   int(box.get("y")) // int(box.get("height")), box.find(f"{SVG}rect").get("class"))
    return [read(box) for box in ElementTree.parse(path).find(f"{SVG}svg")]


def small_profile():
    return (Staged().add(0, ["start", "parse", "lex"], 600 * MS).add(1, ["start", "emit"], 300 * MS)
            .add(2, ["start", "parse"], 100 * MS).add(3, ["start", "emit", "tiny"], 1000))


def test_boxes_show_with_no_script(export_staged):
    assert [box[:5] for box in boxes_of(export_staged("svg", small_profile()))] == [
        ("all", "1.00 s, 100.00%", 0, 100, 0),
        ("main", "1.00 s, 100.00%", 0, 100, 1),
        ("start", "1.00 s, 100.00%", 0, 100, 2),
        ("emit", "300.00 ms, 30.00%", 0, 30, 3),
        ("parse", "700.00 ms, 70.00%", 30, 70, 3),
        ("lex", "600.00 ms, 60.00%", 30, 60, 4),
    ]


def test_random_stacks_are_merged_sorted_and_nested(export_staged):
    rng, profile, truth = random.Random(7), Staged(), Counter()
    for at in range(1000):
        thread, *frames = (rng.choice("abc") for _ in range(rng.randint(2, 6)))
        profile.add(at, [(name, rng.randint(1, 3)) for name in frames], 1, thread, event="cycles")
        path = ("all", thread, *frames)
        truth.update(path[:end + 1] for end in range(len(path)))
    boxes = boxes_of(export_staged("svg", profile))
    assert len(boxes) == len(truth)
    for box, path in zip(boxes, sorted(truth)):
        left = sum(weight for other, weight in truth.items()
                   if other < path and other[:-1] == path[:len(other) - 1]
                   and other != path[:len(other)])
        assert (box.name, box.depth, box.left, box.width) == \
            (path[-1], len(path) - 1, left / 10, truth[path] / 10)


def test_a_wait_is_a_leaf(export_staged):
    profile = Staged().add(0, ["read"], MS).add(5, ["read"], 3 * MS, state=BLOCKED)
    assert boxes_of(export_staged("svg", profile))[-1][:2] == ("[blocked]", "3.00 ms, 75.00%")


def test_no_samples_is_said(export_staged):
    texts = ElementTree.parse(export_staged("svg", Staged())).iter(f"{SVG}text")
    assert "No samples" in [text.text for text in texts]


def changed_pair():
    old = Staged().add(0, ["same"], 40 * MS).add(1, ["grew"], 30 * MS).add(2, ["gone"], 30 * MS)
    new = Staged().add(0, ["same"], 40 * MS, "renamed").add(1, ["grew"], 90 * MS, "renamed")
    return new, old


def test_comparison_colours_absolute_change(export_staged):
    boxes = {box.name: box for box in boxes_of(export_staged("svg", *changed_pair()))}
    assert {name: (box.cost, box.width, box.colour) for name, box in boxes.items()} == {
        "all": ("100.00 ms → 130.00 ms, +30.00%", 100, "c23"),
        "same": ("40.00 ms → 40.00 ms, +0.00%", 25, "c18"),
        "grew": ("30.00 ms → 90.00 ms, +60.00%", 56.25, "c23"),
        "gone": ("30.00 ms → 0.00 ns, -30.00%", 18.75, "c13"),
    }


def hostile_profile():
    return Staged(binary=HOSTILE).add(0, [HOSTILE], thread=HOSTILE, event=HOSTILE)


def test_hostile_names_stay_text(export_staged):
    graph = export_staged("svg", hostile_profile())
    assert [box.name for box in boxes_of(graph)] == ["all", HOSTILE_SHOWN, HOSTILE_SHOWN]
    assert len(list(ElementTree.parse(graph).iter(f"{SVG}script"))) == 1


@pytest.mark.unsanitized
def test_zoom_and_search(export_staged, browser):
    browser.open(export_staged("svg", small_profile()))
    browser("page.click('#boxes svg:has-text(\"emit (\")')")
    assert browser.texts("#boxes text") == ["all", "main", "start", "emit"]
    assert browser("page.getAttribute('#boxes svg:last-child', 'width')") == "100%"
    browser.press("Escape", "/")
    assert "lex" in browser.texts("#boxes text")
    for query, share, count in [("/^(parse|lex)$/", "70.0%", 2), ("TINY", "<0.1%", 0)]:
        browser("page.fill('#search', %s)", query)
        assert browser.text("#matched") == f"Matched {share}"
        assert len(browser.texts(".match")) == count
    browser.assert_clean()


@pytest.mark.unsanitized
def test_zoom_reveals_boxes_that_were_too_narrow(export_staged, browser):
    profile = Staged().add(0, ["big"], 10**6).add(1, ["small"], 10**4).add(2, ["small", "tiny"], 99)
    browser.open(export_staged("svg", profile))
    assert not any("tiny" in title for title in browser.texts("#boxes title"))
    browser("page.click('#boxes svg:has-text(\"small (\")')")
    assert browser.texts("#boxes title")[-1] == "tiny (99 ns, <0.1%)"


@pytest.mark.unsanitized
def test_script_draws_comparisons_and_hostile_names(export_staged, browser):
    browser.open(export_staged("svg", *changed_pair()))
    assert "gone (30.0 ms → 0, -30.0%)" in browser.texts("#boxes title")
    browser.open(export_staged("svg", hostile_profile()))
    assert browser.texts("#boxes.live text") == ["all", HOSTILE_SHOWN, HOSTILE_SHOWN]
    assert browser.text("#heading") == HOSTILE_SHOWN
    browser.assert_clean()
