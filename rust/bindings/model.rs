//! The fitted networks and tables.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::judge::{self, COMMONNESS_SLOTS, examples, landmarks, network, wording};

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Network(pub network::Network);

#[pymethods]
impl Network {
    /// `hidden` has a row for each of the features that `feature_names` lists under `name`.
    #[new]
    fn new(
        name: &str,
        hidden: Vec<Vec<f32>>,
        bias: Vec<f32>,
        output: Vec<f32>,
        output_bias: f32,
    ) -> PyResult<Self> {
        let is_whole = examples::feature_names()
            .iter()
            .any(|(own, features)| *own == name && features.len() == hidden.len());
        let network = network::Network::new(&hidden, &bias, &output, output_bias).filter(|_| is_whole);
        network
            .map(Self)
            .ok_or_else(|| PyValueError::new_err("its weights are too few, too many or too large"))
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Model(pub Arc<judge::Model>);

#[pymethods]
impl Model {
    /// The first two networks each come with a lead weight.
    #[new]
    fn new(general: (Bound<Network>, f32), conversation: (Bound<Network>, f32), query: &Network) -> Self {
        let [general, conversation] = [general, conversation]
            .map(|(network, lead_weight)| judge::Weigher { network: network.get().0.clone(), lead_weight });
        Self(Arc::new(judge::Model { general, conversation, query: query.0.clone() }))
    }
}

#[pyclass(frozen, module = "swarmsum._core")]
pub struct Judge(pub Arc<judge::Judge>);

#[pymethods]
impl Judge {
    /// The networks are for junk, lost, needs, antecedent and same. `tables` is the wording's, commonness, then the landmarks'.
    #[new]
    fn new(networks: [Bound<Network>; 5], tables: &[u8], languages: Vec<String>) -> PyResult<Self> {
        if tables.len() != 3 * wording::SLOTS + COMMONNESS_SLOTS + 3 * landmarks::SLOTS {
            return Err(PyValueError::new_err("the judge's tables are damaged"));
        }
        let (wording, rest) = tables.split_at(3 * wording::SLOTS);
        let (commonness, landmarks) = rest.split_at(COMMONNESS_SLOTS);
        let landmarks = landmarks.as_chunks::<3>().0.iter().map(|row| row.map(u8::cast_signed)).collect();
        let wording = wording
            .as_chunks::<3>()
            .0
            .iter()
            .map(|&[junk, lost, needs]| [junk, lost, needs, 0].map(u8::cast_signed))
            .collect();
        let [junk, lost, needs, antecedent, same] = networks.map(|network| network.get().0.clone());
        let commonness = commonness.to_vec();
        Ok(Self(Arc::new(judge::Judge {
            junk,
            lost,
            needs,
            antecedent,
            same,
            wording,
            landmarks,
            commonness,
            languages,
        })))
    }
}
