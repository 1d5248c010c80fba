//! What crosses for the floor alone.

use super::{Form, Options, choices, fields};
use crate::data::{limits, memory, require};
use crate::record::Rule;
use crate::{Affine, Filter, Heights, Mode7, Outside, Result, Sun, Texture, TileFrame, TileGrid};

fields!(Affine in "matrix." {
    a: f64 => Rule::FINITE,
    b: f64 => Rule::FINITE,
    c: f64 => Rule::FINITE,
    d: f64 => Rule::FINITE,
    center_x: f64 => Rule::FINITE,
    center_y: f64 => Rule::FINITE,
    scroll_x: f64 => Rule::FINITE,
    scroll_y: f64 => Rule::FINITE,
});

choices!(Filter as "FILTERS" { Nearest = "nearest", Smooth = "smooth", });
choices! {
    /// Each [`Outside`] that holds nothing more.
    enum OutsideName as "OUTSIDES" { Wrap = "wrap", Clamp = "clamp", Transparent = "transparent", }
}

impl From<OutsideName> for Outside {
    fn from(name: OutsideName) -> Self {
        match name {
            OutsideName::Wrap => Self::Wrap,
            OutsideName::Clamp => Self::Clamp,
            OutsideName::Transparent => Self::Transparent,
        }
    }
}

fields! {
    /// [`Heights`] without their image.
    struct HeightsRecord in "heights." { scale: f64, sun: Option<Options<Sun>>, }
}

/// Heights from their image and their record.
pub fn heights(image: &Texture, record: &[f64]) -> Result<Heights> {
    HeightsRecord::read(record).map(|HeightsRecord { scale, sun }| Heights { sun, ..Heights::new(image, scale) })
}

fields! {
    /// The sizes of a [`TileGrid`].
    struct GridRecord in "" { columns: u32, rows: u32, tile_width: u32, tile_height: u32, margin: u32, spacing: u32, }
}
fields!(TileFrame in "" { tile: u32, shows: u32, seconds: f64, });

/// A grid from its record, with `layers` that are empty, and from the records of its animations' frames.
pub fn tile_grid(record: &[f64], layers: usize, frames: &[f64]) -> Result<TileGrid> {
    let GridRecord { columns, rows, tile_width, tile_height, margin, spacing } = GridRecord::read(record)?;
    let mut grid = TileGrid { margin, spacing, ..TileGrid::new(columns, rows, tile_width, tile_height) };
    require(layers <= limits::TILE_LAYERS, &("layers", "from 1 to 16 in number"))?;
    for _ in 0..layers {
        let cells = memory::filled(grid.area()?, 0)?;
        memory::push(&mut grid.layers, cells)?;
    }
    for frame in frames.chunks_exact(TileFrame::LENGTH) {
        memory::push(&mut grid.animations, TileFrame::read(frame)?)?;
    }
    Ok(grid)
}

/// A matrix for each row of a floor, as records for JavaScript to change.
#[derive(Debug, Default)]
pub struct Scanlines {
    matrices: Vec<Affine>,
    records: Vec<f64>,
}

impl Scanlines {
    /// Room for `rows` rows.
    pub fn new(rows: usize) -> Result<Self> {
        let matrices = memory::filled(rows, Affine::default())?;
        Ok(Self { matrices, records: memory::filled(rows * Affine::LENGTH, 0.0)? })
    }

    /// The records.
    pub fn records(&self) -> &[f64] {
        &self.records
    }

    /// Writes the matrices that `floor` would use, and gives its first row.
    pub fn write(&mut self, floor: &Mode7) -> Result<usize> {
        let first = floor.scanlines(&mut self.matrices)?;
        let records = self.records.as_chunks_mut::<{ Affine::LENGTH }>().0;
        self.matrices.iter().zip(records).for_each(|(matrix, record)| Affine::write(matrix, record));
        Ok(first)
    }

    /// The matrices that the records now hold.
    pub fn read(&mut self) -> Result<&[Affine]> {
        for (matrix, record) in self.matrices.iter_mut().zip(self.records.as_chunks::<{ Affine::LENGTH }>().0) {
            *matrix = Affine::read(record)?;
        }
        Ok(&self.matrices)
    }
}
