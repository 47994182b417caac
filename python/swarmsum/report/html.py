"""Pages that have no script and load nothing, from the templates beside this file."""

import re
from collections import Counter
from functools import cache
from unicodedata import bidirectional

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..errors import InputError
from .citations import place, source_name
from .escape import terminal_text
from .labels import labels_for
from .names import short_names
from .plot import convergence_plot
from .views.base import Report, View, group_name

# Each source has a colour as well as a number. Neighbours in this list are far apart on the wheel.
_HUES = (212, 32, 150, 325, 265, 52, 185, 5)


def page(report: Report) -> str:
    if not isinstance(report.title, str | None):
        raise InputError(f"title must be a str, not {report.title!r:.60}")
    return _render("page.html", report)


def page_of(view: View, title: str | None) -> str:
    return page(Report({(): view}, title))


def notebook_view(view: View) -> str:
    """It has no style sheet or ids, so it takes the notebook's theme."""
    return _render("notebook.html", Report({(): view}))


def _render(template: str, report: Report) -> str:
    views = list(report.views.values())
    language = Counter(view.language for view in views).most_common(1)[0][0]
    labels = labels_for(language)
    kind = "summaries" if views[0].kind == "summary" and () not in report.views else views[0].kind
    names = [source_name(each.name, index) for view in views for index, each in enumerate(view.documents)]
    return (
        _environment()
        .get_template(template)
        .render(
            report=report,
            title=report.title or getattr(labels, kind),
            language=language,
            labels=labels,
            page_direction=_direction(" ".join(view.text() for view in views[:20]) or labels.empty),
            short=short_names([*names, *(each.name for each in report.skipped)]),
        )
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("swarmsum.report"),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Each template is compiled for one page, which this makes quicker.
        optimized=False,
    )
    environment.globals.update(
        place=place, group_name=group_name, convergence_plot=convergence_plot, labels_for=labels_for
    )
    environment.filters.update(
        direction=_direction, number="{:,}".format, hue=lambda number: _HUES[(number - 1) % len(_HUES)]
    )
    return environment


def _printable(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup) or value.isprintable():
        return value
    return terminal_text(re.sub("\r\n|[\r\v\f\x1c-\x1f\x85]", "\n", value))


def _direction(text: str) -> str:
    """By most of its letters, and not its first: an Arabic sentence may open with a Latin name."""
    if text.isascii():
        return "ltr"
    kinds = Counter(map(bidirectional, text[:2000]))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"
