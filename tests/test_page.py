"""The HTML page and the notebook view, in a real browser."""

from pathlib import Path

import pytest

from sample_files import EXAMPLES
from sample_summaries import (
    UNRULY,
    UNRULY_RESULTS,
    sample_points,
    sample_stories,
    sentence_of,
    summary_of,
    written,
)
from swarmsum import Document, Story, read
from swarmsum.records import Stories

PHONE = {"width": 340, "height": 640}
DESKTOP = {"width": 1280, "height": 720}


def news(language):
    """Quotes a paragraph of the last article, and two of the first."""
    documents = read(EXAMPLES / language)
    places = [(len(documents) - 1, 3), (0, 4), (0, 2)]
    quoted = [(index, documents[index].text.split("\n\n")[number].strip()) for index, number in places]
    return summary_of(documents, quoted, language, key_terms=("one", "two"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens HTML from a file. Afterwards, nothing else may have been requested, and nothing logged."""
    events, pages = [], []

    def show(html, viewport=DESKTOP, **options):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8-sig")
        page = browser.new_page(viewport=viewport, **options)
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield show
    for page in pages:
        page.close()
    assert events == []


def style(locator, name):
    return locator.first.evaluate(f"element => getComputedStyle(element).{name}")


def in_view(locator, viewport):
    return 0 <= locator.bounding_box()["y"] < viewport["height"]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_click_goes_to_the_marked_sentence_and_another_comes_back(show, language, viewport):
    summary = news(language)
    page = show(summary.to_html(sources="full"), viewport)
    assert page.locator("mark").count() == len(summary.sentences)
    for link, sentence in zip(page.locator(".summary a").all(), summary.sentences, strict=True):
        link.click()
        mark = page.locator("mark:target")
        assert mark.text_content() == sentence.text
        assert in_view(mark, viewport)
        source = page.locator("article:has(:target) .text")
        assert source.text_content() == summary.documents[sentence.document].text.strip()
        mark.click()
        assert sentence.line in page.locator(".summary :target").text_content()
        assert in_view(link, viewport)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


@pytest.mark.parametrize(("language", "direction"), [("en", "ltr"), ("ar", "rtl")])
def test_the_layout_follows_the_language(show, language, direction):
    page = show(news(language).to_html())
    assert page.locator("html").get_attribute("lang") == language
    assert {style(page.locator(part), "direction") for part in ("html", ".summary li", "mark")} == {direction}
    summary, sources = (page.locator(part).bounding_box()["x"] for part in (".summary", ".sources"))
    assert (summary < sources) == (direction == "ltr")


def test_a_sentence_runs_the_way_most_of_its_letters_do(show):
    arabic, english = (
        "BBC قالت إن المحطة افتتحت يوم الأحد.",
        "The plant opened on Sunday, as had been planned.",
    )
    page = show(summary_of([arabic, english], [(0, arabic), (1, english)]).to_html())
    assert [style(mark, "direction") for mark in page.locator("mark").all()] == ["rtl", "ltr"]


def test_key_terms_shares_and_the_plot_are_shown(show):
    documents = [Document("One two three. Four.", "news/a.txt"), Document("Five.", "news/b/c.txt")]
    page = show(summary_of(documents, [(1, "Five."), (0, "One two three.")], key_terms=("two",)).to_html())
    assert page.locator(".terms li").all_inner_texts() == ["two"]
    assert page.locator(".shares:visible, .plot:visible, code:visible").count() == 0
    page.locator(".method summary").click()
    assert page.locator(".shares .name").all_inner_texts() == ["b/c.txt", "a.txt"]
    assert page.locator(".shares .percent").all_inner_texts() == ["25%", "75%"]
    assert page.locator(".plot .steps").bounding_box()["height"] > 50


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_contrast_in_both_colour_schemes(show, scheme):
    def luminance(colour):
        channels = (float(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(","))
        return sum(weight * c**2.2 for weight, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True))

    page = show(news("en").to_html(), color_scheme=scheme)
    for element in page.locator("body, mark, .badge").all():
        ink, paper = (luminance(style(element, name)) + 0.05 for name in ("color", "backgroundColor"))
        assert (ink / paper if scheme == "dark" else paper / ink) > 4.5


@pytest.mark.parametrize("kind", UNRULY_RESULTS)
@pytest.mark.parametrize("view", ["page", "groups", "notebook"])
def test_users_markup_stays_text(show, view, kind):
    result = UNRULY_RESULTS[kind]()
    html = {
        "page": result.to_html(title=UNRULY),
        "groups": written("html", result, UNRULY),
        "notebook": result._repr_html_(),
    }
    page = show(html[view], PHONE)
    assert page.locator("script, img").count() == 0
    assert UNRULY[: UNRULY.index("\x1b")] in page.locator("body").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_each_group_has_its_own_sources(show):
    page = show(written("html", summary_of(["It works."], [(0, "It works.")]), "Kettle", "Bag"))
    assert page.locator("nav a").all_inner_texts() == ["Kettle", "Bag"]
    page.locator(".summary a").last.click()
    assert page.locator("section:has(mark:target) > header h2").inner_text() == "Bag"


def test_many_unquoted_documents_are_folded_away(show):
    summary = summary_of([f"Review {number}." for number in range(50)], [(30, "Review 30.")])
    page = show(summary.to_html(sources="full"))
    assert page.locator(".text:visible").all_inner_texts() == ["Review 30."]
    page.locator(".sources summary").click()
    assert page.locator(".text:visible").count() == 50


def test_support_and_disputed_figures_stand_beside_the_sentence(show):
    documents = [Document("It cost 5 million."), Document("So: 5 million."), Document("It cost 7 million.")]
    fields = {"support": (0, 1), "disputed": (sentence_of(documents, 2, "It cost 7 million."),), "page": 12}
    page = show(summary_of(documents, [(0, "It cost 5 million.", fields)]).to_html(title="Costs"))
    assert page.title() == page.locator("h1").inner_text() == "Costs"
    assert page.locator(".summary :is(.place, .support):visible").all_inner_texts() == ["p. 12", "2 sources"]
    page.locator(".disputed").click()
    assert page.locator("mark:target").inner_text() == "It cost 7 million."


def test_code_keeps_its_lines(show):
    code = "if a:\n    b()"
    page = show(summary_of([code], [(0, code, {"kind": "code"})]).to_html())
    assert page.locator(".line, mark").all_inner_texts() == [code, code]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_briefing_places_its_stories_on_a_time_line(show, viewport):
    page = show(sample_stories().to_html(), viewport)
    boxes = [dot.bounding_box() for dot in page.locator(".moment").all()]
    first, last, between = (box["x"] + box["width"] / 2 for box in boxes)
    assert first + 100 < last
    assert between == pytest.approx((first + last) / 2, abs=1)
    assert page.locator(".story-sources .name").all_inner_texts() == ["c.txt", "a.txt", "b.txt", "d.txt"]
    page.locator(".time-line a").last.click()
    assert page.locator(":target h2").inner_text() == "School opens"
    page.locator(".summary a").click()
    assert page.locator(":target .name").inner_text() == "a.txt"
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_an_arabic_briefing_folds_its_lone_stories_and_surplus_sources(show):
    documents = [Document("افتتحت المدرسة.")] * 40
    summary = summary_of(documents, [(19, "افتتحت المدرسة.")], "ar")
    stories = [Story(tuple(range(20)), "مدرسة", summary, 20), *[Story((19,), "خبر", summary)] * 20]
    page = show(Stories(stories, documents=documents).to_html(), PHONE)
    assert (page.locator("h1").inner_text(), style(page.locator(".story"), "direction")) == ("الموجز", "rtl")
    sources = page.locator(".story").first.locator(".story-sources li:visible")
    assert (page.locator(".story:visible").count(), sources.count()) == (12, 6)
    for fold in page.locator("summary").all():
        fold.click()
    assert (page.locator(".story:visible").count(), sources.count()) == (21, 20)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize(("language", "count"), [("en", "2 of 4"), ("ar", "2 من 4")])
def test_points_are_bars_that_open_onto_their_quotations(show, language, count):
    page = show(sample_points(language).to_html(), PHONE)
    longer, shorter = (bar.bounding_box()["width"] for bar in page.locator(".bar span").all())
    assert longer == pytest.approx(2 * shorter, abs=1)
    assert page.locator(".count").first.inner_text() == count
    assert page.locator(".complaint .rating").all_inner_texts() == ["1.8★"]
    assert page.locator(".quotations:visible").count() == 0
    page.locator(".bar").first.click()
    assert page.locator(".quotations:visible .line").all_inner_texts() == ["It is light.", "So light!"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_an_empty_summary_says_so(show):
    summary = summary_of([], [], trace=())
    assert "nothing to summarize" in show(summary.to_html()).locator("main").inner_text()
    assert "nothing to summarize" in summary._repr_html_()


def test_the_notebook_view_cites_its_sources_and_styles_nothing_else(show):
    summary = news("ar")
    page = show(summary._repr_html_())
    assert page.locator("p").all_inner_texts() == [
        f"{sentence.line} [{number}]" for sentence, number in zip(summary.sentences, (1, 2, 2), strict=True)
    ]
    assert page.locator("bdi").all_inner_texts() == [Path(s.source).name for s in summary.sentences[:2]]
    assert style(page.locator("p"), "direction") == "rtl"
    assert page.locator("style, [id]").count() == 0
