"""The pages' own words, all model-written. A language that is not here gets English."""

from typing import NamedTuple


class Labels(NamedTuple):
    summary: str = "Summary"
    summaries: str = "Summaries"
    stories: str = "Briefing"
    points: str = "Main points"
    sentences: str = "Sentences"
    words: str = "Words"
    sources: str = "Sources"
    documents: str = "Documents"
    story_count: str = "Stories"
    point_count: str = "Points"
    of: str = "of"
    page: str = "p."
    one_source: str = "1 source"
    many_sources: str = "{:,} sources"
    more: str = "and {:,} more"
    disputed: str = "Another figure"
    key_terms: str = "Key terms"
    method: str = "How this summary was made"
    share: str = "Each document’s share"
    search: str = "Best value by iteration"
    objective: str = "Value reached"
    optimal: str = "proved optimal"
    not_quoted: str = "Not quoted"
    skipped: str = "Left out"
    single_stories: str = "Stories with one source"
    mean_rating: str = "Mean rating"
    back: str = "Back to the summary"
    empty: str = "There is nothing to summarize."
    no_points: str = "The documents have no point in common."
    query_missed: str = "No word of the query is in the documents, so this is a general summary."

    def count_sources(self, count: int) -> str:
        return self.one_source if count == 1 else self.many_sources.format(count)


_TRANSLATIONS = {
    "ar": Labels(
        summary="الملخص",
        summaries="الملخصات",
        stories="الموجز",
        points="أبرز النقاط",
        sentences="الجمل",
        words="الكلمات",
        sources="المصادر",
        documents="المستندات",
        story_count="الأخبار",
        point_count="النقاط",
        of="من",
        page="ص",
        one_source="مصدر واحد",
        # A noun after a number changes its form with the number, so the number comes last.
        many_sources="المصادر: {:,}",
        more="المتبقي: {:,}",
        disputed="رقم مختلف",
        key_terms="الكلمات المفتاحية",
        method="كيف أُعدّ هذا الملخص",
        share="نصيب كل مستند",
        search="أفضل قيمة في كل تكرار",
        objective="القيمة النهائية",
        optimal="ثبت أنها المثلى",
        not_quoted="مصادر لم يُقتبس منها",
        skipped="ما تعذّر تضمينه",
        single_stories="أخبار من مصدر واحد",
        mean_rating="متوسط التقييم",
        back="العودة إلى الملخص",
        empty="لا يوجد ما يُلخَّص.",
        no_points="لا توجد نقطة مشتركة بين المستندات.",
        query_missed="لم ترد أي كلمة من الاستعلام في المستندات، لذا فهذا ملخص عام.",
    )
}


def labels_for(language: str) -> Labels:
    return _TRANSLATIONS.get(language, Labels())
