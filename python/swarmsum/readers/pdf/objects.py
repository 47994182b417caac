"""A page's objects, put in one upright plane, so that nothing else need know of forms or of rotation."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from .bulk import Box, address, outputs, plain, results
from .clips import EVERYWHERE, clipped, window_of

_INVISIBLE = -1
_ANNOTATIONS = {
    raw.FPDF_ANNOT_WIDGET,
    raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_SQUARE,
}


class Objects(NamedTuple):
    in_order: list[int]
    texts: list[int]
    paths: list[int]
    pictures: list[int]
    has_invisible_text: bool


def annotated_pages(pdf: Any) -> Iterator[Any]:
    """Each page, with what is typed in its fields, struck or covered on it made part of it."""
    for index, page in enumerate(pdf):
        handle = address(page.raw)
        notes = list(
            filter(None, results("FPDFPage_GetAnnot", handle, range(raw.FPDFPage_GetAnnotCount(page))))
        )
        kinds = results("FPDFAnnot_GetSubtype", notes)
        results("FPDFPage_CloseAnnot", notes)
        shown = page
        if not _ANNOTATIONS.isdisjoint(kinds):
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            page.close()
            shown = pdf[index]
        yield shown
        shown.close()


def unpacked(page: Any) -> Objects:
    """With the contents of forms, such as pages that are set two to a sheet, moved on to the page itself."""
    handle = address(page.raw)
    objects = _children("FPDFPage", handle)
    if (kinds := _by_kind(objects))[raw.FPDF_PAGEOBJ_FORM]:
        # The first is the quickest to take out, and their order is the order of reading.
        results("FPDFPage_RemoveObject", handle, objects)
        objects = list(_opened(objects, kinds, EVERYWHERE))
        results("FPDFPage_InsertObject", handle, objects)
        kinds = _by_kind(objects)
    pictures = kinds[raw.FPDF_PAGEOBJ_IMAGE] + kinds[raw.FPDF_PAGEOBJ_SHADING]
    return Objects(
        objects, kinds[raw.FPDF_PAGEOBJ_TEXT], kinds[raw.FPDF_PAGEOBJ_PATH], pictures, bool(kinds[_INVISIBLE])
    )


def turn_upright(page: Any, angle: int) -> None:
    """Turn a page whose text is drawn at `angle` degrees."""
    matrix = PdfMatrix().rotate(angle)
    _transform(_children("FPDFPage", address(page.raw)), matrix)
    box = matrix.on_rect(*page.get_bbox())
    page.set_mediabox(*box)
    page.set_cropbox(*box)


def _children(family: str, parent: int) -> list[int]:
    return results(f"{family}_GetObject", parent, range(plain(f"{family}_CountObjects")(parent)))


def _by_kind(objects: list[int]) -> dict[int, list[int]]:
    # A browser draws each letter as an object. Only text has a mode, so asking for that saves a call.
    modes = results("FPDFTextObj_GetTextRenderMode", objects)
    others = list(compress(objects, map((0).__gt__, modes)))
    kinds: dict[int, list[int]] = defaultdict(list)
    for drawn, kind in zip(others, results("FPDFPageObj_GetType", others), strict=True):
        kinds[kind].append(drawn)
    kinds[raw.FPDF_PAGEOBJ_TEXT] = list(compress(objects, map((0).__le__, modes)))
    kinds[_INVISIBLE] = list(compress(objects, map(raw.FPDF_TEXTRENDERMODE_INVISIBLE.__eq__, modes)))
    return kinds


def _opened(objects: list[int], kinds: dict[int, list[int]], outer: Box) -> Iterator[int]:
    """Each object, and after each form what it showed. PDFium limits how deeply they nest."""
    forms = set(kinds[raw.FPDF_PAGEOBJ_FORM])
    for drawn in objects:
        yield drawn
        if drawn in forms:
            children = _children("FPDFFormObj", drawn)
            inner = _by_kind(children)
            is_drawing = len(inner[raw.FPDF_PAGEOBJ_PATH]) == len(children)
            # Out of its form, a translucent shape would hide what is under it.
            if not (is_drawing and plain("FPDFPageObj_HasTransparency")(drawn)):
                results("FPDFFormObj_RemoveObject", drawn, children)
                _transform(
                    children, PdfMatrix(*(each for [each] in outputs("FPDFPageObj_GetMatrix", [drawn])))
                )
                window = window_of(drawn, outer)
                cropped = clipped(inner[raw.FPDF_PAGEOBJ_TEXT], window)
                results("FPDFPageObj_Destroy", cropped)
                yield from _opened([each for each in children if each not in cropped], inner, window)


def _transform(objects: list[int], matrix: Any) -> None:
    numbers = [[each] * len(objects) for each in matrix.get()]
    results("FPDFPageObj_Transform", objects, *numbers)
    results("FPDFPageObj_TransformClipPath", objects, *numbers)
