import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarmsum import Document, InputError
from swarmsum.evaluation import Topic, load_corpus

WIRE = """\
<DOC>
<DOCNO> XX880101-0001 </DOCNO>
<HEAD>River Bursts Banks</HEAD>
<BYLINE>By A. Writer</BYLINE>
<TEXT>
   The river rose four feet
overnight, officials said.
   Rail &amp; road links were cut; R&D labs closed. <!-- page 2 --> Losses were < 5%.
</TEXT>
<TEXT>
   A well&hyph;known bridge fell.
</TEXT>
</DOC>
"""
PAPER = """\
<doc><docno>YY-1</docno><HEADLINE><P>Flood</P></HEADLINE><LP>Ferries stopped.</LP>
<TEXT><F P=105> Language: English </F><P>
Schools closed
today.</P><TABLE><CELLRULE>1 2 3</TABLE><P>Shops did not.</P></TEXT></doc>
<DOC><DOCNO>YY-2</DOCNO><TEXT>No closing tags.
"""
TAGGED = """\
<DOC><DOCNO>ZZ-1</DOCNO><HEAD><s docid="ZZ-1" num="1">Flood</s></HEAD>
<TEXT><s docid="ZZ-1" num="2" wdcount="6"> Mr. Lee left. So
did we.</s>
<s docid="ZZ-1" num="3" wdcount="2"> It rained</s></TEXT></DOC>
"""
SUMMARIES = '<SUM\nTYPE="MULTI"\nSIZE="100">\nThe river\nrose.\n</SUM>\n<SUM SIZE="100">It rained.</SUM>'


def documents_of(text):
    return load_corpus([{"documents": [text]}])[0].documents


def test_sgml_gives_the_prose_of_each_article():
    assert [(each.name, each.text.split("\n\n")) for each in documents_of(WIRE + PAPER)] == [
        (
            "XX880101-0001",
            [
                "The river rose four feet overnight, officials said.",
                "Rail & road links were cut; R&D labs closed. Losses were < 5%.",
                "A well-known bridge fell.",
            ],
        ),
        ("YY-1", ["Ferries stopped.", "Schools closed today.", "Shops did not."]),
        ("YY-2", ["No closing tags."]),
    ]
    assert documents_of(WIRE.replace("\n", "\r\n")) == documents_of(WIRE)


def test_tagged_sentences_keep_their_boundaries():
    assert documents_of(TAGGED) == (
        Document.from_sentences(["Mr. Lee left. So did we.", "It rained"], "ZZ-1"),
    )


def test_other_markup_is_left_alone():
    assert documents_of("<DOCUMENT> tags, as in <DOC>") == (Document("<DOCUMENT> tags, as in <DOC>"),)


@given(
    st.lists(st.lists(st.text(st.characters(exclude_categories=["C"])), max_size=3), min_size=1, max_size=3)
)
def test_any_prose_survives_being_written_as_sgml(articles):
    bodies = ["".join(f"<P>{html.escape(paragraph)}</P>\n" for paragraph in each) for each in articles]
    documents = documents_of("".join(f"<DOC><HL>Title</HL><TEXT>{body}</TEXT></DOC>" for body in bodies))
    assert [each.text.split() for each in documents] == [" ".join(each).split() for each in articles]


PIECES = [
    "<DOC>",
    "</DOC>",
    "<TEXT>",
    "</TEXT>",
    "<s>",
    "<P",
    "<SUM ",
    "<DOCNO>",
    "<!--",
    "&#",
    "99999999;",
    ">",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_broken_sgml_is_read_as_far_as_it_goes(pieces):
    first, *_ = documents_of("<DOC><TEXT>Kept. " + "".join(pieces))
    assert first.text.startswith("Kept.")


def test_a_folder_for_each_topic(tmp_path):
    files = {
        "README.txt": "About this corpus.",
        "d2/XX880101-0001": WIRE,
        "d2/YY-1.html": TAGGED,
        "d2/references/100": SUMMARIES,
        "d10/documents/a.txt": "Plain text.",
        "d10/query.txt": "Why?\n",
        "d10/References/a.txt": "A summary.",
        "d10/.hidden": "\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-16")
    wire, plain = load_corpus(tmp_path)
    assert (wire.id, [each.name for each in wire.documents]) == ("d2", ["XX880101-0001", "ZZ-1"])
    assert wire.references == ("The river rose.", "It rained.")
    assert ([each.text for each in plain.documents], plain.query) == (["Plain text."], "Why?")
    assert plain.references == ("A summary.",)


def test_json_lines(tmp_path):
    record = {
        "id": 7,
        "language": "en",
        "documents": ["a\u2028b"],
        "references": "c",
        "words": 9,
        "answers": ["d"],
    }
    path = tmp_path / "corpus.jsonl"
    path.write_text(
        json.dumps(record, ensure_ascii=False) + '\r\n\r\n{"documents": "e"}', encoding="utf-8-sig"
    )
    assert load_corpus(path) == [
        Topic(
            id="7",
            language="en",
            documents=(Document("a\u2028b"),),
            references=("c",),
            words=9,
            answers=("d",),
        ),
        Topic(id="2", documents=(Document("e"),)),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no topics"),
        ('{"documents": ["a"]}\n{"documents": [', "line 2 is not JSON"),
        ("[" * 100_000, "not JSON"),
        ('["a"]', "must be an object"),
        ('{"text": "a"}', "no 'documents'"),
        ('{"documents": [1]}', "must be a string"),
        ('{"documents": "a", "words": "9"}', "'words' must be int"),
        ('{"documents": "a", "words": 0}', "at least 1"),
        ('{"id": "x", "documents": "a"}\n' * 2, "2 topics have the id 'x'"),
    ],
    ids=range(9),
)
def test_a_bad_corpus_is_named(tmp_path, content, message):
    (tmp_path / "corpus.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        load_corpus(tmp_path / "corpus.jsonl")
