"""The report in a real browser. Every test also fails on a console error or a request to the network."""

import shutil
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect, sync_playwright

from conceito.report.page import render
from conceito.tables.concepts import CONCEPTS
from tests.lookup.made_up import FIRST_ID, HOSTILE, football, hostile, large, made_up

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no chromium on the PATH.")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
TABS = ["Overview", "Concepts", "Terms", "Map", "Domains", "Changes", "Rejected", "Method"]
NARROW = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    file, page = tmp_path / "report.html", browser.new_page(offline=True)
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or problems.append(request.url))

    def opened(run, address=""):
        file.write_text(render(*run), "utf-8")
        page.goto(file.as_uri() + address)
        return page

    yield opened
    page.close()
    assert problems == []


def open_tab(page, name):
    tab = page.locator("#tabs").get_by_text(name)
    tab.dispatch_event("click")
    expect(tab).to_have_attribute("aria-current", "page")
    expect(page.locator(".drawing:empty")).to_have_count(0)


def search(page, text):
    page.keyboard.press("/")
    page.keyboard.insert_text(text)
    return page.get_by_role("option")


def test_search_ignores_accents_and_leads_to_the_term_and_its_concept(visit):
    page = visit(football())
    expect(page.locator("h1")).to_have_text("Thesaurus of 1,090 Portuguese documents")
    search(page, "CARTOES-amarelos").first.click()
    expect(page.locator("h1")).to_have_text("cartão amarelo")
    expect(page.locator("blockquote mark")).to_have_text("cartões amarelos")
    expect(page.locator(".links dt, .links .chip")).to_have_text(["Broader", "cartão"])
    page.locator(".detail .crumbs a").last.click()
    expect(page.locator("tbody a")).to_have_text(["cartão", "cartão amarelo"])
    assert page.url.endswith(f"#concept/{FIRST_ID + 1}")
    page.go_back()
    expect(page.locator("h1")).to_have_text("cartão amarelo")


def test_search_puts_the_typed_accents_first(visit):
    page = visit(football())
    expect(search(page, "avó").locator("b")).to_have_text(["avó", "avô"])


def test_the_keyboard_reaches_a_term_and_moves_between_concepts(visit):
    page = visit(football())
    search(page, "goleiro")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1:focus")).to_have_text("goleiro reserva")
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("cartão")
    expect(page.locator(".concepts :focus b")).to_have_text("cartão")


def test_each_section_shows_its_part_of_the_run(visit):
    page = visit(football())
    for tab, selector, texts in [
        ("Map", ".map text", ["goleiro", "cartão", "pai"]),
        ("Domains", ".reading span", ["goleiro", "e", "pai"]),
        ("Changes", ".chip", ["defesa into goleiro", "zagueiro", "líbero"]),
        ("Rejected", "td", ["notícias.csv", "12", "d9", "empty text"]),
        ("Method", "text.chosen", ["factor = 0.5", "factor = 0.5", "k = 3", "k = 3"]),
    ]:
        open_tab(page, tab)
        expect(page.locator(selector)).to_have_text(texts)


def test_the_map_parts_concepts_that_the_run_put_in_one_place(visit):
    manifest, read = large(160)
    heap = CONCEPTS.of_rows([row | {"x": 0.5, "y": 0.5} for row in read("concepts").to_pylist()])
    page = visit((manifest, lambda name: heap if name == "concepts" else read(name)), "#map")
    expect(page.locator(".map circle")).to_have_count(20)
    circles = page.locator(".map circle").evaluate_all(
        "all => all.map(c => [c.cx, c.cy, c.r].map(n => n.baseVal.value))"
    )
    assert all(dist(one[:2], other[:2]) > one[2] + other[2] for one, other in combinations(circles, 2))


def test_the_terms_filter_and_sort(visit):
    page = visit(football(), "#terms/gol")
    expect(page.locator("td:nth-child(2)")).to_have_text(["goleiro", "goleiro reserva"])
    page.get_by_role("button", name="Documents").click()
    expect(page.locator("td:nth-child(2)")).to_have_text(["goleiro reserva", "goleiro"])


def test_a_narrow_screen_goes_from_themes_to_a_term_one_pane_at_a_time(visit):
    page = visit(football(), "#concepts")
    page.set_viewport_size(NARROW)
    for name in ("família", "pai", "avô"):
        expect(page.locator(".browser > :visible")).to_have_count(1)
        page.locator(".browser > :visible").get_by_text(name, exact=True).last.click()
    expect(page.locator("h1")).to_have_text("avô")


def test_hostile_text_stays_text_and_fits_a_narrow_screen(visit):
    page = visit(hostile())
    page.set_viewport_size(NARROW)
    for tab in TABS:
        open_tab(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") == NARROW["width"], tab
        assert page.locator("main img, main script").count() == 0
    for text in HOSTILE:
        search(page, text.split("\n")[0].split("\x1b")[0])
        page.keyboard.press("Enter")
        expect(page.locator(".detail cite")).to_have_js_property("textContent", text)
        assert page.locator("h1").text_content() == page.locator("mark").text_content() == text
    assert page.evaluate("window.hacked") is None


def test_a_run_with_nothing_in_it_and_a_stale_link_still_show_a_page(visit):
    page = visit(made_up([]), "#term/gone%C3")
    expect(page.locator("h1")).to_have_text("Not in this run")
    for tab in TABS:
        open_tab(page, tab)
        expect(page.locator("main .empty, main .card").first).to_be_visible()


def test_twenty_thousand_terms_keep_the_page_small(visit):
    page = visit(large(20_000))
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for tab in ("Concepts", "Terms", "Map"):
        open_tab(page, tab)
        assert page.locator("main *:not(svg *)").count() < 2_000
    expect(search(page, "opcao").last).to_have_text("All 20,000 matching terms")
    page.keyboard.insert_text(" 19999")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("opção 19999")
    seconds = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    print(f"Three sections, two searches and a term took {seconds['TaskDuration']:.2f} CPU s.")
