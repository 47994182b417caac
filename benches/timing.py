"""Timing beside a peer, in one run."""

import time


def seconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def least_seconds(work, rounds, prepare=lambda: None):
    return min((prepare(), seconds(work))[1] for _ in range(rounds))


def race(benchmark, ours, theirs, rounds=7, prepare=lambda: None):
    """The least seconds of each. They take turns, so that a busy moment slows both."""
    their_times = []

    def take_their_turn():
        their_times.append(least_seconds(theirs, 1, prepare))
        prepare()

    benchmark.pedantic(ours, setup=take_their_turn, rounds=rounds, warmup_rounds=1)
    benchmark.extra_info["times_faster"] = min(their_times) / benchmark.stats["min"]
    return benchmark.stats["min"], min(their_times)


def ms(seconds):
    value = seconds * 1e3
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def times(ratio):
    return f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 2 else 2}f}×"
