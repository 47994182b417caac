"""Two cores against one, on small, middling and large groups."""

import json

import pytest

import swarmsum
from batch_samples import batch, loopback_cluster
from shared_data import records
from timing import race, seconds, times

ROUNDS = 2
SECONDS_ON_ONE_CORE = 5
GROUPS_COSTED = 10_000_000
DOLLARS_A_CORE_HOUR = 0.05


def use_function(groups, jobs):
    assert sum(bool(each.text) for each in swarmsum.summarize_many(groups, jobs=jobs)) == len(groups)


@pytest.fixture(scope="module", params=["neus", "mediqa", "multiling2011_en"])
def corpus(request):
    return request.param


@pytest.fixture(scope="module")
def groups(corpus):
    """The corpus, repeated until it takes one core the same time however fast the summarizer is."""
    topics = records(f"corpora/{corpus}")
    for topic in topics:
        del topic["references"]
    return topics * round(SECONDS_ON_ONE_CORE / min(seconds(use_function, topics, 1) for _ in range(4)))


@pytest.fixture
def use_command(groups, tmp_path):
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text("".join(json.dumps(group) + "\n" for group in groups))

    def run(*flags):
        output.unlink(missing_ok=True)
        assert batch(source, "-o", output, *flags).returncode == 0
        return source.stat().st_size, output.stat().st_size

    return run


def compare(benchmark, row, name, groups, run):
    two, one = race(benchmark, lambda: run(2), lambda: run(1), ROUNDS)
    header = "Corpus | Through | Groups a second, one core | Two cores | Faster by"
    row(
        header, *name.split(" | "), f"{len(groups) / one:,.0f}", f"{len(groups) / two:,.0f}", times(one / two)
    )


def test_function(benchmark, row, corpus, groups):
    compare(benchmark, row, f"{corpus} | `summarize_many`", groups, lambda jobs: use_function(groups, jobs))


def test_command(benchmark, row, corpus, groups, use_command):
    compare(benchmark, row, f"{corpus} | `swarmsum batch`", groups, lambda jobs: use_command("--jobs", jobs))


def test_dask(benchmark, row, corpus, groups, use_command, tmp_path):
    """The scheduler and the command share the workers' two cores, so their cost is counted."""
    pytest.importorskip("distributed")
    with loopback_cluster(tmp_path) as cluster:
        flags = "--scheduler", cluster.address
        sizes = benchmark.pedantic(use_command, flags, rounds=ROUNDS, warmup_rounds=1)
    rate = benchmark.extra_info["groups_a_second"] = len(groups) / benchmark.stats["median"]
    hours = 2 * GROUPS_COSTED / rate / 3600
    files = (f"{size / len(groups) * GROUPS_COSTED / 1e9:.0f} GB" for size in sizes)
    header = "Groups like | Groups a second | Core-hours | Cost | Input | Output"
    row(header, corpus, f"{rate:,.0f}", f"{hours:.1f}", f"${hours * DOLLARS_A_CORE_HOUR:.2f}", *files)
