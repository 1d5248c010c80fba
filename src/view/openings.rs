//! For each column of a frame, the rows through which deeper things can be seen. They only narrow with depth.

use std::ops::Range;

use super::{Lens, Occluder, OpenPart};
use crate::data::{Result, memory};
use crate::pixel::{Floats, RowLimits, Vector, WholeNumbers, vectorized};

/// The sills that there is room for at first, for each four columns.
const EXPECTED_SILLS: usize = 32;
const NO_SILL: u32 = u32::MAX;

/// Rows of four neighbouring columns: in each lane the first, and above that by 16 bits the one past the last.
pub(crate) type FourRows = [u32; 4];

/// Where four neighbouring columns pass a step, a lintel or a wall.
#[derive(Clone, Copy)]
struct Sill {
    /// The bits of one over its depth. It is 0 in the columns that do not pass it.
    nearness: [u32; 4],
    /// What is still open behind it.
    open: FourRows,
    /// What ends here by showing the sky, which hides nothing.
    sky: FourRows,
    /// Behind it, how many rows below the horizon the ceiling and the floor lie at a depth of one.
    planes: [f32; 2],
    /// The place of the sill that these columns had before.
    before: u32,
}

pub(crate) struct Openings {
    /// For each column, the depth from which it shows nothing. In a flat world this is all there is.
    ends: Vec<f32>,
    sills: Vec<Sill>,
    /// For each four columns, the place of their last sill.
    last_sills: Vec<u32>,
    /// The planes before the first sill, or `None` in a flat world.
    first_planes: Option<[f32; 2]>,
    /// Whether any sill has a gap of sky.
    has_sky: bool,
    /// Scratch for `limits`.
    tops: Vec<[u32; 4]>,
    bottoms: Vec<[u32; 4]>,
}

/// Finds the rows in which level planes show, in four columns at once.
#[derive(Clone, Copy)]
pub(crate) struct RowFinder<V: Vector> {
    /// The horizon, less the half row from a row's top to its centre.
    pub horizon: V::Floats,
    pub count: V::Floats,
    pub whole: WholeNumbers<V>,
}

impl<V: Vector> RowFinder<V> {
    #[inline(always)]
    pub fn new(lens: &Lens) -> Self {
        Self {
            horizon: V::floats(lens.horizon_row - 0.5),
            count: V::floats(lens.height as f64),
            whole: WholeNumbers::new(),
        }
    }

    /// The first rows whose centres lie below a plane, where it has these nearnesses. `drop` is from [`Lens::drop_of`].
    #[inline(always)]
    pub fn below(&self, drop: V::Floats, nearness: V::Floats) -> V {
        self.whole.integers((self.horizon + drop * nearness).ceil().within(V::floats(0.0), self.count))
    }
}

impl Lens {
    /// How many rows below the horizon a height lies, at a depth of one.
    #[inline(always)]
    pub fn drop_of(&self, z: f64) -> f32 {
        ((self.eye - z) * self.focal) as f32
    }
}

impl Openings {
    /// Columns that hide nothing.
    pub fn new(width: usize) -> Result<Self> {
        let (fours, mut sills) = (width.div_ceil(4), Vec::new());
        memory::reserve(&mut sills, fours * EXPECTED_SILLS)?;
        Ok(Self {
            ends: memory::filled(width + 3, f32::INFINITY)?,
            sills,
            last_sills: memory::filled(fours, NO_SILL)?,
            first_planes: None,
            has_sky: false,
            tops: memory::filled(fours + 1, [0; 4])?,
            bottoms: memory::filled(fours + 1, [0; 4])?,
        })
    }

    /// Starts a frame in which every column is given an end.
    pub fn start_flat(&mut self) {
        self.first_planes = None;
    }

    /// Sets the depths at which the four columns from `x` on end.
    #[inline(always)]
    pub fn end_four(&mut self, x: usize, depths: [f32; 4]) {
        if let Some(four) = self.ends.get_mut(x..).and_then(|ends| ends.first_chunk_mut()) {
            *four = depths;
        }
    }

    /// Starts a frame whose columns are narrowed step by step, between the planes round the camera.
    pub fn start_stepped(&mut self, planes: [f32; 2]) {
        self.sills.clear();
        self.last_sills.fill(NO_SILL);
        (self.first_planes, self.has_sky) = (Some(planes), false);
    }

    /// Adds a sill to the four columns from `4 × four` on. In each column, go from near to far.
    #[inline(always)]
    pub fn narrow(
        &mut self,
        four: usize,
        nearness: [u32; 4],
        [open, sky]: [FourRows; 2],
        planes: [f32; 2],
    ) -> Result<()> {
        let before = self.last_sills[four];
        memory::push(&mut self.sills, Sill { nearness, open, sky, planes, before })?;
        self.last_sills[four] = self.sills.len() as u32 - 1;
        self.has_sky |= sky[0] | sky[1] | sky[2] | sky[3] != 0;
        Ok(())
    }

    /// In a stepped frame, rows of `columns` in which something at `depth` shows. Part 0 is what is open, and each
    /// later part is one more gap of sky, until there is `None`. The range holds all the rows of the part.
    #[inline(never)]
    fn limits(
        &mut self,
        lens: &Lens,
        columns: Range<usize>,
        depth: f64,
        part: u32,
    ) -> Option<(RowLimits<'_>, Range<usize>)> {
        if part > 0 && !self.has_sky {
            return None;
        }
        let (fours, skipped) = (columns.start / 4..columns.end.div_ceil(4), columns.start % 4);
        let rows = vectorized!(Self::find_limits(self, lens, fours.clone(), depth, part));
        let limits = RowLimits {
            tops: self.tops.as_flattened()[skipped..].as_chunks().0,
            bottoms: self.bottoms.as_flattened()[skipped..].as_chunks().0,
        };
        (part == 0 || !rows.is_empty()).then_some((limits, rows))
    }

    #[inline(always)]
    fn find_limits<V: Vector>(&mut self, lens: &Lens, fours: Range<usize>, depth: f64, part: u32) -> Range<usize> {
        let (nearness, none, low_half) = (V::floats(1.0 / depth), V::splat(0), V::constant(0xffff));
        let planes_of = |[ceiling, floor]: [f32; 2]| (V::splat(ceiling.to_bits()), V::splat(floor.to_bits()));
        let (mut first, mut end, finder) = (low_half, none, RowFinder::<V>::new(lens));
        for (place, four) in fours.enumerate() {
            let (mut ceiling, mut floor) = planes_of(self.first_planes.unwrap_or_default());
            let mut rows = if part == 0 { V::splat(0xffff_0000) } else { none };
            // Going from far to near, a lane takes the sill at which its count of those that it has passed runs out.
            let (mut left, mut next) = (V::splat(part.max(1)), self.last_sills[four]);
            while let Some(sill) = self.sills.get(next as usize).filter(|_| !left.is_zero()) {
                let offered = V::load(if part == 0 { &sill.open } else { &sill.sky });
                let is_passed = V::load(&sill.nearness).exceeds(nearness.to_bits()) & left.exceeds(none);
                let counts =
                    if part == 0 { is_passed } else { is_passed & (offered >> 16).exceeds(offered & low_half) };
                left = left + counts;
                let (takes, planes) = (counts & left.equals(none), planes_of(sill.planes));
                (ceiling, floor) = (takes.choose(planes.0, ceiling), takes.choose(planes.1, floor));
                (rows, next) = (takes.choose(offered, rows), sill.before);
            }
            let (mut top, mut bottom) = (rows & low_half, rows >> 16);
            if part == 0 {
                top = top.max(finder.below(V::Floats::from_bits(ceiling), nearness));
                bottom = bottom.min(finder.below(V::Floats::from_bits(floor), nearness));
            }
            let shows = bottom.exceeds(top);
            (first, end) = (first.min(shows.choose(top, first)), end.max(bottom & shows));
            (self.tops[place], self.bottoms[place]) = (top.to_array(), bottom.to_array());
        }
        let (first, end) = (first.to_array(), end.to_array());
        first[0].min(first[1]).min(first[2]).min(first[3]) as usize..end[0].max(end[1]).max(end[2]).max(end[3]) as usize
    }
}

impl Occluder for Openings {
    /// In a flat world, the first stretch that has not ended by `depth`.
    fn open_columns(&self, columns: Range<usize>, depth: f32) -> Range<usize> {
        if self.first_planes.is_some() {
            return columns;
        }
        let ends = &self.ends[columns.clone()];
        let hidden = ends.iter().take_while(|&&end| end <= depth).count();
        let open = ends[hidden..].iter().take_while(|&&end| end > depth).count();
        columns.start + hidden..columns.start + hidden + open
    }

    fn open_part(
        &mut self,
        lens: &Lens,
        [columns, rows]: [Range<usize>; 2],
        depth: f64,
        part: u32,
    ) -> Option<OpenPart<'_>> {
        if self.first_planes.is_none() {
            return (part == 0).then_some((None, rows));
        }
        self.limits(lens, columns, depth, part).map(|(limits, rows)| (Some(limits), rows))
    }
}
