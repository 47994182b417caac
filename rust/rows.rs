//! Rows of differing lengths in one flat array.

use std::ops::{Index, Range};

use crate::workers::{Cancelled, Workers};

#[derive(Clone, Debug)]
pub struct Rows<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Rows<T> {
    pub fn with_capacity(rows: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    /// Adds a value to the row being built.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.starts.push(self.values.len() as u32);
    }

    #[inline]
    pub fn push_row(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.end_row();
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.values[span]
    }

    /// Where a row is in `values`.
    #[inline]
    pub fn span(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    /// Where some consecutive rows are in `values`.
    pub fn spans(&self, rows: Range<usize>) -> Range<usize> {
        self.starts[rows.start] as usize..self.starts[rows.end] as usize
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|row| &self[row])
    }
}

impl<T: Copy> Rows<T> {
    pub fn append_with<U: Copy>(&mut self, other: &Rows<U>, convert: impl Fn(U) -> T) {
        let offset = self.values.len() as u32;
        self.starts.extend(other.starts[1..].iter().map(|start| start + offset));
        self.values.extend(other.values.iter().map(|&value| convert(value)));
    }

    pub fn concatenate(parts: Vec<Self>) -> Self {
        let append = |mut all: Self, part| {
            all.append_with(&part, |value| value);
            all
        };
        parts.into_iter().reduce(append).unwrap_or_default()
    }

    pub fn map<U: Copy>(&self, convert: impl Fn(T) -> U) -> Rows<U> {
        let mut rows = Rows::with_capacity(self.len(), self.values.len());
        rows.append_with(self, convert);
        rows
    }
}

impl Rows<u32> {
    /// For each of `columns`, the rows that hold it, in order.
    pub fn transpose(&self, columns: usize, workers: &Workers) -> Result<Self, Cancelled> {
        self.transpose_with(columns, workers, |row, _| row as u32)
    }

    /// For each of `columns`, `entry(row, place in values)` wherever it is held, in order.
    pub fn transpose_with<U: Copy + Default + Send>(
        &self,
        columns: usize,
        workers: &Workers,
        entry: impl Fn(usize, usize) -> U + Sync,
    ) -> Result<Rows<U>, Cancelled> {
        let mut starts = vec![0u32; columns + 1];
        for &column in &self.values {
            starts[column as usize + 1] += 1;
        }
        for column in 0..columns {
            starts[column + 1] += starts[column];
        }
        let mut transposed = Rows { starts, values: vec![U::default(); self.values.len()] };
        let shares = workers.divide(columns, |column| transposed.span(column).len());
        let (starts, mut rest) = (&transposed.starts, transposed.values.as_mut_slice());
        let mut jobs = Vec::new();
        for share in shares {
            let own;
            (own, rest) = rest.split_at_mut((starts[share.end] - starts[share.start]) as usize);
            jobs.push((share, own));
        }
        workers.each(jobs, |(share, own)| {
            let mut next: Vec<u32> =
                starts[share.clone()].iter().map(|at| at - starts[share.start]).collect();
            for row in 0..self.len() {
                workers.check_every(row, 1 << 14)?;
                for place in self.span(row) {
                    if let Some(at) = next.get_mut((self.values[place] as usize).wrapping_sub(share.start)) {
                        own[*at as usize] = entry(row, place);
                        *at += 1;
                    }
                }
            }
            Ok(())
        })?;
        Ok(transposed)
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.values[self.span(row)]
    }
}

impl<T, R: IntoIterator<Item = T>> FromIterator<R> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut collected = Self::default();
        rows.into_iter().for_each(|row| collected.push_row(row));
        collected
    }
}
