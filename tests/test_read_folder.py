"""The command on one folder that holds every format, in several encodings."""

import json
import subprocess
import sys

from sample_files import lines_at, ods_row, write_docx, write_ods, write_pdf, write_workbook

# Each file's encoding and content, and the one sentence that it shows.
TEXT_FILES = {
    "a.txt": ("cp1252", "{}", "A ticket for the ferry costs £5 at the gate."),
    "b.txt": ("cp1251", "{}", "Река затопила старый город во вторник вечером."),
    "c.txt": ("cp932", "{}", "火曜日に川が氾濫して、古い町が水につかりました。"),
    "d.md": ("utf-8-sig", "The council ~~approved~~ rejected the plan.", "The council rejected the plan."),
    "e.html": (
        "iso8859-2",
        "<meta charset=iso-8859-2><nav>Menu</nav><p>{}<p style='color: white'>Buy our boats today.",
        "Most přes řeku je od pondělí zavřený.",
    ),
    "f.csv": ("cp1256", "id;text\r\n1;{}\r\n", "فتحت المدرسة أبوابها للطلاب يوم الأحد."),
    "g.tsv": ("utf-16", "id\ttext\r\n1\t{}\r\n", "Nurses gave each child 50 μg of the vaccine."),
    "h.json": ("utf-8", '{{"reviews": [{{"text": "{}"}}]}}', "The kettle was worth 25€ to our café."),
    "i.jsonl": ("gbk", '{{"text": "{}"}}\n', "河水星期二淹没了整个老城，居民已经撤离。"),
    "j.eml": (
        "cp1253",
        "From: Desk <desk@example.org>\nContent-Type: text/plain; charset=windows-1253\n\n{}\n\n-- \nDesk",
        "Το ποτάμι πλημμύρισε την παλιά πόλη.",
    ),
    "k.mbox": (
        "utf-8",
        "From - Mon Mar  2 09:00:00 2026\nFrom: Office <office@example.org>\n\n{}\n\nSent from my phone",
        "The nightly export has failed since Monday.",
    ),
    "l.vtt": (
        "utf-8",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Desk>We moved the\n\n00:02.000 --> 00:03.000\n<v Desk>launch.",
        "We moved the launch.",
    ),
    "m.srt": (
        "cp1254",
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>{}</i>\r\n",
        "Nehir salı günü taştı ve şehri su bastı.",
    ),
}


def test_every_quotation_is_true_to_its_source(tmp_path):
    shown = {
        "n.docx": "Dredgers removed 10⁶ tonnes of silt.",
        "o.pdf": "Engineers inspected the sea wall in March.",
        "p.xlsx": "The showers in the marina are always warm.",
        "q.ods": "Parking beside the station is too expensive.",
    }
    for name, (encoding, content, sentence) in TEXT_FILES.items():
        (tmp_path / name).write_bytes(content.format(sentence).encode(encoding))
        shown[name] = sentence
    exponent = '<r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'
    write_docx(
        tmp_path / "n.docx",
        f"<p><r><t>Dredgers removed 10</t></r>{exponent}<r><t> tonnes of silt.</t></r></p>",
    )
    write_pdf(
        tmp_path / "o.pdf", [lines_at(600, [shown["o.pdf"]]) + "1 g " + lines_at(500, ["Hire us again."])]
    )
    write_workbook(
        tmp_path / "p.xlsx", cover=[["A survey of berth holders"]], answers=[["text"], [shown["p.xlsx"]]]
    )
    write_ods(tmp_path / "q.ods", ods_row("text") + ods_row(shown["q.ods"]))
    (tmp_path / "e_files").mkdir()
    (tmp_path / "e_files/frame.html").write_text("<p>Our boats are the cheapest on the river.")
    (tmp_path / "prod.env").write_text("The password is not to be quoted.")
    command = [sys.executable, "-m", "swarmsum", "summarize", ".", "--words", "500", "--format", "json"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    quoted = [(each["source"].partition(":")[0], each["text"]) for each in json.loads(output)["sentences"]]
    assert sorted(quoted) == sorted(shown.items())
