"""Counting the points that many documents make."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swarmsum
from group_scores import key_point_scores
from shared_data import ROOT, records
from swarmsum import Document, InputError, points

REVIEWS = swarmsum.read(ROOT / "examples/speaker-reviews.csv")
FEATURES = [
    "screen",
    "keyboard",
    "trackpad",
    "hinge",
    "webcam",
    "charger",
    "speakers",
    "case",
    "fan",
    "ports",
    "camera",
    "cable",
]


def rated(*rows):
    """From (how many, rating, text)."""
    return [Document(text, metadata={"stars": stars}) for count, stars, text in rows for _ in range(count)]


def tallies(found):
    return {point.sentence.text: len(point.documents) for point in found}


def saying(word):
    return {index for index, each in enumerate(REVIEWS) if word in each.text.lower()}


@pytest.mark.parametrize(
    "written", ["4", "4%", "4,0", "4/5", "4 stars", "4.0 out of 5 stars", "4 von 5 Sternen", "★★★★☆"]
)
def test_a_rating_is_read_as_shops_write_it(written):
    reviews = [swarmsum.Document("The handle stays cold.", metadata={"stars": written})] * 3
    assert [point.rating for point in points(reviews, rating="stars")] == [4]


@pytest.mark.parametrize("rating", ["rating", None])
def test_the_documents_counted_are_those_that_make_the_point(rating):
    found = points(REVIEWS, rating=rating)
    for word in ("clear", "battery", "drop", "setup", "charging port", "tinny"):
        counted = max(
            (set(point.documents) for point in found),
            key=lambda own: len(own & saying(word)) / len(own | saying(word)),
        )
        assert counted <= saying(word)
        assert len(counted) >= 0.65 * len(saying(word))
    counts = [len(point.documents) for point in found]
    assert counts == sorted(counts, reverse=True)


def test_a_point_carries_its_evidence():
    for point in points(REVIEWS, rating="rating"):
        assert point.sentence == point.quotations[0]
        assert point.documents == tuple(sorted(each.document for each in point.quotations))
        assert all(
            REVIEWS[each.document].text[each.start : each.end] == each.text for each in point.quotations
        )
        assert point.rating == pytest.approx(
            sum(int(REVIEWS[i].metadata["rating"]) for i in point.documents) / len(point.documents)
        )
        assert point.terms
        assert all(any(term in each.text for each in point.quotations) for term in point.terms)


def test_empty_praise_is_no_point():
    empty = [
        "This is a great product!",
        "Love it.",
        "Works great, highly recommend.",
        "I love this kettle.",
        "Great kettle!",
    ]
    reviews = rated(*[(20, 5, text) for text in empty], (4, 5, "The handle stays cold."))
    assert (
        tallies(points(reviews, rating="stars")) == tallies(points(reviews)) == {"The handle stays cold.": 4}
    )


@pytest.mark.parametrize(
    ("praise", "complaint"),
    [
        ("The battery life is great.", "The battery life is terrible."),
        ("The battery life is good.", "The battery life is not good."),
        ("I had no problems with the zip.", "I had problems with the zip."),
        ("The strap is long.", "The strap is too long."),
        ("The vaccine is safe for children.", "The vaccine is not safe for children."),
        ("البطارية ممتازة في هذا الهاتف.", "البطارية سيئة في هذا الهاتف."),
        ("Der Akku ist sehr gut und hält lange.", "Der Akku ist leider schlecht und hält nicht lange."),
    ],
)
def test_opposites_are_different_points(praise, complaint):
    assert tallies(points([praise] * 9 + [complaint] * 5)) == {praise: 9, complaint: 5}


def test_a_failure_is_a_point_and_a_bare_verdict_is_not():
    reviews = rated((9, 5, "It works."), (5, 1, "Terrible, do not buy."), (3, 1, "It does not work."))
    assert tallies(points(reviews, rating="stars", language="en")) == {"It does not work.": 3}


def test_requests_about_one_subject_are_told_apart():
    requests = ["The app needs a dark mode.", "Please add dark mode to the app."] * 10
    requests += ["Export to PDF is missing from the app.", "The app should export reports as PDF."] * 3
    assert [point.documents for point in points(requests)] == [tuple(range(20)), tuple(range(20, 26))]


def test_a_word_that_many_use_in_passing_is_no_point():
    passing = [
        "I wear them to the office with a lovely scarf.",
        "We wear them at weddings and get great photographs.",
        "I wear them on Sundays for my wonderful choir.",
        "I wear them in the garden among beautiful roses.",
    ]
    reviews = rated(*[(1, 5, text) for text in passing], (3, 5, "The sole is sturdy."))
    assert tallies(points(reviews, rating="stars")) == {"The sole is sturdy.": 3}


def test_the_same_words_are_one_point_whatever_else_their_reviews_say():
    same = "The sound cuts out every few minutes."
    reviews = rated(
        (6, 1, f"{same} Terrible."), (6, 3, same), (6, 5, f"{same} Love it."), (9, 5, "The lid is sturdy.")
    )
    assert [len(point.documents) for point in points(reviews, rating="stars")] == [18, 9]


def test_a_sentence_may_make_a_point_on_each_side():
    both = "The screen is bright but the fan is noisy."
    found = points(["The screen is bright."] * 4 + ["The fan is noisy."] * 3 + [both])
    assert [point.documents for point in found] == [(0, 1, 2, 3, 7), (4, 5, 6, 7)]


def test_ratings_teach_which_words_are_which():
    # No list has Dutch.
    long, short = (
        "De batterij van de telefoon houdt het dagen vol.",
        "De batterij van de telefoon houdt het minuten vol.",
    )
    found = points(
        rated((30, 5, long), (8, 1, short), (40, 5, "Geweldig product!")), rating="stars", language="nl"
    )
    assert [(point.sentence.text, len(point.documents), point.rating) for point in found] == [
        (long, 30, 5),
        (short, 8, 1),
    ]


@pytest.mark.parametrize(("best", "worst"), [(5, 1), (10, 2), (1, 0), (1, -1), ("4,5", " 1.5 ")])
@pytest.mark.parametrize("top", [2, 10])
def test_a_tenths_complaint_appears_among_the_delighted(best, worst, top):
    generator, complaint = random.Random(0), "The sound cuts out every few minutes."
    praise = [
        " ".join(f"The {each} is excellent." for each in generator.sample(FEATURES, 3)) for _ in range(180)
    ]
    found = points(
        rated(*[(1, best, text) for text in praise], (20, worst, complaint)), rating="stars", top=top
    )
    assert len(found) == top
    assert tallies(found)[complaint] == 20


def test_praise_appears_among_the_complaints():
    reviews = rated(
        *[(10, 1, f"The {each} is terrible.") for each in FEATURES], (3, 5, "Delivery was quick.")
    )
    assert "Delivery was quick." in tallies(points(reviews, rating="stars", top=5))


def test_counts_hold_past_the_sample():
    reviews = [
        f"The {each} is excellent." for number, each in enumerate(FEATURES, 1) for _ in range(100 * number)
    ]
    assert [len(point.documents) for point in points(reviews, top=20)] == list(range(1200, 0, -100))
    assert tallies(points(["The lid is sturdy."] * 9000)) == {"The lid is sturdy.": 9000}


def test_counts_of_requests_hold_past_the_sample():
    requests = ["Add a dark mode.", "Dark mode at night."] * 1500 + ["Export reports as PDF."] * 1000
    assert [len(point.documents) for point in points(requests)] == [3000, 1000]


def test_a_long_review_posted_many_times_is_one_voice():
    spam = "The strap snapped on the first day and the seller would not answer any of my many messages."
    spam += " So I had to buy another one from a shop in town."
    assert tallies(points([spam] * 9 + ["The lid is sturdy."] * 2)) == {"The lid is sturdy.": 2}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.text(max_size=30) | st.sampled_from([each.text for each in REVIEWS[:12]]),
            st.none() | st.floats(-9, 9),
        ),
        max_size=25,
    )
)
def test_order_changes_nothing(rows):
    def contents(rows):
        found = points(rated(*[(1, stars, text) for text, stars in rows]), rating="stars")
        return [
            (point.terms, point.rating, [(each.text, rows[each.document]) for each in point.quotations])
            for point in found
        ]

    assert contents(rows) == contents(rows[::-1])


def test_nothing_in_common():
    assert points([]) == points([], rating="stars") == points(["", "The lid is sturdy."]) == []


def test_a_blank_rating_is_left_out_of_the_mean():
    reviews = rated(*[(1, stars, "The lid is sturdy.") for stars in (4, "5", "", None, math.nan)])
    assert [(len(point.documents), point.rating) for point in points(reviews, rating="stars")] == [(5, 4.5)]


@pytest.mark.parametrize("stars", ["five", "nan", "1,000,000", math.inf, 10**400, [5]])
def test_a_rating_that_is_not_a_number_names_its_row(stars):
    with pytest.raises(InputError, match=r"'stars' of reviews\.csv:7 is .* not a number"):
        points(
            [*rated((1, 5, "Fine.")), Document("Fine.", "reviews.csv:7", {"stars": stars})], rating="stars"
        )
    with pytest.raises(InputError, match="of document 1 is"):
        points(rated((1, 5, "Fine."), (1, stars, "Fine.")), rating="stars")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"rating": "score"}, "choose from 'id', 'rating'"),
        ({"rating": 5}, "name of a metadata field"),
        ({"top": 0}, "top"),
        ({"words": 50}, "words does not apply"),
    ],
)
def test_wrong_settings(wrong, message):
    with pytest.raises(InputError, match=message):
        points(REVIEWS, **wrong)


def test_real_arguments():
    scores = [
        key_point_scores([point.documents for point in points(group["documents"])], group["matches"])
        for group in records("gold/key_points")
    ]
    precision, _, f_score = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    assert precision > 0.62
    assert f_score > 0.56


def test_ratings_on_two_scales_are_refused():
    reviews = [
        swarmsum.Document("The handle stays cold.", metadata={"stars": each}) for each in ("4/5", "4/10")
    ]
    with pytest.raises(swarmsum.InputError, match="one scale"):
        points(reviews, rating="stars")


@pytest.mark.parametrize(
    "dissent",
    ["It is far from easy to clean.", "It is anything but easy to clean.", "I wish it was easy to clean."],
)
def test_a_denial_in_other_words_is_not_counted_with_what_it_denies(dissent):
    reviews = ["It is easy to clean.", "Very easy to clean.", "Really easy to clean.", dissent]
    assert [(len(point.documents), point.sentence.text == dissent) for point in swarmsum.points(reviews)] == [
        (3, False)
    ]
