//! The pivots of Aseprite's slices.

use super::Untrimmed;
use crate::formats::error::{Code, Result};
use crate::formats::sort;

/// The most slices that have pivots.
const SLICES: usize = 256;

/// From this frame until the next key's, the slice has this pivot on the canvas, or is hidden.
pub type Key = (u32, Option<(f64, f64)>);

#[derive(Default)]
pub struct Slices(Vec<Vec<Key>>);

impl Slices {
    pub fn add(&mut self, keys: Vec<Key>) -> Result<()> {
        if keys.iter().any(|(_, pivot)| pivot.is_some()) {
            if self.0.len() == SLICES {
                return Err(Code::TooLarge.because(format!("more than {SLICES} slices have a pivot")));
            }
            self.0.push(sort::by_rank(keys, |key| key.0 as i64));
        }
        Ok(())
    }

    /// Each frame takes the pivot of the first slice that has one there.
    pub fn give_pivots(&self, frames: &mut [Untrimmed]) {
        for keys in &self.0 {
            let ends = keys.iter().skip(1).map(|key| key.0).chain([u32::MAX]);
            for (&(start, pivot), end) in keys.iter().zip(ends) {
                for frame in frames.iter_mut().take(end as usize).skip(start as usize) {
                    frame.pivot = frame.pivot.or(pivot);
                }
            }
        }
    }
}
