"""From a mixed pile to a briefing."""

from dataclasses import replace
from typing import Unpack

from .. import _core
from ..records import Documents, Inputs, Stories, Story, as_documents
from ..settings import DEFAULTS, Options, Settings
from .arranged import Arranged
from .request import material_for, request_for
from .results import ask, summary_of
from .summarize import Summarizer


def stories(documents: Documents, **settings: Unpack[Options]) -> Stories:
    """The documents grouped by the event that they report, largest story first.

    Each document is in exactly one story. Titles and dates help where a `Document` has them.

    Args:
        documents: A text, a `Document`, or any iterable of those.
        settings: Those of `summarize`. The budget is each story's own. With `known`, each summary says what
            is new, and is empty if nothing is.

    Raises:
        InputError: A setting or the input is wrong.
    """
    inputs, checked = as_documents(documents), DEFAULTS.updated(**settings)
    arranged = Arranged(inputs)
    material, request = material_for(arranged.documents, checked), request_for(checked)
    if request.scorer or request.count_tokens:
        # The caller's functions may not be safe to call from two threads.
        material = material._replace(threads=1)
    found = Stories(documents=inputs)
    for members, sources, headline, outcome in ask(checked, _core.stories, material, request):
        summary = summary_of(arranged.outcome(outcome), inputs, checked)
        found.append(Story(arranged.indices(members), " ".join(headline.split()), summary, sources))
    told = {index for story in found for index in story.documents}
    found += _blank_stories([index for index in arranged.order if index not in told], inputs, checked)
    return found


def _blank_stories(indices: list[int], documents: Inputs, settings: Settings) -> list[Story]:
    """A document with no sentence is a story with nothing to tell."""
    if not indices:
        return []
    summarizer = Summarizer()
    summarizer.settings = settings
    nothing = replace(summarizer([]), documents=documents)
    return [Story((index,), " ".join((documents[index].title or "").split()), nothing) for index in indices]
