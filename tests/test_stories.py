"""Grouping a mixed pile by story."""

import pickle
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swarmsum
from group_scores import b_cubed, dominated_piles, labels_of, news_pile, small_piles, topic_pile
from shared_data import ROOT
from swarmsum import Document, InputError, stories

NEWS = swarmsum.read(ROOT / "examples/news.jsonl")


def about(word):
    return tuple(index for index, each in enumerate(NEWS) if word in each.text)


def contents(found):
    """What a reader would see, with texts in place of indices."""
    texts = [each.text for each in found.documents]
    return [
        (
            story.headline,
            story.sources,
            sorted(texts[index] for index in story.documents),
            [(each.text, sorted(texts[index] for index in each.support)) for each in story.summary.sentences],
        )
        for story in found
    ]


def made_up(sizes, seed=0):
    """Stories of so many articles. Each story has words of its own among words that all have."""
    generator = random.Random(seed)

    def words(count):
        return [
            "".join(generator.choices("bdgklmnprt", k=3)) + "o" + "".join(generator.choices("aiukz", k=3))
            for _ in range(count)
        ]

    def sentence(own):
        return (
            " ".join(generator.sample(own, 4) + generator.choices(common, frequencies, k=7)).capitalize()
            + "."
        )

    common, texts, truth = words(2000), [], []
    frequencies = [1 / rank for rank in range(1, len(common) + 1)]
    for number, size in enumerate(sizes):
        own = words(20)
        texts += [" ".join(sentence(own) for _ in range(6)) for _ in range(size)]
        truth += [number] * size
    return texts, truth


def test_a_pile_falls_into_its_stories_largest_first():
    found = stories(NEWS)
    assert [story.documents for story in found[:3]] == [about("Senn"), about("Norvane"), about("Rovers")]
    assert {story.documents for story in found[3:]} == {about("symphony"), about("buses")}
    assert found[1].headline == "Norvane to build battery factory in Eastmere"
    assert pickle.loads(pickle.dumps(found)) == found


def test_each_summary_quotes_its_own_story_by_the_inputs_indices():
    for story in stories(NEWS, words=40):
        assert 0 < len(story.summary.text.split()) <= 40
        assert list(story.summary.documents) == NEWS
        for each in story.summary.sentences:
            assert NEWS[each.document].text[each.start : each.end] == each.text
            assert each.source == NEWS[each.document].name
            assert each.document in each.support
            assert set(each.support) <= set(story.documents)


def test_copies_go_with_their_original_and_count_once():
    symphony = NEWS[about("symphony")[0]]
    copies = [replace(symphony, text=f"{symphony.text} Reporting by desk {number}.") for number in range(9)]
    found = stories(NEWS + copies)
    assert [(len(story.documents), story.sources) for story in found] == [
        (10, 1),
        (5, 4),
        (3, 3),
        (2, 2),
        (1, 1),
    ]


def test_without_titles_a_headline_is_a_heading_or_else_an_opening_sentence():
    headed = stories([f"# {each.title}\n\n{each.text}" for each in NEWS])
    assert {story.headline for story in headed} <= {each.title for each in NEWS}
    for story in stories([each.text for each in NEWS]):
        assert story.headline.endswith(".")
        assert any(NEWS[index].text.startswith(story.headline) for index in story.documents)


def test_one_story_stays_whole_and_languages_may_mix():
    english, arabic = (swarmsum.read(ROOT / "examples" / name) for name in ("en", "ar"))
    assert [story.documents for story in stories(english)] == [(0, 1, 2, 3, 4)]
    found = stories(english + arabic)
    assert [(story.documents, story.summary.language) for story in found] == [
        ((0, 1, 2, 3, 4), "en"),
        ((5, 6, 7, 8), "ar"),
    ]


def test_unrelated_documents_are_each_a_story():
    unrelated = [NEWS[about(word)[0]].text for word in ("Senn", "Norvane", "Rovers", "symphony", "buses")]
    assert [len(story.documents) for story in stories(unrelated)] == [1] * 5


def test_dates_part_two_events_that_are_told_in_the_same_words():
    texts, _ = made_up([6, 3, 3, 1, 1])
    dates = ["2025-03-01"] * 3 + ["2026-03-01"] * 11
    assert stories(texts)[0].documents == (0, 1, 2, 3, 4, 5)
    dated = stories([Document(text, date=date) for text, date in zip(texts, dates, strict=True)])
    assert {(0, 1, 2), (3, 4, 5)} <= {story.documents for story in dated}


def test_a_story_may_run_for_months():
    texts, truth = made_up([6, 6, 6])
    documents = [Document(text, date=f"2026-{1 + index % 6 * 2:02}-01") for index, text in enumerate(texts)]
    assert b_cubed(labels_of(stories(documents)), truth) == 100


@pytest.mark.parametrize(
    "sizes", [[10, 5, 1, 1, 1, 1, 1], [50, 50, 5, 2] + [1] * 40, [300, 50] + [3, 1] * 100]
)
def test_stories_of_very_different_sizes(sizes):
    texts, truth = made_up(sizes)
    assert b_cubed(labels_of(stories(texts, method="lead", language="en")), truth) > 97


@pytest.mark.parametrize("others", [0, 3])
def test_a_story_that_fills_most_of_a_pile_stays_whole(others):
    for documents, _ in dominated_piles(*topic_pile("multiling2011_en"), others):
        assert len(set(stories(documents, method="lead")[0].documents) & set(range(10))) >= 9


def test_known_documents_leave_what_is_new():
    old = [each for each in NEWS if str(each.date) < "2026-04-15"]
    found = {story.documents: story.summary for story in stories(NEWS, known=old)}
    assert found[about("Rovers")].text == ""
    assert "crack in one pier" in found[about("Senn")].text
    assert all(NEWS[each.document] not in old for summary in found.values() for each in summary.sentences)


def test_a_large_known_pile_is_searched_for_each_story():
    texts, _ = made_up([3] * 60)
    assert {story.summary.text for story in stories(texts, known=texts[::-1])} == {""}


def test_order_and_threads_change_nothing():
    documents = NEWS + NEWS[:3] + [Document(text) for text in made_up([20, 5, 2, 1] * 8)[0]]
    expected = contents(stories(documents, threads=1))
    assert contents(stories(random.Random(0).sample(documents, len(documents)), threads=3)) == expected


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=30) | st.sampled_from([each.text for each in NEWS]), max_size=8))
def test_every_document_is_in_exactly_one_story(texts):
    found = stories(texts)
    assert sorted(index for story in found for index in story.documents) == list(range(len(texts)))
    assert contents(stories(texts[::-1])) == contents(found)


def test_nothing_to_tell():
    assert stories([]) == []
    (blank,) = stories([Document(" ", title="Picture of the day")])
    assert (blank.documents, blank.headline, blank.summary.text) == ((0,), "Picture of the day", "")
    assert {story.summary.text for story in stories(NEWS, words=2)} == {""}


def test_the_callers_errors_come_out():
    with pytest.raises(InputError, match="words"):
        stories(NEWS, words=0)
    with pytest.raises(ZeroDivisionError):
        stories(NEWS, scorer=lambda query, sentences: 1 / 0)


@pytest.mark.parametrize(("corpus", "least"), [(None, 91), ("multiling2011_ar", 85), ("neus_train", 84)])
def test_real_news(corpus, least):
    documents, truth = topic_pile(corpus) if corpus else news_pile()
    assert b_cubed(labels_of(stories(documents, method="lead")), truth) > least
    small = [b_cubed(labels_of(stories(pile)), own) for pile, own in small_piles(documents, truth, count=5)]
    assert sum(small) / len(small) > least
