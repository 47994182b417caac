//! Python's texts and `Document`s as the core's.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use super::runtime::utf8;
use crate::input::{Block, Details, Document, Kind, Origin};

type Text<'py> = Option<Bound<'py, PyString>>;

/// Each is a `str` or a `Document`.
pub fn documents(given: &[Bound<PyAny>]) -> PyResult<Vec<Document>> {
    given.iter().map(document).collect()
}

fn document(given: &Bound<PyAny>) -> PyResult<Document> {
    if let Ok(text) = given.cast::<PyString>() {
        return Ok(Document { text: borrowed(text)?, details: None });
    }
    let py = given.py();
    let (name, blocks) = (given.getattr(intern!(py, "name"))?, given.getattr(intern!(py, "blocks"))?);
    let has_date = !given.getattr(intern!(py, "date"))?.is_none();
    let details = Details {
        name: if name.is_none() { None } else { owned(Some(name.str()?))? },
        title: owned(given.getattr(intern!(py, "title"))?.extract()?)?,
        author: owned(given.getattr(intern!(py, "author"))?.extract()?)?,
        date: if has_date { given.getattr(intern!(py, "timestamp"))?.extract()? } else { None },
        weight: Some(given.getattr(intern!(py, "weight"))?.extract::<f64>()?.min(f32::MAX.into()) as f32),
        blocks: if blocks.is_none() {
            None
        } else {
            Some(blocks.try_iter()?.map(|each| block(&each?)).collect::<PyResult<_>>()?)
        },
        sentences: given.getattr(intern!(py, "spans"))?.extract()?,
    };
    Ok(Document {
        text: borrowed(given.getattr(intern!(py, "text"))?.cast()?)?,
        details: Some(Box::new(details)),
    })
}

fn block(given: &Bound<PyAny>) -> PyResult<Block> {
    let (start, end, kind, level, page, speaker, time): (
        usize,
        usize,
        PyBackedStr,
        u32,
        Option<u32>,
        Text,
        Text,
    ) = given.extract()?;
    let kind = match &*kind {
        "heading" => Kind::Heading(level.clamp(1, 6) as u8),
        "item" => Kind::Item,
        "header" => Kind::Header,
        "row" => Kind::Row,
        "code" => Kind::Code,
        "caption" | "note" => Kind::Aside,
        _ => Kind::Paragraph,
    };
    let origin = Origin {
        page,
        speaker: owned(speaker)?.filter(|name| !name.trim().is_empty()),
        time: owned(time)?,
        age: 0,
    };
    Ok(Block {
        span: start..end,
        kind,
        is_listed: false,
        origin: (origin != Origin::default()).then(|| Box::new(origin)),
    })
}

/// Python's own UTF-8, unless there are lone surrogates to replace.
fn borrowed(text: &Bound<PyString>) -> PyResult<Box<dyn AsRef<str> + Send + Sync>> {
    Ok(match PyBackedStr::try_from(text.clone()) {
        Ok(text) => Box::new(text),
        Err(_) => Box::new(utf8(text)?.into_owned()),
    })
}

fn owned(text: Text) -> PyResult<Option<String>> {
    text.map(|text| Ok(utf8(&text)?.into_owned())).transpose()
}
