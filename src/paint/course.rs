//! Turns a flow's direction into two coordinates for each pixel: how far along the flow, and how far across it.

use crate::data::{Result, limits, require};

/// A longer path is thinned to this many legs.
const LEGS: usize = 32;
/// A curved course is worked out on a grid of this many cells a side, and blended between.
const GRID: usize = 64;
const FARTHEST: f64 = 1e5;

/// Which way a flow goes. Places are `[x, y]` in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Direction {
    /// Along a line of two places, or a curve of up to 4096. The flow carries on past its ends.
    Path(Vec<[f64; 2]>),
    /// Out from a place. In a region that is wider than it is high, the rings are flattened as on a lake.
    Outward([f64; 2]),
}

type Place = [f32; 2];

/// The least rectangle that holds a region.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub corner: Place,
    pub size: Place,
}

pub enum Course {
    Line(Leg),
    Curve { bounds: Bounds, grid: Vec<Place> },
    Outward { center: Place, flattening: f32, radius: f32 },
}

pub struct Leg {
    start: Place,
    heading: Place,
    length: f32,
    /// The length of the path before it.
    before: f32,
}

impl Leg {
    fn locate(&self, [x, y]: Place) -> Place {
        let ([x, y], [right, down]) = ([x - self.start[0], y - self.start[1]], self.heading);
        [self.before + x * right + y * down, x * down - y * right]
    }
}

impl Course {
    pub fn new(direction: &Direction, bounds: Bounds) -> Result<Self> {
        let places = match direction {
            Direction::Path(places) => places,
            Direction::Outward(center) => std::slice::from_ref(center),
        };
        require(places.len() <= limits::FLOW_PATH, &("direction", "at most 4096 points long"))?;
        let is_near = places.as_flattened().iter().all(|value| value.abs() <= FARTHEST);
        require(is_near, &("direction: x and y", "from -100000 to 100000"))?;
        let places: Vec<Place> = places.iter().map(|place| place.map(|value| value as f32)).collect();
        if let (Direction::Outward(_), &[center]) = (direction, &places[..]) {
            let flattening = (bounds.size[0] / bounds.size[1]).clamp(1.0, 4.0).sqrt();
            return Ok(Self::Outward { center, flattening, radius: bounds.size[0].max(bounds.size[1]) / 3.0 });
        }
        let mut legs = legs_of(&places);
        require(!legs.is_empty(), &("direction", "a path through two or more different points"))?;
        if legs.len() == 1 {
            return Ok(Self::Line(legs.remove(0)));
        }
        let knot = |axis: usize, count: usize| bounds.corner[axis] + bounds.size[axis] * count as f32 / GRID as f32;
        let knots = (0..=GRID).flat_map(|row| (0..=GRID).map(move |column| [knot(0, column), knot(1, row)]));
        Ok(Self::Curve { bounds, grid: knots.map(|place| blend_legs(&legs, place)).collect() })
    }

    /// How far along and how far across a place within the bounds lies.
    pub fn locate(&self, place: Place) -> Place {
        match self {
            Self::Line(leg) => leg.locate(place),
            Self::Curve { bounds, grid } => {
                let [x, y] = [0, 1].map(|axis| (place[axis] - bounds.corner[axis]) / bounds.size[axis] * GRID as f32);
                let [column, row] = [x, y].map(|cells| (cells as usize).min(GRID - 1));
                let between =
                    |from: Place, to: Place, part: f32| [0, 1].map(|at| from[at] + (to[at] - from[at]) * part);
                let level = |at: usize| between(grid[at], grid[at + 1], x - column as f32);
                let first = row * (GRID + 1) + column;
                between(level(first), level(first + GRID + 1), y - row as f32)
            }
            Self::Outward { center, flattening, radius } => {
                let [x, y] = [(place[0] - center[0]) / flattening, (place[1] - center[1]) * flattening];
                // The angle's seam points up, where a lake is farthest.
                [(x * x + y * y).sqrt(), libm::atan2f(x, y) * radius]
            }
        }
    }
}

fn legs_of(places: &[Place]) -> Vec<Leg> {
    let thinned = places.iter().step_by(places.len().div_ceil(LEGS).max(1)).chain(places.last());
    let (mut legs, mut before) = (Vec::new(), 0.0);
    let Some(&(mut start)) = places.first() else { return legs };
    for &end in thinned {
        let [x, y] = [end[0] - start[0], end[1] - start[1]];
        let length = (x * x + y * y).sqrt();
        if length > 0.001 {
            legs.push(Leg { start, heading: [x / length, y / length], length, before });
            (start, before) = (end, before + length);
        }
    }
    legs
}

/// Every leg has a say, by its nearness, so that the inside of a bend has no crease.
fn blend_legs(legs: &[Leg], place: Place) -> Place {
    let (mut sums, mut total) = ([0.0; 2], 0.0);
    for leg in legs {
        let [along, across] = leg.locate(place);
        let beyond = along - along.clamp(leg.before, leg.before + leg.length);
        let remoteness = f64::from(beyond * beyond + across * across) + 4.0;
        let weight = f64::from(leg.length) / (remoteness * remoteness * remoteness);
        sums = [sums[0] + weight * f64::from(along), sums[1] + weight * f64::from(across)];
        total += weight;
    }
    sums.map(|sum| (sum / total) as f32)
}
