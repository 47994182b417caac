"""The papers' equations in plain NumPy, to check the core against. It is slow on purpose.

It draws the core's random numbers in the core's order, so a whole search can be compared step by step.
"""

import math
from difflib import SequenceMatcher
from itertools import combinations, pairwise

import numpy as np

MASK = 2**64 - 1


class Random:
    """SplitMix64."""

    def __init__(self, seed):
        self.state = seed

    def next(self):
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return z ^ z >> 31

    def bits(self):
        return self.next() >> 32

    def uniform(self):
        return (self.bits() >> 8) / 2**24

    def below(self, bound):
        return self.bits() * bound >> 32

    def row(self, length):
        bits = np.uint32(self.bits()) + np.arange(length, dtype=np.uint32) * np.uint32(0x9E3779B9)
        bits = (bits ^ bits >> 16) * np.uint32(0x85EBCA6B)
        bits = (bits ^ bits >> 13) * np.uint32(0xC2B2AE35)
        return (bits ^ bits >> 16) / 2**32


def streams(seed, count):
    seeds = Random(seed)
    return [Random(seeds.next()) for _ in range(count)]


def improves(value, on):
    return value > on + 1e-9 * abs(value)


def first_best(values):
    best = 0
    for index, value in enumerate(values):
        best = index if improves(value, values[best]) else best
    return best


def term_counts(sentences):
    words = sorted({word for sentence in sentences for word in sentence})
    return words, np.array([[sentence.count(word) for word in words] for sentence in sentences], float)


def normalised(rows, order):
    lengths = np.linalg.norm(rows, order, axis=-1, keepdims=True)
    return np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 0)


def cosines(rows, others):
    return normalised(rows, 2) @ normalised(others, 2).T  # DPSO-EDA (2)


def tf_isf(counts):
    return counts * np.log(len(counts) / (counts > 0).sum(axis=0))  # DPSO-EDA (1)


def heronian(sentences, mean):
    """The fitness of a list of sentences' numbers. Equations are DPSO-EDA's."""
    weights = tf_isf(term_counts(sentences)[1])
    centre, similarity = weights.mean(axis=0), cosines(weights, weights)  # (4)

    def fitness(chosen):
        if not len(chosen):
            return 0.0
        rows, pairs = weights[list(chosen)], list(combinations(chosen, 2))
        cover = cosines(centre, rows.mean(axis=0)) + cosines(centre, rows).sum() / (
            len(rows) if mean else 1
        )  # (3, 5)
        diversity = sum(1 - similarity[pair] for pair in pairs) / (max(len(pairs), 1) if mean else 1)  # (6)
        return 2 / 3 * (cover + diversity) / 2 + math.sqrt(max(cover * diversity, 0)) / 3  # (7)

    return fitness


def word_scores(documents, method):
    """MDS-ACS, section 5.2. A document is a list of sentences, and a sentence a list of words."""
    words, counts = term_counts([sentence for document in documents for sentence in document])
    spread = np.array(
        [sum(any(word in each for each in document) for document in documents) for word in words]
    )
    w = tf_isf(counts) if method.weighting == "tf-isf" else counts * (1 + np.log10(len(documents) / spread))
    u_graph = cosines(w, w)
    v_graph = np.array(
        [
            [SequenceMatcher(None, a, b).find_longest_match().size / (len(a) + len(b)) for b in words]
            for a in words
        ]
    )
    np.fill_diagonal(u_graph, 0)
    np.fill_diagonal(v_graph, 0)
    u_graph, v_graph, w_tilde, w_hat = (normalised(graph, 1) for graph in (u_graph, v_graph, w, w.T))
    u, v = np.ones(len(counts)), np.ones(len(words))
    for _ in range(method.max_rounds):
        new_u = normalised(method.alpha * u_graph.T @ u + method.beta * w_hat.T @ v, 1)  # (6)
        new_v = normalised(method.alpha * v_graph.T @ v + method.beta * w_tilde.T @ u, 1)  # (7)
        moved = max(abs(new_u - u).max(), abs(new_v - v).max())
        u, v = new_u, new_v
        if moved < method.tolerance:
            break
    first = {word for document in documents for word in document[0]}
    return {
        word: score * (method.first_sentence_factor if word in first else 1)
        for word, score in zip(words, v, strict=True)
    }


def word_coverage(documents, method):
    scores, sentences = word_scores(documents, method), [each for document in documents for each in document]
    return lambda chosen: sum(
        scores[word] for word in sorted({word for i in chosen for word in sentences[i]})
    )  # (4, 5)


def fitting(chosen, costs, budget):
    room = budget - sum(costs[item] for item in chosen)
    return [item for item, cost in enumerate(costs) if item not in chosen and cost <= room]


def optimum(value, costs, budget, full=False):
    sets = (each for size in range(1, len(costs) + 1) for each in combinations(range(len(costs)), size))
    feasible = (each for each in sets if sum(costs[item] for item in each) <= budget)
    return max(value(each) for each in feasible if not (full and fitting(each, costs, budget)))


def colony(value, costs, budget, acs, seed):
    """The trace of MDS-ACS's Algorithm 2, with a dense pheromone table."""

    def heuristic(tour, items):
        gains = np.array([value([*tour, item]) - value(tour) for item in items])  # (8)
        return gains / np.array(costs)[items] if acs.per_cost else gains

    greedy = []
    while items := fitting(greedy, costs, budget):
        greedy.append(items[heuristic(greedy, items).argmax()])
    initial = acs.initial_pheromone or value(greedy) / len(greedy)
    pheromone = np.full((len(costs), len(costs)), initial)
    ants, trace = streams(seed, acs.ants or len(costs)), [0.0]
    for _ in range(acs.iterations):
        tours = [[random.below(len(costs)) if acs.ants else start] for start, random in enumerate(ants)]
        while any(fitting(tour, costs, budget) for tour in tours):
            edges = []
            for tour, random in zip(tours, ants, strict=True):
                if items := fitting(tour, costs, budget):
                    appeal = pheromone[tour[-1], items] * heuristic(tour, items) ** acs.beta
                    if random.uniform() < acs.q0:
                        tour.append(items[appeal.argmax()])  # (1)
                    else:
                        tour.append(
                            items[np.argmax(appeal.cumsum() > random.uniform() * appeal.sum())]
                        )  # (2)
                    edges.append((tour[-2], tour[-1]))
            for edge in edges:
                pheromone[edge] += acs.local_decay * (initial - pheromone[edge])
        winner = tours[first_best([value(tour) for tour in tours])]
        for edge in pairwise(winner):
            pheromone[edge] += acs.global_decay * (value(winner) - pheromone[edge])
        trace.append(max(trace[-1], value(winner)))
    return trace[1:]


def chance_of_one(bit, p, best, w1, w2, mutation):
    """DPSO-EDA (19-22), summed over the cases of its draws."""
    unmutated = w1 * bit + (w2 - w1) * p + (1 - w2) * best
    return unmutated * (1 - mutation) + (1 - unmutated) * mutation


def swarm(value, costs, budget, settings, seed, full=False):
    """The trace of DPSO-EDA, or of the sigmoid swarm. Equations are DPSO-EDA's."""

    def repaired(position, random, fill):
        chosen = list(np.flatnonzero(position))
        while sum(costs[item] for item in chosen) > budget:
            chosen[random.below(len(chosen))] = chosen[-1]
            chosen.pop()
        while fill and (items := sorted(fitting(chosen, costs, budget), key=costs.__getitem__)):
            chosen.append(items[random.below(len(items))])
        return np.isin(np.arange(len(costs)), chosen).astype(float)

    def at(ends, t):
        return ends[0] + (ends[1] - ends[0]) * t / settings.iterations  # (14-16, 26)

    randoms = streams(seed, settings.particles)
    positions = np.array([repaired(np.zeros(len(costs)), random, True) for random in randoms])
    bests, velocities = positions.copy(), np.zeros_like(positions)
    values = [value(np.flatnonzero(each)) for each in bests]
    p, trace = bests.mean(axis=0), []  # (23)
    for t in range(settings.iterations):
        leader = bests[first_best(values)].copy()
        for i, (x, random) in enumerate(zip(positions, randoms, strict=True)):
            if settings.name == "dpso-eda":
                w1 = at(settings.w1, t)
                w2 = settings.w2_slope * w1 + settings.w2_intercept
                moved = random.row(len(x)) < chance_of_one(x, p, leader, w1, w2, settings.mutation)
            else:
                r1, r2, r3 = (random.row(len(x)) for _ in range(3))
                pull = at(settings.cognitive, t) * r1 * (bests[i] - x) + at(settings.social, t) * r2 * (
                    leader - x
                )
                limit = settings.max_velocity
                velocities[i] = (at(settings.inertia, t) * velocities[i] + pull).clip(-limit, limit)  # (10)
                moved = r3 < 1 / (1 + np.exp(-velocities[i]))  # (17, 18)
            x[:] = repaired(moved, random, full)
            if improves(reached := value(np.flatnonzero(x)), values[i]):  # (12)
                bests[i], values[i] = x, reached
        trace.append(max(values))
        if settings.name == "dpso-eda":
            p += settings.learning_rate * (bests.mean(axis=0) - p)  # (24)
    return trace
