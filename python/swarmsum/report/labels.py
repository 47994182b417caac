"""The page's own words. A language that is not here gets English."""

from typing import NamedTuple


class Labels(NamedTuple):
    summary: str = "Summary"
    summaries: str = "Summaries"
    sentences: str = "Sentences"
    words: str = "Words"
    sources: str = "Sources"
    of: str = "of"
    key_terms: str = "Key terms"
    share: str = "Each document’s share"
    search: str = "Best value by iteration"
    objective: str = "Value reached"
    optimal: str = "proved optimal"
    not_quoted: str = "Not quoted"
    back: str = "Back to the summary"
    empty: str = "There is nothing to summarize."
    query_missed: str = "No word of the query is in the documents, so this is a general summary."


_TRANSLATIONS = {
    "ar": Labels(
        summary="الملخص",
        summaries="الملخصات",
        sentences="الجمل",
        words="الكلمات",
        sources="المصادر",
        of="من",
        key_terms="الكلمات المفتاحية",
        share="نصيب كل مستند",
        search="أفضل قيمة في كل تكرار",
        objective="القيمة النهائية",
        optimal="ثبت أنها المثلى",
        not_quoted="مصادر لم يُقتبس منها",
        back="العودة إلى الملخص",
        empty="لا يوجد ما يُلخَّص.",
        query_missed="لم ترد أي كلمة من الاستعلام في المستندات، لذا فهذا ملخص عام.",
    )
}


def labels_for(language: str) -> Labels:
    return _TRANSLATIONS.get(language, Labels())
