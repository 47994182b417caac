"""Web pages: the article, without navigation, comments or code blocks."""

from ..errors import InputError, import_extra
from ..records import Document
from .markup import paragraphs_in
from .source import Source

# Removed beforehand, because on a short page trafilatura takes whatever text there is.
_NOT_ARTICLE = " | ".join(
    [
        "//nav | //aside | //footer | //pre | //script | //style | //noscript | //template | //*[@hidden]",
        "//header[not(ancestor::article or ancestor::main)]",
        "//*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog']",
        # Footnote marks would be glued to the sentence before them.
        "//sup[a[contains(@href, '#')]]",
    ]
)


def documents(source: Source) -> list[Document]:
    trafilatura, lxml = (import_extra(name, "files", source.name) for name in ("trafilatura", "lxml.html"))
    # Parsed here because trafilatura refuses fragments. The prefix keeps an empty file from being an error.
    parser = lxml.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.document_fromstring(b"<html>" + source.text.encode(), parser)
    for element in page.xpath(_NOT_ARTICLE):
        if element.tag not in ("html", "body"):
            element.drop_tree()
    options = trafilatura.settings.Extractor(output_format="python", comments=False, recall=True)
    # Otherwise a short article is replaced by the page's whole text, without its paragraphs.
    options.min_extracted_size = 1
    article = trafilatura.bare_extraction(page, options=options)
    markup = "" if article is None else lxml.tostring(article.body, encoding="unicode", method="xml")
    document = source.document(paragraphs_in(markup))
    if not document.text:
        raise InputError(
            f"{source.name} has no article text: if scripts fill the page in, save it from a browser"
        )
    return [document]
