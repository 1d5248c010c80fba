//! What hides sprites on a floor. They are drawn in turns with the planes, and each turn shows only what lies in the slab
//! between two of those.

use std::ops::Range;

use super::hills::Relief;
use super::hills::{Depths, Hills};
use crate::data::{Figure, Result, memory};
use crate::pixel::{Canvas, RowLimits, Shader, Texels};
use crate::view::{Billboard, FLAT_SPRITE_DEPTH, Lens, Occluder, OpenPart, Pass, Point, Surroundings};

/// Sprites no deeper than this are not drawn.
const NEAREST_SPRITE: f64 = 1.0;
/// A flat sprite that is no further than this above the ground lies on it.
const DRAPING_HEIGHT: f64 = 1.0;

/// Working memory for one picture size.
pub(super) struct Slab {
    /// For each row, the depth of the plane that comes next, and of the last that was painted.
    rows: Vec<(f32, f32)>,
    /// Whether any plane bounds it.
    is_bounded: bool,
    /// Scratch for limits.
    tops: Vec<[u32; 4]>,
    bottoms: Vec<[u32; 4]>,
}

impl Slab {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let limits = || memory::filled(width.div_ceil(4), [0; 4]);
        Ok(Self { rows: memory::filled(height, (0.0, 0.0))?, is_bounded: false, tops: limits()?, bottoms: limits()? })
    }

    /// Makes it the whole world.
    pub fn open(&mut self) {
        self.is_bounded = false;
    }

    /// Goes on to the slab that ends at the plane at height `z`, or else at the camera.
    #[inline(never)]
    pub fn advance(&mut self, lens: &Lens, z: Option<f64>) {
        if !self.is_bounded && z.is_none() {
            return;
        }
        for (y, (near, far)) in self.rows.iter_mut().enumerate() {
            *far = if self.is_bounded { far.min(*near) } else { f32::INFINITY };
            *near = z.map_or(0.0, |z| lens.depth_to(z, y as f64 + 0.5).map_or(f32::INFINITY, |depth| depth as f32));
        }
        self.is_bounded = true;
    }

    /// Whether row `y` shows the plane that it ends at. On a curved world, a roof may lie behind the floor.
    pub fn shows_end(&self, y: usize) -> bool {
        self.rows[y].0 <= self.rows[y].1
    }

    /// The `part`th stretch of `rows` in which `depth` lies within it.
    fn stretch(&self, rows: Range<usize>, depth: f32, part: u32) -> Option<Range<usize>> {
        if !self.is_bounded {
            return (part == 0).then_some(rows);
        }
        let holds = |y: &usize| self.rows[*y].0 < depth && depth <= self.rows[*y].1;
        (0..=part).try_fold(rows.start..rows.start, |last, _| {
            let first = (last.end..rows.end).find(holds)?;
            Some(first..(first..rows.end).find(|y| !holds(y)).unwrap_or(rows.end))
        })
    }
}

/// A slab, and the hills in it with the depth to which they are drawn.
pub(super) struct Hiding<'a>(pub &'a mut Slab, pub Option<(&'a Depths, f64)>);

impl Occluder for Hiding<'_> {
    fn open_part(
        &mut self,
        _: &Lens,
        [columns, rows]: [Range<usize>; 2],
        depth: f64,
        part: u32,
    ) -> Option<OpenPart<'_>> {
        // What stands on a plane is before it.
        let rows = self.0.stretch(rows, (depth * FLAT_SPRITE_DEPTH) as f32, part)?;
        let (Slab { tops, bottoms, .. }, Some((depths, reach))) = (&mut *self.0, self.1) else {
            return Some((None, rows));
        };
        let mut end = rows.start;
        for (bottom, x) in bottoms.as_flattened_mut().iter_mut().zip(columns).filter(|_| depth <= reach) {
            let row = depths.first_row_before(x, &rows, depth as f32);
            (*bottom, end) = (row as u32, end.max(row));
        }
        Some((Some(RowLimits { tops, bottoms }), rows.start..end))
    }
}

/// The ground, as the sprite pass sees it.
pub(super) struct OpenAir<'a, 'hills> {
    pub relief: Option<&'a Relief<'a>>,
    /// Present in the one turn that draws the sprites which lie on them.
    pub hills: Option<&'a mut Hills<'hills>>,
}

impl Surroundings for OpenAir<'_, '_> {
    fn sprite_reach(&self) -> Range<f64> {
        NEAREST_SPRITE..f64::INFINITY
    }

    fn drapes(&self, sprite: &Figure) -> bool {
        self.relief
            .is_some_and(|relief| sprite.z <= relief.height_at(Point { x: sprite.x, y: sprite.y }) + DRAPING_HEIGHT)
    }

    fn drape(&mut self, canvas: &mut Canvas, pass: &mut Pass, picture: (&Figure, &Billboard, Texels), shader: &Shader) {
        self.hills.iter_mut().for_each(|hills| hills.drape(canvas, pass, picture, shader));
    }
}
