//! Python's frozen settings objects, which have checked their values, as the core's.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use super::model::Model;
use super::runtime::{attached, utf8};
use crate::methods::Method;
use crate::methods::centroid::Centroid;
use crate::methods::coverage::{ExpectedCoverage, Weights};
use crate::methods::heronian::CoverAndDiversity;
use crate::methods::lead::Lead;
use crate::methods::mds_acs::reinforcement::Reinforcement;
use crate::optimize::Search;
use crate::optimize::program::Program;
use crate::optimize::solvers::{
    Solver, acs::Acs, bpso::Bpso, dpso_eda::DpsoEda, greedy::Greedy, local_search::LocalSearch,
};
use crate::pipeline;
use crate::select::budget::Budget;
use crate::select::order::Order;
use crate::similarity::vectors::Weighting;

/// Builds a struct from the attributes of the same names.
macro_rules! read {
    ($object:ident => $struct:ident { $($field:ident),+ }) => {
        $struct { $($field: $object.getattr(intern!($object.py(), stringify!($field)))?.extract()?),+ }
    };
}

macro_rules! get {
    ($object:ident . $field:ident) => {
        $object.getattr(intern!($object.py(), stringify!($field)))?
    };
}

/// From a `swarmsum.api.request.Request`.
pub fn request(request: &Bound<PyAny>) -> PyResult<pipeline::Request> {
    let settings = get!(request.method);
    Ok(pipeline::Request {
        budget: budget(request)?,
        method: method(&settings, request)?,
        search: search(&get!(request.solver))?,
        min_words: get!(settings.min_words).extract()?,
        most_items: get!(request.most_items).extract::<Option<usize>>()?.unwrap_or(usize::MAX),
        takes_whole: get!(request.min_relevance).is_none(),
        order: if get!(request.order).eq(intern!(request.py(), "source"))? {
            Order::Source
        } else {
            Order::Reading
        },
        cites: get!(request.cite).extract()?,
        seed: get!(request.seed).extract()?,
    })
}

fn budget(request: &Bound<PyAny>) -> PyResult<Budget> {
    let amount: f64 = get!(request.amount).extract()?;
    Ok(match get!(request.unit).extract::<Option<&str>>()? {
        Some("words") => Budget::Words(amount as u32),
        Some("sentences") => Budget::Sentences(amount as u32),
        Some("chars") => Budget::Chars(amount as u32),
        Some("ratio") => Budget::Ratio(amount),
        Some(_) => {
            let count = get!(request.count_tokens).unbind();
            Budget::Tokens(
                amount as u32,
                Box::new(move |texts| attached(|py| count.call1(py, (texts,))?.extract(py))),
            )
        }
        None => Budget::Unlimited,
    })
}

fn method(settings: &Bound<PyAny>, request: &Bound<PyAny>) -> PyResult<Box<dyn Method>> {
    Ok(match get!(settings.name).extract::<&str>()? {
        "coverage" => {
            let (query, scorer) = (get!(request.query), get!(request.scorer).extract::<Option<Py<PyAny>>>()?);
            Box::new(ExpectedCoverage {
                model: Arc::clone(&get!(request.model).cast::<Model>()?.get().0),
                query: if query.is_none() { None } else { Some(utf8(query.cast()?)?.into_owned()) },
                min_relevance: get!(request.min_relevance).extract()?,
                scorer: scorer.map(|scorer| {
                    Box::new(move |lines: &[String]| attached(|py| scorer.call1(py, (lines,))?.extract(py)))
                        as _
                }),
                weights: read!(settings => Weights {
                    word_weight, repeat_weight, max_overlap, max_query_overlap, self_contained, fault_weight,
                    fill_weight, opening_weight
                }),
            })
        }
        "mds-acs" => Box::new(
            read!(settings => Reinforcement { alpha, beta, tolerance, max_rounds, first_sentence_factor, weighting }),
        ),
        "dpso-eda" => Box::new(CoverAndDiversity { mean: false }),
        "dpso-eda-mean" => Box::new(CoverAndDiversity { mean: true }),
        "lead" => Box::new(Lead),
        "centroid" => Box::new(Centroid),
        name => return Err(PyValueError::new_err(format!("the core has no method {name}"))),
    })
}

pub fn search(settings: &Bound<PyAny>) -> PyResult<Search> {
    if !get!(settings.name).eq(intern!(settings.py(), "exact"))? {
        return solver(settings).map(Search::Heuristic);
    }
    let solve = get!(settings.solve).unbind();
    Ok(Search::Exact(Box::new(move |Program { values, items, rows, limits }| {
        let starts: Vec<usize> = (0..=rows.len()).map(|row| rows.spans(0..row).end).collect();
        let (columns, factors): (Vec<u32>, Vec<f64>) = rows.values().iter().copied().unzip();
        attached(|py| solve.call1(py, (values, items, (starts, columns, factors), limits))?.extract(py))
    })))
}

fn solver(settings: &Bound<PyAny>) -> PyResult<Solver> {
    Ok(match get!(settings.name).extract::<&str>()? {
        "acs" => Solver::Acs(read!(settings => Acs {
            ants, iterations, beta, q0, local_decay, global_decay, initial_pheromone, per_cost
        })),
        "bpso" => Solver::Bpso(
            read!(settings => Bpso { particles, iterations, inertia, cognitive, social, max_velocity }),
        ),
        "dpso-eda" => Solver::DpsoEda(read!(settings => DpsoEda {
            particles, iterations, w1, w2_slope, w2_intercept, mutation, learning_rate
        })),
        "greedy" => Solver::Greedy(read!(settings => Greedy { per_cost })),
        "local-search" => Solver::LocalSearch(read!(settings => LocalSearch { effort })),
        name => return Err(PyValueError::new_err(format!("the core has no solver {name}"))),
    })
}

impl FromPyObject<'_, '_> for Weighting {
    type Error = PyErr;

    fn extract(name: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(if name.eq("tf-isf")? { Self::TfIsf } else { Self::TfIdf })
    }
}
