//! Sentences as sparse rows of term weights, and their cosines. Equation numbers are DPSO-EDA's.

use crate::analysis::Analysis;
use crate::rows::Rows;
use crate::workers::{Cancelled, Workers};

#[derive(Clone, Copy)]
pub enum Weighting {
    /// tf × ln(sentences / sentences with the term) (1).
    TfIsf,
    /// tf × (1 + log₁₀(documents / documents with the term)).
    TfIdf,
}

pub struct Vectors {
    /// A row for every sentence of the analysis, without zeros. Those not counted are empty.
    pub rows: Rows<(u32, f64)>,
    pub terms: usize,
}

impl Vectors {
    /// Over the `counted` sentences' terms, less stop words.
    pub fn new(analysis: &Analysis, counted: &[bool], weighting: Weighting) -> Self {
        let unit = |sentence: usize| match weighting {
            Weighting::TfIsf => sentence,
            Weighting::TfIdf => analysis.sentences()[sentence].document as usize,
        };
        let units = |sentences: &mut dyn Iterator<Item = usize>| {
            let mut last = None;
            sentences.filter(|&s| counted[s] && last.replace(unit(s)) != Some(unit(s))).count() as f64
        };
        let all = units(&mut (0..counted.len()));
        let factor = |term: u32| {
            let ratio = all / units(&mut analysis.holders(term).map(|(sentence, _)| sentence)).max(1.0);
            match weighting {
                _ if analysis.terms.is_stop(term) => 0.0,
                Weighting::TfIsf => ratio.ln(),
                Weighting::TfIdf => 1.0 + ratio.log10(),
            }
        };
        let factors: Vec<f64> = (0..analysis.terms.len() as u32).map(factor).collect();
        let (mut rows, mut terms) = (Rows::default(), Vec::new());
        for (tokens, &counted) in analysis.terms.tokens.iter().zip(counted) {
            terms.clear();
            terms.extend(tokens.iter().filter(|&&term| counted && factors[term as usize] > 0.0));
            terms.sort_unstable();
            let weigh = |run: &[u32]| (run[0], run.len() as f64 * factors[run[0] as usize]);
            rows.push_row(terms.chunk_by(u32::eq).map(weigh));
        }
        Self { rows, terms: factors.len() }
    }

    /// The direction of the rows' mean.
    pub fn unit_centre(&self) -> Vec<f64> {
        let mut centre = self.transposed_times(&vec![1.0; self.rows.len()]);
        let length = centre.iter().map(|weight| weight * weight).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        centre.iter_mut().for_each(|weight| *weight /= length);
        centre
    }

    /// Each row's product with a vector over the terms.
    pub fn times(&self, by_term: &[f64]) -> Vec<f64> {
        let product =
            |row: &[(u32, f64)]| row.iter().map(|&(term, weight)| weight * by_term[term as usize]).sum();
        self.rows.iter().map(product).collect()
    }

    /// The sum of the rows, each multiplied by its factor.
    pub fn transposed_times(&self, by_row: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.terms];
        for (row, factor) in self.rows.iter().zip(by_row) {
            row.iter().for_each(|&(term, weight)| sums[term as usize] += weight * factor);
        }
        sums
    }

    pub fn unit_rows(&self) -> Self {
        let rows = self.rows.iter().map(|row| {
            let length = norm(row);
            row.iter().map(move |&(term, weight)| (term, weight / length))
        });
        Self { rows: rows.collect(), terms: self.terms }
    }

    /// Writes every pair's cosine (2), row by row. A row of zeros is like nothing, not even itself.
    pub fn cosines(&self, zeros: &mut [f64], workers: &Workers) -> Result<(), Cancelled> {
        let rows = self.unit_rows().rows;
        let entry = |row: usize, place: usize| (row, rows.values()[place].1);
        let columns = rows.map(|(term, _)| term).transpose_with(self.terms, workers, entry)?;
        for (row, cosines) in rows.iter().zip(zeros.chunks_mut(rows.len().max(1))) {
            workers.check()?;
            for &(term, weight) in row {
                columns[term as usize].iter().for_each(|&(other, theirs)| cosines[other] += weight * theirs);
            }
            cosines.iter_mut().for_each(|cosine| *cosine = cosine.min(1.0));
        }
        Ok(())
    }
}

pub fn norm(row: &[(u32, f64)]) -> f64 {
    row.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt()
}
