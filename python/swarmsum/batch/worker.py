"""A worker process. It is sent a function and then chunks, and ends when its input does."""

import os
import pickle
from contextlib import suppress


def serve() -> None:
    # The pipes move aside, so that a caller's function that prints or reads cannot disturb them.
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # These errors mean that the caller has gone.
    with (
        suppress(EOFError, BrokenPipeError, pickle.UnpicklingError),
        os.fdopen(requests, "rb") as incoming,
        os.fdopen(replies, "wb") as outgoing,
    ):

        def reply(value: object) -> None:
            pickle.dump(pickle.dumps(value), outgoing)
            outgoing.flush()

        pickled_work = pickle.load(incoming)
        try:
            work = pickle.loads(pickled_work)
        except Exception as error:
            return reply(f"{type(error).__name__}: {error}")
        reply(None)
        while True:
            reply(list(map(work, pickle.loads(pickle.load(incoming)))))
