"""CSV, TSV, JSON and JSON Lines."""

import csv
import html
import io
import json
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning

TEXTS = [
    "It boils fast, and the handle stays cool.",
    'The lid sticks; support called it "normal".',
    "Très bien.\nThe café uses two of them, daily.",
]
ROWS = [[str(number), "Steel kettle", text] for number, text in enumerate(TEXTS, 1)]
RECORDS = [{"id": number, "product": product, "review": text} for number, product, text in ROWS]


def table(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, name="a.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(content.encode(saved_as))
        return read(tmp_path / name, **options)

    return load


def texts(documents):
    return [document.text for document in documents]


def test_each_row_is_a_document_with_its_number_and_other_cells(load):
    documents = load(table([["id", "product", "review"], ROWS[0], [], ["9", "Toaster", ""], ROWS[1]]))
    assert [document.name.rpartition("a.csv")[2] for document in documents] == [":2", ":5"]
    assert documents[1].metadata == {"id": "2", "product": "Steel kettle"}


@pytest.mark.parametrize("name", ["Review", "What did you think?"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [
        [],
        [["Reviews"], []],
        [["Customer reviews", "", ""], ["", "", ""]],
        [["Kettles, spring 2024"], ["Exported:", "2024-03-01"], ["Filter", "none"], []],
    ],
    ids=["plain", "title", "padded title", "notes"],
)
def test_delimiters_titles_and_empty_rows_change_nothing(load, name, delimiter, above):
    rows = [*above, ["id", "product", name], ROWS[0], [], ["", "", ""], *ROWS[1:], []]
    documents = load(table(rows, delimiter=delimiter))
    assert texts(documents) == TEXTS
    assert documents[0].metadata == {"id": "1", "product": "Steel kettle"}


CLEAN = table([["id", "product", "review"], *ROWS])
SAVED = {
    "sep line": "sep=,\r\n" + CLEAN,
    "old Mac": CLEAN.replace("\r\n", "\r"),
    "CRLF in cells": CLEAN.replace(".\nThe", ".\r\nThe"),
    "br in cells": CLEAN.replace(".\nThe", ".<br />The"),
    "entities": table([["id", "review"], *([1, html.escape(text)] for text in TEXTS)]),
    "code fence": "```csv\n" + table([["opinion"], *([text] for text in TEXTS)]) + "```\n",
    "padded": CLEAN.replace(',"', ', "').replace('"\r\n', '" \r\n'),
    "joined exports": CLEAN.replace("2,Steel", "id,product,review\r\n2,Steel"),
    "trailing commas": CLEAN.replace("\r\n", ",,\r\n"),
    "unnamed index": table([["", "review"], *([row[0], row[2]] for row in ROWS)]),
    "survey": table([["id", "P", "text"], ["Id", "Which?", "Why?"], ['{"ImportId":"id"}'] * 3, *ROWS]),
    "no header": table(ROWS),
    "a survey's variable": table([["Q1"], *([text] for text in TEXTS)]),
    "one column": table([["review"], *([text] for text in TEXTS)]),
    "one column, titled": table([["Spring survey"], [], ["opinion"], *([text] for text in TEXTS)]),
    "one column, comments": "# Exported: today\n# By: desk\n"
    + table([["review"], *([text] for text in TEXTS)]),
    "one column, no header": table([text] for text in TEXTS),
}


@pytest.mark.parametrize("form", SAVED)
def test_other_ways_of_saving_change_nothing(load, form):
    assert texts(load(SAVED[form])) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_change_nothing(load, encoding):
    assert load(CLEAN, saved_as=encoding) == load(CLEAN)


def test_an_arabic_table_from_excel(load):
    reviews = ["الخدمة ممتازة، والتوصيل سريع جدا.", "وصل المنتج متأخرا وكانت العلبة مفتوحة."]
    content = table(
        [["الرقم", "المنتج", "التعليق"], *([n, "غلاية", r] for n, r in enumerate(reviews))], delimiter=";"
    )
    assert texts(load(content, saved_as="cp1256")) == reviews


@pytest.mark.parametrize("header", ["review\n", "opinion\n", ""])
def test_one_column_needs_no_quotes(load, header):
    lines = [
        "It boils water very fast",
        '"Quiet" it is not, sadly.',
        "Good, cheap, and light.",
        "The lid sticks.",
    ]
    assert texts(load(header + "\n".join(lines))) == lines


def test_quotes_in_a_plain_tsv_are_text(load):
    lines = ['"Best ever" says the box.', '"Never again, I said.']
    assert texts(load("id\ttext\n" + "".join(f"1\t{line}\n" for line in lines), "a.tsv")) == lines


def test_a_cell_may_be_a_whole_book(load):
    book = "One more sentence. " * 20_000
    limit = csv.field_size_limit()
    assert texts(load(f"id,text\n1,{book}\n")) == [book.strip()]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,text\n1,It works well.\n2,"It broke.\n3,It is fine.\n', "unclosed quote after row 2"),
        ("id,text\n1,It works well.\n2,It broke, sadly.\n3,It is fine.\n", "row 3 .* 3 cells"),
        ("id,text\n1,It works, mostly.\n2,It broke, sadly.\n", "row 2 .* 3 cells"),
        ("id,text\n1,It works well.\n2,It started well\nand then it broke down.\n", "row 4 .* 1 cells"),
        ("id,text\n", "no rows"),
        ("", "no rows"),
        ("title,text\nA fine steel kettle,\n", "'title', 'text'"),
        ("id,pros,cons\n1,It boils very fast.,The lid sticks badly.\n", "--column.*'id', 'pros', 'cons'"),
        ("id,price\n1,20\n2,30\n", "--column.*'id', 'price'"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


@pytest.mark.parametrize(
    "header",
    [
        ["review_id", "review_title", "reviewText"],
        ["url", "headline", "story"],
        ["a", "b", "c"],
    ],
)
def test_the_obvious_column_is_found(load, header):
    rows = [[f"https://example.org/{'long/' * 30}{n}", "A good buy", text] for n, text in enumerate(TEXTS)]
    assert texts(load(table([header, *rows]))) == TEXTS


def test_a_text_without_spaces_is_found(load):
    assert texts(load("编号,评论\n1,这个水壶烧水很快。\n")) == ["这个水壶烧水很快。"]


def test_a_column_is_chosen_in_any_case(load):
    assert texts(load(CLEAN, column=" PRODUCT")) == ["Steel kettle"] * 3
    with pytest.raises(InputError, match="no column 'body': choose from 'id', 'product', 'review'"):
        load(CLEAN, column="body")


@given(
    cells=st.lists(st.text('ab ,;|\t"\n.é', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=8),
    delimiter=st.sampled_from(",;"),
)
def test_whatever_a_csv_writer_writes_is_read_back(tmp_path_factory, cells, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(table([["id", "text"], *enumerate(cells)], delimiter=delimiter).encode())
    assert texts(read(path, column="text", encoding="utf-8")) == cells


SHAPES = {
    "records": RECORDS,
    "strings": TEXTS,
    "envelope": {"count": 3, "message": "ok", "data": {"reviews": RECORDS}},
    "strings in an envelope": {"id": "t1", "documents": TEXTS},
    "nested": [{"id": 1, "review": {"stars": 5, "body": text}} for text in TEXTS],
    "by id": {f"r{number}": record for number, record in enumerate(RECORDS)},
    "columns": {"id": [1, 2, 3], "review": TEXTS},
    "data frame": {"id": dict(enumerate("abc")), "review": dict(enumerate(TEXTS))},
    "split data frame": {"columns": ["id", "product", "review"], "index": [0, 1, 2], "data": ROWS},
    "rows of cells": {"range": "A1:C4", "values": [["id", "product", "review"], *ROWS]},
    "lists of sentences": [[text] for text in TEXTS],
    "with gaps": [None, *RECORDS, {"id": 4, "review": None}, {"id": 5}],
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_json_of_each_usual_shape(load, shape, indent):
    assert texts(load(json.dumps(SHAPES[shape], indent=indent), "a.json")) == TEXTS


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_json_lines_are_numbered_by_line(load, name):
    documents = load("\r\n\r\n".join(map(json.dumps, RECORDS)), name)
    assert texts(documents) == TEXTS
    assert [document.name[-2:] for document in documents] == [":1", ":3", ":5"]


def test_one_json_object_is_one_document(load):
    [document] = load(json.dumps({"text": TEXTS[0], "tags": ["kitchen"] * 50}), "a.json")
    assert (document.text, list(document.metadata)) == (TEXTS[0], ["tags"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "One."}\n{"text": "Two.}\n', "not valid JSON.*line 2"),
        ("[" * 100_000, "nested"),
        ("[]", "no rows"),
        ('{"a": "It boils fast.", "a": "It leaks."}', "the key 'a' twice"),
    ],
    ids=["broken", "deep", "empty", "repeated key"],
)
def test_bad_json_is_refused_with_its_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content, "a.jsonl")


@pytest.mark.parametrize(
    "content",
    [
        "Kettle,Lid snapped off\nKettle,It boils a litre fast\n",
        "A-17,Lid snapped off\nA-18,Great review\nA-19,It boils a litre fast\n",
        "Toaster,Lid snapped off\nKettle,It boils a litre fast\n",
        "Lid snapped off\nGreat review\nIt boils a litre fast\n",
        "Big Steel Kettle,Lid snapped off\nSmall Travel Iron,"
        "It gets hot in a few seconds as it should and then it stays hot for as long as anybody could wish\n",
        "Lid snapped off,4.5\nIt boils a litre fast,3.0\n",
    ],
)
def test_a_first_row_is_data_unless_something_shows_otherwise(load, content):
    found = texts(load(content))
    assert (found[0], len(found)) == ("Lid snapped off", content.count("\n"))


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("Brilliant\nThe lid broke in a week\nIt boils very fast\n", "Brilliant"),
        ("Kettle,Great\nIron,The lid broke in a week\nToaster,It boils very fast\n", "Great"),
        (
            "It boils fast, and is quiet\nThe lid broke, sadly\nGood value, I think\n",
            "It boils fast, and is quiet",
        ),
    ],
)
def test_a_short_answer_is_no_header_and_a_clause_is_no_cell(load, content, first):
    found = texts(load(content))
    assert (found[0], len(found)) == (first, 3)


@pytest.mark.parametrize("first", ["No comment", "Kettle,Great review", "Lid snapped off,n/a"])
def test_an_answer_that_resembles_a_name_is_data(load, first):
    row = "{1}" if "," not in first else "{1},{0}" if first.endswith("n/a") else "Iron {0},{1}"
    rows = [row.format(*each) for each in enumerate(["The lid broke in a week", "It boils very fast"])]
    assert len(load("\n".join([first, *rows]))) == 3


@pytest.mark.parametrize("first", ["Why is it so loud?", "meh"])
@pytest.mark.parametrize("products", [[], ["Kettle", "Iron", "Toaster", "Fan"]])
def test_a_first_row_that_could_be_either_is_named(load, first, products):
    content = table([*products[n : n + 1], text] for n, text in enumerate([first, *TEXTS]))
    with pytest.warns(UserWarning, match=f"row 1 .*{first}.*--no-header"):
        assert texts(load(content)) == TEXTS
    with warnings.catch_warnings(action="error"):
        assert texts(load(content, header=False)) == [first, *TEXTS]
        assert texts(load(content, header=True)) == TEXTS


def test_the_caller_may_say_whether_there_is_a_header(load):
    assert texts(load("Great\nIt boils a litre fast.\n", header=False)) == ["Great", "It boils a litre fast."]
    assert texts(load("a,text\nb,It boils a litre fast.\n", header=False)) == [
        "text",
        "It boils a litre fast.",
    ]
    assert load("Sold as,What they said\nKettle,It boils fast.\n", header=True)[0].metadata == {
        "Sold as": "Kettle"
    }


def test_a_row_whose_text_has_slipped_is_refused_but_a_footer_is_not(load):
    with pytest.raises(InputError, match=r"row 3 .* 2 cells"):
        load("id,product,review\n1,Kettle,It boils fast.\n2,The lid hinge snapped in a week.\n")
    with pytest.warns(UserWarning, match="row 6, whose text under 'id' was not read"):
        assert texts(load(CLEAN + "4,Toaster\r\nExported from the shop on Monday\r\n")) == TEXTS


def test_rows_without_text_can_be_kept(load):
    assert texts(load("id,text\n1,It boils fast.\n2,\n", keep_empty=True)) == ["It boils fast.", ""]


@pytest.mark.parametrize(
    "value",
    [
        {"kettle": RECORDS[:2], "toaster": RECORDS[2:]},
        {"kettle": TEXTS[:1], "toaster": TEXTS[1:2], "iron": TEXTS[2:]},
        dict(zip("abc", TEXTS, strict=True)),
        [{"text": TEXTS[0]}, {"Text": TEXTS[1]}, {"body": TEXTS[2]}],
        [{"name": "Steel kettle", "reviews": RECORDS[:2]}, {"name": "Iron", "reviews": RECORDS[2:]}],
        {"body": TEXTS[0], "comments": [{"body": TEXTS[1], "replies": [{"body": TEXTS[2]}]}]},
    ],
    ids=["two lists", "lists of strings", "texts by id", "mixed keys", "lists in records", "thread"],
)
def test_every_json_record_is_read(load, value):
    assert texts(load(json.dumps(value), "a.json")) == TEXTS


def test_a_record_with_its_text_elsewhere_is_named(load):
    with pytest.raises(InputError, match=r"record 2 .* 'remarks'"):
        load(json.dumps([{"text": TEXTS[0]}, {"remarks": TEXTS[1]}]), "a.json")


ASIDE = "We asked all of our customers."


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ({"intro": ASIDE, "items": TEXTS}, "'intro'"),
        ([{"question": ASIDE, "answers": RECORDS}], "'question'"),
        ({"status": "ok", "description": ASIDE * 20, "reviews": RECORDS}, "'description'"),
        ({"message": ASIDE, "data": {"reviews": RECORDS}}, "'message'"),
        ({"meta": {"note": ASIDE}, "data": RECORDS}, "'meta.note'"),
        ([*RECORDS, {"review": "", "remarks": ASIDE}], "row 4, .*'remarks'"),
    ],
)
def test_prose_outside_the_records_texts_is_named_but_is_no_failure(load, value, named):
    with pytest.warns(UserWarning, match=f"{named} .*not read") as caught:
        assert texts(load(json.dumps(value), "a.json")) == TEXTS
    assert SkippedInputWarning not in [each.category for each in caught]


@pytest.mark.filterwarnings("error")
def test_a_label_or_a_products_name_is_not_a_rows_text(load):
    rows = [[ASIDE, f"Day {n}", text] for n, text in enumerate([*TEXTS, ""])]
    assert texts(load(table([["product", "Title", "body"], *rows]))) == TEXTS


def test_a_long_title_without_a_text_is_named(load):
    issues = [
        {"title": "Slow", "body": TEXTS[0]},
        {"title": "It deletes the home folder when it is run twice"},
    ]
    with pytest.warns(UserWarning, match="row 2, whose text under 'title'"):
        load(json.dumps(issues), "a.json")


def test_short_texts_under_ids_are_records_and_a_short_sentence_is_not_lost(load):
    value = {"r1": "Great", "r2": TEXTS[0], "r3": "Bad"}
    assert texts(load(json.dumps(value), "a.json")) == list(value.values())
    with pytest.raises(InputError, match=r"record 2 .* 'question'"):
        load(json.dumps({"a": [{"text": TEXTS[0]}], "b": [{"question": "Is it loud?"}]}), "a.json")


def test_a_file_of_keys_is_not_a_text(load):
    with pytest.raises(InputError, match="which column"):
        load('{"type": "account", "key": "-----BEGIN PRIVATE KEY-----\\nabc def"}', "a.json")


def test_obvious_columns_are_cited_and_others_on_request(load):
    content = (
        "Headline,publishedAt,Link,Who,text\nWall fails,2024-03-12,javascript:go(),Courier,It gave way.\n"
    )
    [row] = load(content)
    assert (row.title, str(row.date), row.url, row.author) == ("Wall fails", "2024-03-12", None, None)
    assert load(content, author_column="who")[0].author == "Courier"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["01/02/2024", "13/02/2024"], "2024-02-01"),
        (["01/02/2024 3:05 PM", "02/13/2024 9:00 AM"], "2024-01-02 15:05:00"),
        (["01.02.24"], "2024-02-01"),
        (["45323"], "2024-02-01"),
        (["2024/2/1"], "2024-02-01"),
        (["Thursday, February 1st, 2024"], "2024-02-01"),
        (["1706745600"], "2024-02-01 00:00:00+00:00"),
        (["01/02/2024", "03/04/2024"], "None"),
        (["01/02/2024", "13/02/2024", "02/13/2024"], "None"),
    ],
)
def test_a_date_is_never_guessed(load, written, meant):
    content = table([["date", "text"], *([date, TEXTS[0]] for date in written)])
    assert str(load(content)[0].date) == meant
    if meant == "None":
        with pytest.raises(InputError, match=r"row 2 .*01/02/2024"):
            load(content, date_column="date")


def test_nested_fields_are_cited_and_a_blank_one_gives_way(load):
    post = {"body": TEXTS[0], "title": {"rendered": "It&#8217;s here"}, "author": {"name": "Desk"}}
    records = [{"post": post | {"outlet": "Courier"}}, {"post": post}, {"post": post | {"author": 3}}]
    found = load(json.dumps(records), "a.json")
    assert [(each.title, each.author) for each in found] == [
        ("It’s here", a) for a in ("Courier", "Desk", None)
    ]


def test_json_that_was_copied_with_its_code_fence(tmp_path):
    (tmp_path / "a.json").write_text('```json\n[{"text": "It works well."}]\n```\n')
    assert [each.text for each in read(tmp_path / "a.json")] == ["It works well."]


@pytest.mark.parametrize(("link", "author"), [("URL", "Courier"), ("Note", None)])
def test_a_source_is_the_outlet_only_in_a_feed(tmp_path, link, author):
    (tmp_path / "a.csv").write_text(
        f"Headline,Source,{link},Text\nFlood,Courier,https://example.org,It rose."
    )
    assert read(tmp_path / "a.csv")[0].author == author


@pytest.mark.parametrize(
    ("key", "field", "bold", "struck"),
    [
        ("content", "text", {"marks": [{"type": "strong"}]}, {"marks": [{"type": "strike"}]}),
        ("children", "text", {"bold": True}, {"strikethrough": True}),
        ("ops", "insert", {"attributes": {"bold": True}}, {"attributes": {"strike": True}}),
        ("rich_text", "plain_text", {"annotations": {"strikethrough": False}}, {"marks": ["strike-through"]}),
        ("elements", "text", {"style": {"bold": True}}, {"style": {"strike": True}}),
    ],
)
def test_runs_of_rich_text_are_one_text(load, key, field, bold, struck):
    runs = [{field: "Do "}, {field: "not"} | bold, {field: " ever"} | struck, {field: " sign it."}]
    for value in ({key: runs}, [{"id": 1, "body": {key: runs}}]):
        assert texts(load(json.dumps(value), "a.json")) == ["Do not sign it."]


def test_one_word_in_a_part_or_above_replies_is_kept(load):
    replies = [{"id": 1, "text": "Why not? "}, {"id": 2, "text": "It leaks."}]
    records = [{"text": [{"type": "text", "text": "Stop."}]}, {"text": "No.", "children": replies}]
    assert texts(load(json.dumps(records), "a.json")) == ["Stop.", "No.", "Why not?", "It leaks."]


def test_a_link_among_runs_is_read_and_an_unknown_run_leaves_a_gap(load):
    runs = [{"text": "See "}, {"type": "link", "children": [{"text": "this"}]}, {"text": " and "}, {"png": 1}]
    assert texts(load(json.dumps([{"children": runs}]), "a.json")) == ["See this and […]"]


def test_a_second_table_is_read_under_its_own_header(load):
    rows = [["id", "comment", ""], [1, TEXTS[0], ""], [], ["id", "name", "comment"], [2, "Depot", TEXTS[1]]]
    assert texts(load(table(rows))) == TEXTS[:2]


@pytest.mark.parametrize("notes", [["The doors stick."], ["The doors stick.", "none"]])
def test_a_short_list_beside_a_long_text_is_named(load, notes):
    with pytest.warns(UserWarning, match="under 'notes'"):
        load(json.dumps({"intro": " ".join(TEXTS), "notes": notes}), "a.json")


def test_a_list_of_papers_cites_its_authors_and_takes_no_year_for_a_day(load):
    papers = table([["Authors", "Year", "Abstract"], ["Kettle Group", "2021", TEXTS[0]]])
    assert [(each.author, each.date) for each in load(papers)] == [("Kettle Group", None)]
    with pytest.raises(InputError, match="names no one day"):
        load(papers, date_column="Year")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<!-- Describe the bug. -->\r\nIt takes ~~5 seconds~~ 50 seconds.", "It takes 50 seconds."),
        ("Write `<!-- this -->` or `~~that~~` in it.", None),
        ("So cute~~ I love it~~ a lot.", None),
        ("Use the <b> tag for bold and <br> for breaks.", None),
    ],
)
def test_a_cell_loses_only_what_its_markdown_hides(tmp_path, cell, expected):
    (path := tmp_path / "a.json").write_text(json.dumps([{"body": cell}, {"body": "#N/A"}]))
    assert [each.text for each in read(path)] == [expected or cell]


def test_a_surveys_second_header_is_no_answer(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "Respondent ID,How was it?,What could we improve?\n,Response,Open-Ended Response\n"
        "1,Good,The queue was far too long.\n2,Bad,The food was cold when it came.\n"
    )
    assert [each.text for each in read(path)] == [
        "The queue was far too long.",
        "The food was cold when it came.",
    ]


def test_a_record_with_only_a_title_is_warned_of(load):
    issues = [{"title": "Lid", "body": TEXTS[0]}, {"title": "Crash on start", "body": None}]
    with pytest.warns(UserWarning, match="row 2, whose text under 'title'"):
        load(json.dumps(issues), "a.json")


@pytest.mark.filterwarnings("error")
def test_other_columns_of_prose_are_named_unless_one_was_chosen(load):
    rows = [
        [f"It caught fire on day {n}.", f"A kettle that holds {n} litres.", e] for n, e in enumerate(TEXTS)
    ]
    content = table([["cons", "description", "review"], *rows])
    assert texts(load(content, column="review")) == TEXTS
    with pytest.warns(UserWarning, match="also has text under 'cons', but only 'review'"):
        load(content)
