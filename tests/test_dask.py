"""A real Dask scheduler and two workers, on loopback."""

import itertools
import socket
import sys
import threading

import pytest

from batch_samples import (
    assert_whole,
    batch,
    each_kind_of_group,
    group,
    has_records,
    json_lines,
    loopback_cluster,
    start_batch,
    wait_until,
)
from swarmsum import InputError, summarize, summarize_many
from swarmsum.cli import main

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The tests use it up in turn: one kills a worker, and the last the scheduler."""
    with loopback_cluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


def chunks_by_worker(client):
    def count(dask_scheduler):
        return {worker.name: len(worker.processing) for worker in dask_scheduler.workers.values()}

    return client.run_on_scheduler(count)


@pytest.mark.parametrize("jobs", [None, 1])
def test_a_client_gives_the_local_results(cluster, jobs):
    groups = [group(1), {"documents": group(2), "query": "ferry"}, None, "word " * 40] * 20
    options = {"errors": "return", "tokens": 25, "count_tokens": lambda text: len(text.split())}
    there = list(summarize_many(groups, client=cluster.client, jobs=jobs, **options))
    here = list(summarize_many(groups, jobs=1, **options))
    assert list(map(repr, there)) == list(map(repr, here))
    assert [(each, each.documents) for each in there[1::4]] == [(each, each.documents) for each in here[1::4]]


def test_whole_documents_go_there_and_come_back(cluster):
    groups = each_kind_of_group(30)
    assert_whole(list(summarize_many(groups, client=cluster.client, words=30)), groups, words=30)


def test_an_error_that_does_not_pickle_comes_back(cluster):
    def stem(word):
        raise PermissionError(threading.Lock())

    with pytest.raises(PermissionError):
        next(summarize_many([group(1)], client=cluster.client, stemmer=stem))


def test_both_workers_do_the_work_and_the_caller_none(cluster, tmp_path):
    def stem(word):
        (tmp_path / distributed.get_worker().name).touch()
        return word

    assert all(summarize_many(map(group, range(100)), client=cluster.client, stemmer=stem))
    assert {path.name for path in tmp_path.iterdir()} == {"first", "second"}


def test_an_endless_input_leaves_nothing_on_the_cluster(cluster):
    results = summarize_many(map(group, itertools.count()), client=cluster.client)
    assert list(itertools.islice(results, 100)) == [summarize(group(n)) for n in range(100)]
    assert sum(map(len, cluster.client.has_what().values())) <= 20
    results.close()
    wait_until(lambda: not cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))


def test_what_cannot_run_there_is_refused(cluster, monkeypatch):
    lock = threading.Lock()
    with pytest.raises(InputError, match="cannot be pickled"):
        summarize_many([], client=cluster.client, stemmer=lambda word: lock and word)
    with pytest.raises(InputError, match=r"distributed\.Client"):
        summarize_many([], client=cluster.address)
    monkeypatch.setattr("swarmsum.batch.cluster.VERSION", "0.0.0")
    with pytest.raises(InputError, match="install the same"):
        next(summarize_many([group(1)], client=cluster.client))


def test_the_command_survives_a_killed_worker(cluster, tmp_path):
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text(json_lines(2000, sentences=1) + "a bad line\n" + json_lines(3000, 2000, sentences=1))
    with start_batch(source, "-o", output, "--scheduler", cluster.address) as process:
        wait_until(lambda: has_records(output, 500) and chunks_by_worker(cluster.client)["first"])
        cluster.workers["first"].kill()
        assert not has_records(output, 5001)
        errors = process.communicate(timeout=120)[1].decode()
    local = batch(source)
    assert (process.returncode, errors) == (1, local.stderr)
    assert output.read_bytes() == local.stdout


def test_a_lost_scheduler_is_an_error_and_a_local_run_resumes(cluster, tmp_path):
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text(json_lines(3000, sentences=1))
    with start_batch(source, "-o", output, "--scheduler", cluster.address) as process:
        wait_until(lambda: has_records(output, 100))
        cluster.scheduler.kill()
        errors = process.communicate(timeout=120)[1].decode()
    assert (process.returncode, errors.count("\n")) == (2, 1), errors
    assert "lost the Dask scheduler" in errors
    assert batch(source, "-o", output).returncode == 0
    assert output.read_bytes() == batch(source).stdout


def test_no_scheduler_at_the_address(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("swarmsum.batch.cluster._CONNECT_SECONDS", 0.2)
    (tmp_path / "in").touch()
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert main(["batch", str(tmp_path / "in"), "-o", str(tmp_path / "out"), "--scheduler", address]) == 2
    assert "cannot reach a Dask scheduler" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="'dask' extra"):
        summarize_many([], client=object())
