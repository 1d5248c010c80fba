//! The exact shape of the ground: its height at a point, and where a line meets it.

use super::Heights;
use crate::pixel::{Frame, Levels, Shading};
use crate::view::Point;

/// A line gives up after it has passed this many texels of the heights.
const MOST_TEXELS: usize = 1 << 16;

/// A floor's heights, borrowed.
pub(in crate::mode7) struct Relief<'a> {
    pub levels: Levels<'a>,
    /// The heights' texels to a unit of the world, across and down.
    pub density: [f64; 2],
    /// The height of the highest ground that there can be.
    pub scale: f64,
    pub shading: Option<Shading>,
    /// That of the heights' texture.
    pub revision: Option<u64>,
}

/// After `s` steps it is at `origin + direction × s`, and `height + slope × s + bend × s²` high.
pub(in crate::mode7) struct SightLine {
    pub origin: Point,
    pub direction: Point,
    pub height: f64,
    pub slope: f64,
    pub bend: f64,
}

impl<'a> Relief<'a> {
    /// `image` is that of `heights`.
    pub fn new(heights: &Heights, image: &'a Frame, (width, height): (u32, u32), repeats: bool) -> Self {
        let density = [image.width() as f64 / f64::from(width), image.height() as f64 / f64::from(height)];
        let shading = heights.sun.map(|sun| {
            // A texel each way, of whichever picture is the coarser, evens out the steps between levels.
            let toward = Point::toward(sun.angle);
            let reach = 1.0 / (toward.x.abs() * density[0]).max(toward.y.abs() * density[1]).min(1.0);
            let slope = heights.scale / 255.0 / (2.0 * reach);
            let reach = [toward.x * reach * density[0], toward.y * reach * density[1]];
            Shading { density, reach, slope, strength: sun.strength }
        });
        let (levels, revision) = (Levels { texels: image.texels(), repeats }, heights.image.revision());
        Self { levels, density, scale: heights.scale, shading, revision }
    }

    pub fn height_at(&self, point: Point) -> f64 {
        let [u, v] = self.among_centres(point);
        self.along([u.floor(), v.floor()], [u, v], [0.0; 2])[0]
    }

    /// The steps, at most `most`, after which a line is first in the ground.
    #[inline(never)]
    pub fn meet(&self, &SightLine { origin, direction, height, slope, bend }: &SightLine, most: f64) -> Option<f64> {
        let mut steps = first_root([height - self.scale, slope, bend])?;
        let pace = [direction.x * self.density[0], direction.y * self.density[1]];
        let start = self.among_centres(origin);
        let place_at = |steps: f64| [start[0] + pace[0] * steps, start[1] + pace[1] * steps];
        let mut corner = place_at(steps).map(f64::floor);
        for _ in 0..MOST_TEXELS {
            let (here, rise) = (height + (slope + bend * steps) * steps, slope + 2.0 * bend * steps);
            if steps > most || (here > self.scale && rise >= 0.0) {
                break;
            }
            let exit = |axis: usize| {
                (corner[axis] + f64::from(u8::from(pace[axis] >= 0.0)) - start[axis]).abs() / pace[axis].abs()
            };
            let axis = usize::from(exit(1) < exit(0));
            let (ground, end) = (self.along(corner, place_at(steps), pace), exit(axis));
            let met = first_root([here - ground[0], rise - ground[1], bend - ground[2]]).map(|further| steps + further);
            if let Some(met) = met.filter(|&met| met <= end) {
                return Some(met).filter(|&met| met <= most);
            }
            (steps, corner[axis]) = (end, corner[axis] + pace[axis].signum());
        }
        None
    }

    fn among_centres(&self, Point { x, y }: Point) -> [f64; 2] {
        [x * self.density[0] - 0.5, y * self.density[1] - 0.5]
    }

    /// The ground between the centre of the texel `corner` and the three after it, as a polynomial in steps of `pace`
    /// from `place` on.
    #[inline(never)]
    fn along(&self, corner: [f64; 2], place: [f64; 2], [across, down]: [f64; 2]) -> [f64; 3] {
        let Levels { texels, repeats } = self.levels;
        let settle = |at: f64, side: usize| {
            let at = if repeats { at - (at / side as f64).floor() * side as f64 } else { at };
            (at as usize).min(side - 1)
        };
        let height = |right: f64, below: f64| {
            let texel =
                texels.at(settle(corner[0] + right, texels.width()), settle(corner[1] + below, texels.height()));
            f64::from(texel & 255) / 255.0 * self.scale
        };
        let first = height(0.0, 0.0);
        let (east, south) = (height(1.0, 0.0) - first, height(0.0, 1.0) - first);
        let (twist, u, v) = (height(1.0, 1.0) - first - east - south, place[0] - corner[0], place[1] - corner[1]);
        let slope = (east + twist * v) * across + (south + twist * u) * down;
        [first + east * u + (south + twist * u) * v, slope, twist * across * down]
    }
}

/// The least `s` from 0 on at which `a + b·s + c·s²` is not above 0.
fn first_root([a, b, c]: [f64; 3]) -> Option<f64> {
    if a <= 0.0 {
        return Some(0.0);
    }
    Some(2.0 * a / ((b * b - 4.0 * a * c).sqrt() - b)).filter(|root| (0.0..f64::INFINITY).contains(root))
}
