"""A query on retrieved paragraphs, beside the two neural scorers of docs/frameworks.md.

Times are CPU time on one thread. Each scorer sees each topic once.
"""

import time
from functools import partial

import swarmsum
import telemetry
from onnx_models import cross_encoder_folder, embedder_folder, recipes
from shared_data import records
from timing import ms, times

telemetry.turn_off()

WARM_UP, TIMED = 100, 10


def seconds_a_query(topics, **settings):
    started = time.process_time()
    for topic in topics:
        swarmsum.summarize(topic["documents"], query=topic["query"], words=100, threads=1, **settings)
    return (time.process_time() - started) / len(topics)


def test_a_query(row, tmp_path, monkeypatch):
    import onnxruntime

    # Its idle threads spin, which would count as work.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    monkeypatch.setattr(
        onnxruntime, "InferenceSession", partial(onnxruntime.InferenceSession, sess_options=options)
    )
    topics, recipe = records("corpora/hotpotqa_fit"), recipes()
    scorers = {
        "all-MiniLM-L6-v2 embeddings": recipe["embedding_scorer"](embedder_folder()),
        "ms-marco-MiniLM-L6-v2 cross-encoder": recipe["cross_encoder_scorer"](cross_encoder_folder(tmp_path)),
    }
    seconds_a_query(topics[:WARM_UP])
    timed = topics[WARM_UP : WARM_UP + TIMED]
    header, own = "Scorer, on ten paragraphs | ms a query | Slower by", seconds_a_query(timed)
    row(header, "swarmsum's own", ms(own), "")
    for name, scorer in scorers.items():
        seconds_a_query(topics[:1], scorer=scorer)
        seconds = seconds_a_query(timed, scorer=scorer)
        row(header, name, ms(seconds), times(seconds / own))
