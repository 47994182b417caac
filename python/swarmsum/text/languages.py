"""Naming and detecting languages."""

from collections.abc import Sequence

from .. import _core
from ..errors import InputError

UNDETERMINED = "und"

# The ISO 639-1 code, the detector's ISO 639-3 code where it knows the language, and English names.
_TABLE = """
af afr afrikaans; ak aka akan; am amh amharic; ar ara arabic; az aze azerbaijani; be bel belarusian;
bg bul bulgarian; bn ben bengali bangla; br - breton; bs - bosnian; ca cat catalan; cs ces czech;
cy cym welsh; da dan danish; de deu german; el ell greek; en eng english; eo epo esperanto; es spa spanish;
et est estonian; eu - basque; fa pes persian farsi; fi fin finnish; fr fra french; ga - irish;
gl - galician; gu guj gujarati; ha - hausa; he heb hebrew; hi hin hindi; hr hrv croatian; hu hun hungarian;
hy hye armenian; id ind indonesian; is - icelandic; it ita italian; ja jpn japanese; jv jav javanese;
ka kat georgian; kk - kazakh; km khm khmer; kn kan kannada; ko kor korean; ku - kurdish; la lat latin;
lo - lao; lt lit lithuanian; lv lav latvian; mk mkd macedonian; ml mal malayalam; mn - mongolian;
mr mar marathi; ms - malay; mt - maltese; my mya burmese; ne nep nepali; nl nld dutch;
no nob norwegian nb nn; or ori odia; pa pan punjabi; pl pol polish; ps - pashto; pt por portuguese;
ro ron romanian; ru rus russian; si sin sinhala; sk slk slovak; sl slv slovenian slovene; sn sna shona;
so - somali; sq - albanian; sr srp serbian; st - sesotho; sv swe swedish; sw - swahili; ta tam tamil;
te tel telugu; th tha thai; tk tuk turkmen; tl tgl tagalog filipino; tr tur turkish; uk ukr ukrainian;
ur urd urdu; uz uzb uzbek; vi vie vietnamese; xh - xhosa; yi yid yiddish; yo - yoruba;
zh cmn chinese mandarin; zu zul zulu
"""
_ROWS = [row.split() for row in _TABLE.split(";")]
_CODES = {name: row[0] for row in _ROWS for name in row if name != "-"} | {UNDETERMINED: UNDETERMINED}
NAMES = {row[0]: row[2] for row in _ROWS}

# The other ISO 639-1 codes. Text in these is split and counted, but not stemmed.
_OTHER_CODES = """
aa ab ae an as av ay ba bi bm bo ce ch co cr cu cv dv dz ee ff fj fo fy gd gn gv ho ht hz ia ie ig ii ik io iu
kg ki kj kl kr ks kv kw ky lb lg li ln lu mg mh mi na nd ng nr nv ny oc oj om os pi qu rm rn rw sa sc sd se sg
sm ss su tg ti tn to ts tt tw ty ug ve vo wa wo za
"""


def language_code(language: object) -> str:
    """The ISO 639-1 code for a code, a tag such as "pt-BR", or an English name, in any case."""
    if isinstance(language, str):
        name = language.strip().lower().replace("_", "-").partition("-")[0]
        if name in _CODES:
            return _CODES[name]
        if name in _OTHER_CODES.split():
            return name
    raise InputError(
        f"unknown language {language!r}: give an ISO 639-1 code such as 'en', an English name such as "
        f"'Arabic', or '{UNDETERMINED}' for none, or leave it out to have it detected"
    )


def detected_code(code: str) -> str:
    """The ISO 639-1 code for the detector's, or for one that already is."""
    return code if len(code) == 2 else _CODES.get(code, UNDETERMINED)


def detect(texts: Sequence[str]) -> str:
    """The main language of some texts, or "und" if they show none."""
    return detected_code(_core.detect_language(texts))
