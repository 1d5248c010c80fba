//! What crosses for both 3D renderers, and for the floor alone.

use std::ops::DerefMut;

use super::{Flat, Form, choices, fields};
use crate::data::{limits, memory};
use crate::record::{Check, Rule};
use crate::{
    Affine, Blend, Camera, Cell, Color, Face, Filter, Hit, Mode7, Outside, Point, Projection, Raycaster, Rect, Region,
    Result, Sky, SkyLayer, SpriteId, Target, Texture, View,
};

fields!(Camera in "camera." { x: f64, y: f64, height: f64, angle: f64, fov: f64, horizon: f64, });
fields!(Point in "" { x: f64, y: f64, });
fields!(Projection in "" { x: f64, y: f64, scale: f64, depth: f64, });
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

fields! {
    /// A [`SkyLayer`] without its image.
    struct LayerRecord in "" {
        repeat: f64 => Rule::within(*limits::SKY_REPEATS.start(), *limits::SKY_REPEATS.end(), "from 0.01 to 1000"),
        lift: f64 => Rule::FINITE,
        offset: f64 => Rule::FINITE,
        parallax: f64 => Rule::FINITE,
    }
}

fields!(Cell in "cell." { x: i32, y: i32, });
fields!(Hit in "" {
    kind: Target,
    distance: f64,
    point: Flat<Point>,
    z: f64,
    cell: Cell,
    face: Option<Face>,
    sprite: Option<SpriteId>,
    u: f64,
    v: f64,
});
fields!(Region in "region." { crop: Rect, pivot: Option<Pivot>, });
fields! {
    /// A region's pivot, which Rust has as a pair.
    struct PivotRecord in "pivot." { x: f64 => Rule::FINITE, y: f64 => Rule::FINITE, }
}

/// The form of a region's pivot.
#[derive(Debug)]
pub struct Pivot;

impl Form for Pivot {
    type Value = (f64, f64);
    const LENGTH: usize = PivotRecord::LENGTH;

    fn read_field(numbers: &[f64], _: &'static Check) -> Result<(f64, f64)> {
        PivotRecord::read(numbers).map(|PivotRecord { x, y }| (x, y))
    }

    fn write(&(x, y): &(f64, f64), numbers: &mut [f64]) {
        PivotRecord::write(&PivotRecord { x, y }, numbers);
    }

    #[cfg(test)]
    fn kind() -> super::typescript::Kind {
        PivotRecord::kind()
    }
}

choices!(Blend as "BLENDS" { Cutout = "cutout", Alpha = "alpha", Add = "add", Multiply = "multiply", });
choices!(Face as "FACES" { North = "north", South = "south", East = "east", West = "west", });
choices!(Target as "TARGETS" { Wall = "wall", Floor = "floor", Ceiling = "ceiling", Sprite = "sprite", });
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

/// A sky from its gradient's pixels, and an image and a record for each layer.
pub fn sky(gradient: &[u32], images: &[Texture], records: &[f64]) -> Result<Sky> {
    let mut layers = Vec::new();
    for (image, record) in images.iter().zip(records.chunks_exact(LayerRecord::LENGTH)) {
        let LayerRecord { repeat, lift, offset, parallax } = LayerRecord::read(record)?;
        memory::push(&mut layers, SkyLayer { image: image.clone(), repeat, lift, offset, parallax })?;
    }
    Sky::new(memory::collect(gradient.iter().copied().map(Color::from_pixel))?, layers)
}

/// What both 3D renderers do besides what their [`View`] does. Each method is the renderer's of the same name.
#[allow(missing_docs, reason = "the renderers document them")]
pub trait Viewer: DerefMut<Target = View> {
    fn resize(&mut self, width: u32, height: u32) -> Result<()>;
    fn render(&mut self) -> Result<()>;
    fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>>;
    fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()>;
    /// The map's width and height, in the world's units.
    fn map_size(&self) -> (u32, u32);
}

macro_rules! viewer {
    ($renderer:ident, $map_size:expr) => {
        impl Viewer for $renderer {
            fn resize(&mut self, width: u32, height: u32) -> Result<()> {
                $renderer::resize(self, width, height)
            }

            fn render(&mut self) -> Result<()> {
                $renderer::render(self)
            }

            fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>> {
                $renderer::pick(self, column, row)
            }

            fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()> {
                $renderer::draw_overview(self, target, corner, step)
            }

            fn map_size(&self) -> (u32, u32) {
                $map_size(self)
            }
        }
    };
}
viewer!(Mode7, |floor: &Mode7| (floor.map().width(), floor.map().height()));
viewer!(Raycaster, Raycaster::level_size);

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
