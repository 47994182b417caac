import math
import random

import pytest

from swarmsum import InputError
from swarmsum.evaluation import average
from swarmsum.evaluation.statistics import compare


def test_students_sleep_data():
    """Cushny and Peebles' two drugs, as in Student's paper: t = 4.06 on 9 degrees of freedom."""
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    assert compare(second, first) == pytest.approx((100 * (2.33 - 0.75) / 0.75, 0.002833), abs=1e-6)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 51, 300])
def test_p_is_the_area_in_the_tails(count):
    chance = random.Random(count)
    differences = [chance.gauss(1 / math.sqrt(count), 1) for _ in range(count)]
    mean, degrees = sum(differences) / count, count - 1
    t = abs(mean) / math.sqrt(sum((each - mean) ** 2 for each in differences) / degrees / count)
    scale = math.exp(math.lgamma(count / 2) - math.lgamma(degrees / 2)) / math.sqrt(degrees * math.pi)
    points = [(step + 0.5) * t / 20_000 for step in range(20_000)]
    middle = 2 * t * sum(scale * (1 + x * x / degrees) ** (-count / 2) for x in points) / len(points)
    assert compare(differences, [0] * count).p == pytest.approx(1 - middle, abs=1e-6)


def test_comparisons_without_spread():
    assert compare([0.5, 0.25], [0.5, 0.25]) == (0, 1)
    assert compare([0.5, 0.5, 0.5], [0.25, 0.25, 0.25]) == (100, 0)
    assert compare([0.5], [0]) == (None, None)


def test_the_interval_holds_the_true_mean_about_as_often_as_it_says():
    chance, held = random.Random(0), 0
    for _ in range(300):
        estimate = average([{"m": [chance.random()] * 3} for _ in range(60)], confidence=80)["m"].f
        held += estimate.low <= 0.5 <= estimate.high
    assert held / 300 == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("scores", [[], [{"a": (1, 1, 1)}, {"b": (1, 1, 1)}], {"a": (1, 1, 1)}])
def test_only_like_results_are_averaged(scores):
    with pytest.raises(InputError, match="same metrics"):
        average(scores)
