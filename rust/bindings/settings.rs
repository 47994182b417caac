//! Python's frozen settings objects, which have checked their values, as the core's.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::solvers::{
    Solver, acs::Acs, bpso::Bpso, dpso_eda::DpsoEda, greedy::Greedy, local_search::LocalSearch,
};
use crate::vectors::Weighting;
use crate::weights::reinforcement::Reinforcement;

/// Builds a struct from the attributes of the same names.
macro_rules! read {
    ($object:ident => $struct:ident { $($field:ident),+ }) => {
        $struct { $($field: $object.getattr(intern!($object.py(), stringify!($field)))?.extract()?),+ }
    };
}

pub fn solver(settings: &Bound<PyAny>) -> PyResult<Solver> {
    Ok(match settings.getattr(intern!(settings.py(), "name"))?.extract::<&str>()? {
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

/// What a single word counts for, and what a repeat does.
pub fn coverage_weights(settings: &Bound<PyAny>) -> PyResult<(f32, f32)> {
    let number = |name| settings.getattr(name)?.extract();
    Ok((number(intern!(settings.py(), "word_weight"))?, number(intern!(settings.py(), "repeat_weight"))?))
}

pub fn reinforcement(settings: &Bound<PyAny>) -> PyResult<Reinforcement> {
    Ok(
        read!(settings => Reinforcement { alpha, beta, tolerance, max_rounds, first_sentence_factor, weighting }),
    )
}

impl FromPyObject<'_, '_> for Weighting {
    type Error = PyErr;

    fn extract(name: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(if name.eq("tf-isf")? { Self::TfIsf } else { Self::TfIdf })
    }
}
