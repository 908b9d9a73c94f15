"""The report, as a reader meets it in Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import verbclasses
from tests.lexicon_corpus import HOSTILE

OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
VIEWS = "clusters", "verbs", "frames", "map", "scores", "about", "cluster/1", "verb/give"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")) and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE.split())


@pytest.fixture(scope="module")
def sample_page(sample_tables):
    return verbclasses.report(sample_tables)


@pytest.fixture
def visit(browser, write):
    """Opens a page. The test fails if it logs an error or asks for any other file."""
    faults = []

    def visit(html, view="", **options):
        page = browser.new_context(offline=True, **options).new_page()
        address = write("report.html", html).as_uri()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(f"{address}#{view}")
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []


def heading(page):
    return expect(page.locator("h1:visible"))


def test_a_verbs_page(visit, lexicon_tables):
    page = visit(verbclasses.report(lexicon_tables), "verb/break")
    expect(page).to_have_title("break · Verb lexicon")
    expect(page.locator(".frames .line")).to_have_text(["subj:obj70% 7", "subj30% 3"])
    expect(page.locator("blockquote").first).to_have_text("boy broke window plain.conllu, s0")
    expect(page.locator("blockquote b").first).to_have_text("broke")
    expect(page.locator(".slot").last.locator("li")).to_have_text(["window 4", "vase 3"])
    expect(page.locator(".alternation h3")).to_have_text(["causative with window", "passive"])
    nearest = verbclasses.similar(lexicon_tables, "break", top=1)["other"][0].as_py()
    page.locator("section.words a").first.click()
    heading(page).to_have_text(nearest)
    page.go_back()
    page.get_by_role("link", name=re.compile(r"^Cluster \d")).click()
    row = page.locator(".heat tr", has=page.get_by_role("link", name="break"))
    expect(row.locator("td").first).to_have_text("70")
    expect(page.locator(".heat thead th").first).to_have_text("subj:obj")


def test_searching_by_keyboard(visit, sample_page):
    page = visit(sample_page, "about")
    page.keyboard.press("/")
    page.keyboard.type("Whisp")
    expect(page.get_by_role("status")).to_have_text("1 verb and 1 cluster found.")
    expect(page.locator(".card:visible .match")).to_have_text("whisper")
    page.keyboard.press("Enter")
    heading(page).to_have_text("whisper")
    heading(page).to_be_focused()
    page.keyboard.press("Tab")
    nearest = page.locator(":focus").inner_text()
    page.keyboard.press("Enter")
    heading(page).to_have_text(nearest)
    page.go_back()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("Whisp")
    page.go_back()
    heading(page).to_have_text("How the tables were made")


def test_the_search_finds_labels_and_forms(visit, sample_page, lexicon_tables):
    page = visit(sample_page)
    total = page.locator(".card:visible").count()
    page.get_by_role("searchbox").fill("subj:that")
    assert 0 < page.locator(".card:visible").count() < total
    for label in page.locator(".card:visible .label").all_inner_texts():
        assert "subj:that" in label
    page.get_by_role("searchbox").fill("(.*")
    expect(page.get_by_role("status")).to_have_text("0 verbs and 0 clusters found.")
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".card:visible")).to_have_count(total)
    expect(
        visit(verbclasses.report(lexicon_tables), "search/drank").locator(".matches")
    ).to_have_text("drink")


def test_the_charts_answer_the_keyboard(visit, sample_page):
    page = visit(sample_page, "frames")
    expect(page.locator(".heat tbody tr")).to_have_count(60)
    page.get_by_role("combobox").press("ArrowDown")
    members = page.locator(".card").first.locator(".words a").all_text_contents()
    expect(page.locator(".heat tbody th")).to_have_text(members)

    page.get_by_role("link", name="Map").press("Enter")
    names = page.locator(".map text")
    expect(names.first).to_be_visible()
    seen = [names.all_text_contents()]
    for key in "+", "+", "ArrowLeft":
        page.locator(".map").press(key)
        assert names.all_text_contents() not in seen
        seen.append(names.all_text_contents())
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    heading(page).to_have_text(seen[-1][0])
    page.get_by_role("link", name="on the map").click()
    expect(page.locator(".map a.chosen")).to_have_text(seen[-1][0])


@pytest.mark.parametrize("width", [320, 1280])
def test_every_part_fits_the_screen(visit, sample_page, width):
    page = visit(sample_page, viewport={"width": width, "height": 700})
    titles = set()
    for view in (*VIEWS, "verb/%E0%A4%A", "cluster/none"):
        page.evaluate("view => new Promise(r => { onhashchange = r; location.hash = view; })", view)
        titles.add(page.locator("h1:visible").inner_text())
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view
    assert len(titles) == len(VIEWS) + 2


def test_scores_stand_beside_baselines_even_without_scripts(visit, planted_tables):
    clusters = {"1": {"eatax": 1.0, "eatbx": 1.0, "sayax": 1.0}, "2": {"saybx": 1.0, "saycx": 1.0}}
    gold = {verb: {verb[:3]: 1.0} for verbs in clusters.values() for verb in verbs}
    clustering = verbclasses.Clustering(clusters, [])
    page = visit(
        verbclasses.report(planted_tables, clustering=clustering, gold=gold),
        java_script_enabled=False,
    )
    expect(page.get_by_role("row", name="Modified purity")).to_contain_text("0.80")
    expect(page.get_by_role("row", name="any verb at all")).to_contain_text("0.40")
    expect(page.locator("#misplaced summary")).to_have_text("Cluster 1: 2 of 3 are in eat")
    expect(page.locator("#misplaced .words")).to_have_text("sayax say")


def test_latent_classes_have_the_papers_grid(visit, toy_tables):
    clustering = verbclasses.cluster(toy_tables, method="latent", clusters=1)
    page = visit(verbclasses.report(toy_tables, clustering=clustering))
    expect(page.locator(".grid thead th")).to_have_text(
        ["p = 1.000", "drink0.50", "eat0.40", "leak0.10"]
    )
    expect(page.locator(".grid tbody th")).to_have_text(["0.80 subj:obj", "0.20 subj"])
    expect(page.locator(".grid td")).to_have_text(["●", "●", "", "●", "", "●"])


def test_corpus_text_stays_text(visit, lexicon_tables):
    html = verbclasses.report(lexicon_tables, gold={HOSTILE[0]: {HOSTILE[1]: 1}, "eat": {"x": 1}})
    # The policy is a second guard, and the first must hold without it.
    page = visit(re.sub("<meta http-equiv.*?>", "", html))
    for word in (word for word in HOSTILE if word.isprintable()):
        page.get_by_role("link", name="Clusters").click()
        page.locator(".card").get_by_role("link", name=word, exact=True).click()
        heading(page).to_have_text(word)
        expect(page.locator("blockquote").first).to_contain_text(f"cat {word} {word}")
        expect(page.locator("blockquote cite").first).to_contain_text(f"<i>x.conllu, {word}")
    for view in "Verbs", "Frames", "Map", "Scores", "About":
        page.locator("nav").get_by_role("link", name=view).click()
        expect(page.locator("[aria-current=page]")).to_have_text(view)
        assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
        assert "hacked" not in page.title()
