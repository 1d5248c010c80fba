//! What crosses for a game in a maze: bodies, decals, the automap's marks and saved states.

use super::{Flat, Form, fields};
use crate::data::{Figure, memory};
use crate::{Cell, Color, Decal, DecalId, Face, Footing, LevelState, Point, Result};

fields!(Footing in "" { point: Flat<Point>, floor: f64, ceiling: f64, });

fields! {
    /// Where a [`Decal`] sticks.
    struct DecalPlace in "decal.at." { cell: Cell, face: Face, u: f64, z: f64, }
}

/// A decal from the record of its place, and then a sprite's that has its look.
pub fn decal(record: &[f64], keep: bool) -> Result<Decal> {
    let (DecalPlace { cell, face, u, z }, figure) =
        (DecalPlace::read(record)?, Figure::read(&record[DecalPlace::LENGTH..])?);
    Ok(Decal { cell, face, u, z, height: figure.height, keep, look: figure.look })
}

/// A decal's name as a number.
pub fn number_of(id: DecalId) -> f64 {
    id.0 as f64
}

/// The other way round.
pub fn decal_id(number: f64) -> DecalId {
    DecalId(number as u64)
}

/// An automap's marks, from each one's x, y and pixel.
pub fn marks(numbers: &[f64]) -> impl Iterator<Item = (Point, Color)> {
    numbers.as_chunks().0.iter().map(|&[x, y, pixel]| (Point { x, y }, Color::from_pixel(pixel as i32 as u32)))
}

/// A state as numbers: its level, its check, how many runs it has, and the runs.
pub fn numbers_of(state: &LevelState) -> Result<Vec<f64>> {
    let mut numbers = memory::filled(3 + state.runs.as_flattened().len(), 0.0)?;
    numbers[..3].copy_from_slice(&[state.level.into(), state.check.into(), state.runs.len() as f64]);
    numbers[3..].copy_from_slice(state.runs.as_flattened());
    Ok(numbers)
}

/// A state from its level, its check and its runs' numbers.
pub fn level_state(level: u32, check: u32, runs: &[f64]) -> Result<LevelState> {
    Ok(LevelState { level, check, runs: memory::collect(runs.as_chunks().0.iter().copied())? })
}
