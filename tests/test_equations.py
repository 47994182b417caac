"""The core agrees with the NumPy rendering of the papers."""

import numpy as np
import pytest

import oracle
import swarmsum
from samples import Instance
from swarmsum.methods import MdsAcs
from swarmsum.solvers import Acs, Bpso, DpsoEda, LocalSearch

SEEDS = range(4)


def objective(instance, method):
    if method == "mds-acs":
        return oracle.word_coverage(instance.words, MdsAcs())
    return oracle.heronian(instance.sentences, mean=method == "dpso-eda-mean")


@pytest.mark.parametrize("seed", SEEDS)
def test_similarities(seed):
    instance = Instance.random(seed)
    sentences, matrix = swarmsum.similarity_matrix(instance.arguments["documents"], language="und")
    weights = oracle.tf_isf(oracle.term_counts(instance.sentences)[1])
    assert [each.text for each in sentences] == [instance.text(each) for each in instance.sentences]
    np.testing.assert_allclose(matrix, oracle.cosines(weights, weights), atol=1e-12)


def test_similarity_is_over_stems_without_stop_words():
    _, matrix = swarmsum.similarity_matrix("The boats sailed. A boat is sailing. It is so. The pier closed.")
    np.testing.assert_allclose(matrix, [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]], atol=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "method",
    [
        MdsAcs(),
        MdsAcs(weighting="tf-isf"),
        MdsAcs(alpha=0.8, beta=0.2, first_sentence_factor=3, tolerance=1e-7),
        MdsAcs(max_rounds=1),
    ],
    ids=lambda method: method.signature,
)
def test_word_scores(seed, method):
    instance = Instance.random(seed, budget=1000)
    summary = swarmsum.summarize(**instance.arguments, method=method)
    value = oracle.word_coverage(instance.words, method)
    gains = np.diff([value(range(count)) for count in range(len(instance.sentences) + 1)])
    np.testing.assert_allclose([each.score for each in summary.sentences], gains, rtol=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", ["dpso-eda", "dpso-eda-mean"])
@pytest.mark.parametrize("budget", [13, 45, 1000])
def test_fitness(seed, method, budget):
    instance = Instance.random(seed, budget=budget)
    summary = swarmsum.summarize(**instance.arguments, method=method)
    assert summary.objective == pytest.approx(objective(instance, method)(instance.chosen(summary)))
    assert summary.trace[-1] == pytest.approx(summary.objective)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", ["dpso-eda", "dpso-eda-mean", "mds-acs"])
@pytest.mark.parametrize(
    "solver",
    [
        DpsoEda(particles=6, iterations=30),
        DpsoEda(
            particles=4,
            iterations=30,
            w1=(0.6, 0.2),
            w2_slope=0.5,
            w2_intercept=0.5,
            mutation=0.04,
            learning_rate=0.5,
        ),
        Bpso(particles=4, iterations=25),
        Bpso(particles=4, iterations=25, inertia=(1.2, 1), cognitive=(1, 2), social=(3, 1), max_velocity=3),
    ],
    ids=lambda solver: solver.signature,
)
def test_swarm_updates(seed, method, solver):
    instance = Instance.random(seed, documents=5, sentences=8, budget=70)
    summary = swarmsum.summarize(**instance.arguments, method=method, solver=solver, seed=seed)
    full = method == "dpso-eda-mean"
    trace = oracle.swarm(objective(instance, method), instance.costs, instance.budget, solver, seed, full)
    np.testing.assert_allclose(summary.trace, trace, rtol=1e-5)


def test_one_draw_a_bit_is_the_printed_update():
    w1, w2, p, mutation = 0.3, 0.86, 0.25, 0.05
    r, sample, flip = np.random.default_rng(0).random((3, 400_000))
    for bit, best in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        unmutated = np.where(r < w1, bit, np.where(r < w2, sample < p, best))  # (19, 20, 22)
        printed = np.where(flip <= mutation, 1 - unmutated, unmutated).mean()  # (21)
        assert printed == pytest.approx(oracle.chance_of_one(bit, p, best, w1, w2, mutation), abs=0.003)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "solver",
    [
        Acs(iterations=5),
        Acs(iterations=25, ants=3, q0=0.3, per_cost=True),
        Acs(iterations=25, ants=4, q0=0.2, beta=1, local_decay=0.3, global_decay=0.6, initial_pheromone=0.02),
        Acs(iterations=25, ants=4, q0=0.5, beta=0),
    ],
    ids=lambda solver: solver.signature,
)
def test_colony_updates(seed, solver):
    instance = Instance.random(seed, documents=4, sentences=5, budget=55)
    summary = swarmsum.summarize(**instance.arguments, method="mds-acs", solver=solver, seed=seed)
    trace = oracle.colony(objective(instance, "mds-acs"), instance.costs, instance.budget, solver, seed)
    np.testing.assert_allclose(summary.trace, trace, rtol=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", ["mds-acs", "dpso-eda", "dpso-eda-mean"])
@pytest.mark.parametrize("solver", ["acs", "dpso-eda", "bpso", LocalSearch(effort=50)], ids=str)
def test_stochastic_solvers_find_the_optimum(seed, method, solver):
    instance = Instance.random(seed, documents=3, sentences=3)
    best = oracle.optimum(
        objective(instance, method), instance.costs, instance.budget, method == "dpso-eda-mean"
    )
    summary = swarmsum.summarize(**instance.arguments, method=method, solver=solver)
    assert summary.objective == pytest.approx(best, rel=1e-5)
    assert not summary.optimal


@pytest.mark.parametrize("seed", SEEDS)
def test_the_exact_solver_proves_the_optimum(seed):
    instance = Instance.random(seed, budget=45)
    summary = swarmsum.summarize(**instance.arguments, method="mds-acs", solver="exact")
    assert summary.optimal
    assert summary.objective == pytest.approx(
        oracle.optimum(objective(instance, "mds-acs"), instance.costs, 45), rel=1e-5
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_centroid_takes_the_most_central(seed):
    instance = Instance.random(seed)
    summary = swarmsum.summarize(**instance.arguments | {"words": None}, sentences=3, method="centroid")
    weights = oracle.tf_isf(oracle.term_counts(instance.sentences)[1])
    assert set(instance.chosen(summary)) == set(
        np.argsort(-oracle.cosines(weights.mean(axis=0), weights))[:3]
    )
