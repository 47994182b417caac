"""A LangChain document compressor. It needs the `langchain` extra."""

from collections.abc import Sequence
from itertools import groupby
from typing import Unpack

from .api import Summarizer
from .errors import InputError, import_extra
from .settings import Options

import_extra("langchain_core", "langchain", "swarmsum.langchain")

from langchain_core.callbacks import Callbacks  # noqa: E402
from langchain_core.documents import BaseDocumentCompressor, Document  # noqa: E402
from pydantic import InstanceOf  # noqa: E402

__all__ = ["SwarmsumCompressor"]


class SwarmsumCompressor(BaseDocumentCompressor):
    """Keeps the sentences that best answer the query, within one budget for all the retrieved documents.

    It takes the settings of `swarmsum.summarize`, except `query` and `order`.
    """

    summarizer: InstanceOf[Summarizer]

    def __init__(self, **settings: Unpack[Options]) -> None:
        if settings.get("query") is not None:
            raise InputError("the compressor is given its query with each call: leave query out")
        # In any other order, the text that was measured against the budget is not the text that is returned.
        if settings.get("order") not in (None, "source"):
            raise InputError("the compressor keeps the retriever's order: leave order out")
        settings["order"] = "source"
        summarizer = Summarizer(**settings)
        # A method that cannot use a query is refused now, not at the first question.
        summarizer.settings.updated(query="?")
        super().__init__(summarizer=summarizer)  # type: ignore[call-arg]

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        """A copy of each document that has a chosen sentence, holding only those, one to a line.

        Its metadata gains `sentence_offsets`: each line's `[start, end]` in the original `page_content`.
        """
        documents = list(documents)
        summary = self.summarizer([document.page_content for document in documents], query=query)
        compressed = []
        for index, chosen in groupby(summary.sentences, lambda sentence: sentence.document):
            original, sentences = documents[index], list(chosen)
            offsets = [[sentence.start, sentence.end] for sentence in sentences]
            changes = {
                "page_content": "\n".join([sentence.line for sentence in sentences]),
                "metadata": {**original.metadata, "sentence_offsets": offsets},
            }
            compressed.append(original.model_copy(update=changes))
        return compressed
