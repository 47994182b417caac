"""Two cores against one, on small, middling and large groups. With -s it prints docs/batch.md's tables."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest

import swarmsum
from batch_samples import batch, loopback_cluster
from shared_data import records

if swarmsum._core.DEBUG_BUILD:
    pytest.exit("benchmarks need a release build")

ROUNDS = 3
SECONDS_ON_ONE_CORE = 6
GROUPS_COSTED = 10_000_000
DOLLARS_A_CORE_HOUR = 0.05


def use_function(groups, jobs):
    assert sum(bool(each.text) for each in swarmsum.summarize_many(groups, jobs=jobs)) == len(groups)


def use_threads(groups, jobs):
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda first: use_function(groups[first::jobs], 1), range(jobs)))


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


@pytest.fixture(autouse=True)
def bytecode(groups, tmp_path_factory, monkeypatch):
    """New processes start from compiled bytecode, as they do after `pip install`."""
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    batch("-", "--jobs", 2, stdin="\n".join(map(json.dumps, groups[: len(groups) // 3])).encode())


@pytest.fixture
def use_command(groups, tmp_path):
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text("".join(json.dumps(group) + "\n" for group in groups))

    def run(*flags):
        output.unlink(missing_ok=True)
        assert batch(source, "-o", output, *flags).returncode == 0
        return source.stat().st_size, output.stat().st_size

    return run


def seconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def compare(benchmark, name, groups, run):
    """The two take turns, so that a busy moment slows both."""
    alone = []
    benchmark.pedantic(lambda: run(2), setup=lambda: alone.append(seconds(run, 1)), rounds=ROUNDS)
    one, two = len(groups) / median(alone), len(groups) / benchmark.stats["median"]
    benchmark.extra_info["times_faster"] = two / one
    print(f"\n| {name} | {one:,.0f} | {two:,.0f} | {two / one:.2f}× |")


def test_function(benchmark, corpus, groups):
    compare(benchmark, f"{corpus} | `summarize_many`", groups, lambda jobs: use_function(groups, jobs))


def test_command(benchmark, corpus, groups, use_command):
    compare(benchmark, f"{corpus} | `swarmsum batch`", groups, lambda jobs: use_command("--jobs", jobs))


def test_threads(benchmark, corpus, groups):
    compare(benchmark, f"{corpus} | threads", groups, lambda jobs: use_threads(groups, jobs))


def test_dask(benchmark, corpus, groups, use_command, tmp_path):
    """The scheduler and the command share the workers' two cores, so their cost is counted."""
    pytest.importorskip("distributed")
    with loopback_cluster(tmp_path) as cluster:
        flags = "--scheduler", cluster.address
        sizes = benchmark.pedantic(use_command, flags, rounds=ROUNDS, warmup_rounds=1)
    rate = benchmark.extra_info["groups_a_second"] = len(groups) / benchmark.stats["median"]
    hours = 2 * GROUPS_COSTED / rate / 3600
    files = " | ".join(f"{size / len(groups) * GROUPS_COSTED / 1e9:.0f} GB" for size in sizes)
    print(f"\n| {corpus} | {rate:,.0f} | {hours:.1f} | ${hours * DOLLARS_A_CORE_HOUR:.2f} | {files} |")
