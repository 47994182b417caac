"""Saved web pages: their style sheets, and which of their text is the article."""

import datetime

import pytest

from markup_samples import load, paragraphs
from sample_files import EXAMPLES, blocks
from swarmsum import InputError


def test_a_style_sheet_hides_only_what_it_never_shows(tmp_path):
    page = """<style>.old, #x {text-decoration: line-through} .wide {display: none}
        @media (min-width: 9em) { .wide {display: inline} .narrow {display: none} } .no {display:none}</style>
        <p>It costs <b class="a old">40</b><b class=wide>55</b>
        <b class=narrow>pounds</b><b class=no>!</b>."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55 pounds."]


def test_a_rule_for_what_is_inside_another_element_applies_only_there(tmp_path):
    page = """<style>.price .old {text-decoration: line-through}</style>
        <p class=price>It costs <b><i class=old>40</i></b>55.<p>The <i class=old>old</i> pier stays."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55.", "The old pier stays."]


def test_longer_selectors_are_matched_and_an_elements_own_style_wins(tmp_path):
    page = """<style>p > i.a, div.b p .c, .d.e, .f {display: none}</style>
        <div class=b><p>It <i class=a>never </i>
        <b><i class=a>costs</i></b> <i class=c>4</i><i class="d e">0</i><i class=e>55</i>
        <i class=f style="display: inline">pounds</i>."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55 pounds."]


@pytest.mark.parametrize(
    ("rules", "is_hidden"),
    [
        ("[data-x] {display: none}", True),
        ('i[data-x="old price"] {visibility: hidden}', True),
        ("p > [data-x^=old] {display: none}", True),
        ("small {display: none}", True),
        (".price small {text-decoration: line-through} b small {display: block}", True),
        (".was {display: inline-block; text-decoration: line-through}", True),
        (".was:not(.now, .new) {display: none}", True),
        (".was {display: inline} .was:not(.now) {display: none}", True),
        (".price > :first-child {display: none}", True),
        ("p :is(u, i):nth-child(1):has(small) {text-decoration: line-through}", True),
        ("nav + p i, u ~ i {display: none}", False),
        (".was:not(i), .was::before, .was:hover, .was:nth-child(2), .was:odd {display: none}", False),
        (".was:not(.seen) {opacity: 0} html:not(.loaded) .was {display: none}", False),
        ("[data-x=new], [data-y], b small, b.was {display: none}", False),
        ("i {display: none} .was {display: inline}", False),
        ("small {display: none} p:hover small {display: inline}", False),
        ("[v-cloak] {display: none} [data-x] {opacity: 0}", False),
    ],
)
def test_tags_and_attributes_select_what_is_hidden(tmp_path, rules, is_hidden):
    price = '<i class=was data-x="old price" v-cloak><small>40 </small></i>'
    page = f"<style>{rules}</style><p class=price>It costs {price}55."
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55." if is_hidden else "It costs 40 55."]


def test_a_sheet_counts_the_elements_that_are_not_read(tmp_path):
    rules = r"script + p, p:nth-child(4), .md\:old {display: none}"
    page = "<script></script><p>It is safe.<p>It is <b class=md:old>never </b>shut.<p>It is new."
    assert paragraphs(tmp_path / "a.html", f"<style>{rules}</style><div>{page}") == ["It is shut."]


def test_a_style_sheet_that_was_saved_beside_a_page_is_obeyed(tmp_path):
    (tmp_path / "a page_files").mkdir()
    (tmp_path / "a page_files/site.css").write_text("p {color: #fff} .old {text-decoration: line-through}")
    page = '<link rel=stylesheet href="./a%20page_files/site.css"><p>It costs <i class=old>40</i>55.'
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55."]


def test_a_word_processors_page_keeps_its_short_lines_and_its_notes(tmp_path):
    page = """<p>The office has moved to a new address by the river.<p>Quay House<br>4 Mill Lane
        <p>It opens in May.<div id=sdfootnote1><p><a href="#a">1</a>2025 was the year of the survey.</div>"""
    assert blocks(load(tmp_path / "a.html", page), "kind")[1:] == [
        *(("paragraph", "Quay House"), ("paragraph", "4 Mill Lane"), ("paragraph", "It opens in May.")),
        ("note", "2025 was the year of the survey."),
    ]


@pytest.mark.parametrize(
    "head",
    [
        """<title>The sea wall fails | Courier</title><link rel=canonical href="https://example.org/a">
        <meta property=og:site_name content=Courier><meta name=date content="12 March 2024">""",
        """<meta property=og:url content="https://example.org/a"><script type="application/ld+json">
        {"@graph": [{"headline": "The sea wall fails", "datePublished": "2024-03-12",
        "publisher": {"name": "Courier"}}]}</script>""",
    ],
    ids=["tags", "linked data"],
)
def test_a_page_is_cited_from_its_head(tmp_path, head):
    page = load(tmp_path / "a.html", f"{head}<h1>The sea wall fails</h1><p>It gave way on Tuesday.")
    assert (page.title, page.author, page.url) == ("The sea wall fails", "Courier", "https://example.org/a")
    assert page.date == datetime.date(2024, 3, 12)


def test_a_section_is_not_taken_for_the_title_of_a_page(tmp_path):
    page = "<h1>Causes</h1><p>The wall was old.<h1>Remedies</h1><p>Build a new one."
    assert load(tmp_path / "a.html", page).title is None


def test_text_after_the_end_of_a_page_is_read_and_endless_nesting_is_refused(tmp_path):
    page = "<body><p>The wall gave way.</p></body></html><p>The town was flooded.</p>"
    assert paragraphs(tmp_path / "a.html", page) == ["The wall gave way.", "The town was flooded."]
    with pytest.raises(InputError, match="nested too deeply"):
        load(tmp_path / "a.html", "<div>" * 5000 + page)


@pytest.mark.parametrize("container", ["article", "div"])
@pytest.mark.parametrize("length", [3, 6])
@pytest.mark.parametrize("name", ["en/1-coast-courier.txt", "ar/1-akhbar-alwaha.txt"])
def test_a_page_gives_its_article_alone(tmp_path, name, length, container):
    headline, _, *body = (EXAMPLES / name).read_text(encoding="utf-8").strip().split("\n\n")[:length]
    page = f"""<?xml version="1.0" encoding="iso-8859-1"?><!doctype html><html><head><title>The site</title>
        <style>p {{color: red}}</style><script>var notProse = 1;</script></head><body>
        <header><a href="/">The site</a> Subscribe today.</header>
        <nav><ul><li><a href="/news">News</a><li><a href="/sport">Sport</a></ul></nav>
        <{container}><h1>{headline}</h1>{"".join(f"<p>{text}</p>" for text in body)}
        <pre><code>print("not prose")</code></pre></{container}>
        <aside><p>Read ten more stories like this one.</p></aside>
        <footer><p>All rights are reserved by the site.</p></footer></body></html>"""
    assert paragraphs(tmp_path / "a.html", page) == [headline, *body, 'print("not prose")']


def test_inline_markup_does_not_split_or_glue_words(tmp_path):
    fragment = (
        "<p>The <b>sea</b> wall at the <a href='/q'>quay</a> fail<i>ed</i> &amp; the\nwater came in."
        "<sup><a href='#n1'>[1]</a></sup> Run <code>pump</code> now,<br>they said.</p>"
        "<ul><li>One item<li>Another</ul>"
    )
    assert paragraphs(tmp_path / "a.html", fragment) == [
        "The sea wall at the quay failed & the water came in. Run pump now, they said.",
        *("One item", "Another"),
    ]


def test_prose_that_stands_bare_between_listings_is_kept(tmp_path):
    prose = "This sets the input and the output to binary, which keeps line ends as they are."
    page = f"<p>The program starts with its headers.<pre>one()</pre>{prose}<pre>two()</pre>"
    assert paragraphs(tmp_path / "a.html", page)[1:] == ["one()", prose, "two()"]


def test_a_manual_keeps_the_text_that_a_news_page_would_lose(tmp_path):
    entries = [
        (
            f"The {name} pump is started from the panel by the door.",
            f"Open the {name} valve before it is started.",
        )
        for name in ["north", "south", "east", "west", "upper", "lower", "inner", "outer", "spare", "old"]
    ]
    page = "".join(f"<p>{text}</p><div class=message-container>{more}</div>" for text, more in entries)
    assert paragraphs(tmp_path / "a.html", f"<article>{page}</article>")[:19] == [*sum(entries, ())][:19]


STORY = "The council met on Tuesday and talked for a long while about the harbour wall and its repair. " * 4
LOST = "The mayor spoke against the plan."


@pytest.mark.parametrize(
    "page",
    [
        "<div class=post><div>{}</div></div><div class='post reply'><div>{}</div></div>",
        "<main><article><p>{}</article><section><p>{}</section></main>",
        "<div class=content><p>{}</div><div>{}</div>",
        "<article><p>{}</p><aside class=note>{}</aside></article>",
        "<article><p>{}</p><figure><figcaption>{}</figcaption></figure></article>",
        "<article><p>{}</p><section id=social-impact><h2>Social impact</h2><p>{}</section></article>",
        "<article><p>{}</article><article class='post author-desk'><p>{}</article>",
        "<article><p>{}</article><section class=footnotes><p>{}</section>",
    ],
)
def test_prose_beside_the_main_text_is_kept_but_furniture_is_not(tmp_path, page):
    boxes = ("cookie-bar", "comments", "relatedStories", "newsletter")
    furniture = "".join(f"<div class={name}><p>Unwanted words stand in this box.</div>" for name in boxes)
    furniture += "<p><a href=/more>Unwanted words lead to another story.</a>"
    text = load(tmp_path / "a.html", f"<div class=main>{page.format(STORY, LOST)}</div>{furniture}").text
    assert (text.startswith(STORY.strip()), text.endswith(LOST)) == (True, True)


@pytest.mark.parametrize(
    "box", ["<div class=share-price><p>{}</div>", "<aside>{}</aside>", "<footer>{}</footer>"]
)
@pytest.mark.parametrize(
    "page",
    [
        "<article><div><p>{0}</div>{1}</article>",
        "<div class=story><p>{0}</p>{1}</div>",
        "<p>{0}</p>{1}<p>{0}",
    ],
)
def test_prose_in_a_box_inside_the_article_is_kept(tmp_path, page, box):
    advert = "<div class=newsletter><p>Unwanted words ask for your address.</div>"
    outside = "<footer><p>Unwanted words stand at the foot of the page.</footer>"
    found = paragraphs(tmp_path / "a.html", page.format(STORY, box.format(LOST) + advert) + outside)
    assert set(found) == {STORY.strip(), LOST}


def test_a_page_without_text_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.html has no article text"):
        paragraphs(tmp_path / "a.html", "<html><body><div id=app></div><script>go()</script></body></html>")


def test_a_section_is_not_furniture_by_an_id_that_is_made_from_its_heading(tmp_path):
    subjects = ["Purpose", "Cookies", "Comments", "Newsletter", "Sharing"]
    said = [f"This part of the policy is about {each.lower()}, and holds for a year." for each in subjects]
    html = "".join(
        f"<section id={e.lower()}><h2>{e}</h2><p>{s}</section>" for e, s in zip(subjects, said, strict=True)
    )
    assert paragraphs(tmp_path / "a.html", html)[1::2] == said


OPENING = "The council met on Tuesday evening to discuss the future of the harbour and its ageing sea wall."


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("<p>These are recalled:<ul><li><a href=/a>Kettle K2</a></ul>", ["These are recalled:", "Kettle K2"]),
        ("<p>You may also like:<ul><li><a href=/a>Kettle K2</a></ul>", ["You may also like:"]),
        ("<ul><li><div class='checkbox checkbox-off'></div> Deposit is paid</ul>", ["☐ Deposit is paid"]),
        ("<p>The delay was <b>3</b><span class=badge>14 days</span>.", ["The delay was 3 14 days."]),
        ("<div class=alert><b>Warning</b>Do not moor here.</div>", ["Warning Do not moor here."]),
        (
            "<table><tr><td>Basic<td><i class='fa fa-times'></i><td><i class='fa fa-check'></i></table>",
            ["| Basic | ✗ | ✓ |"],
        ),
        ("<table><tr><td>Aspirin<td colspan=2>Never</table>", ["| Aspirin | Never | Never |"]),
    ],
)
def test_lists_of_links_labels_and_icons_read_as_they_look(tmp_path, markup, seen):
    assert paragraphs(tmp_path / "a.html", f"<article><p>{OPENING}</p>{markup}</article>") == [OPENING, *seen]
