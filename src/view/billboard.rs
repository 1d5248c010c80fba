//! The cell of its sheet that a sprite shows, and where that lies in the world and in the frame.

use std::f64::consts::TAU;
use std::ops::Range;

use super::{Figure, Lens, MapLine, Point};
use crate::data::Rect;
use crate::pixel::{Frame, Texels};

/// The size of a sprite's picture.
pub(crate) struct Billboard {
    /// The first cell of the sheet.
    cell: Rect,
    /// In the world's units.
    pub width: f64,
    pub height: f64,
    /// The point that lies at the sprite's place, in widths from the left and heights from the top, once it is flipped.
    pivot: Point,
}

/// An upright sprite's edges in the frame.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub left: f64,
    pub top: f64,
    pub bottom: f64,
    pub width: f64,
    pub height: f64,
    pub depth: f64,
}

impl Outline {
    /// The columns and the rows that show a part of the picture, between two corners from 0 to 1 across and down.
    #[inline]
    pub fn pixels_of(&self, [first, last]: [Point; 2], lens: &Lens) -> [Range<usize>; 2] {
        [
            lens.column_from(self.left + self.width * first.x)..lens.column_from(self.left + self.width * last.x),
            lens.row_from(self.top + self.height * first.y)..lens.row_from(self.top + self.height * last.y),
        ]
    }
}

impl Billboard {
    /// A live sheet may shrink below its region, or below one texel a cell, and then there is nothing to show.
    #[inline(never)]
    pub fn new(sprite @ Figure { look, .. }: &Figure, sheet: &Frame) -> Option<Self> {
        let crop = look.crop_of(sheet.width() as u32, sheet.height() as u32)?;
        let across = crop.width.checked_div(sprite.directions).filter(|&across| across > 0)?;
        let down = crop.height.checked_div(sprite.frames).filter(|&down| down > 0)?;
        let height = look.texel_size.map_or(sprite.height, |size| size * f64::from(down));
        let pivot = match look.region.and_then(|region| region.pivot) {
            Some((x, y)) => Point { x: x / f64::from(across), y: y / f64::from(down) },
            None => Point { x: 0.5, y: if look.flat { 0.5 } else { 1.0 } },
        };
        Some(Self {
            cell: Rect { width: across, height: down, ..crop },
            width: height * f64::from(across) / f64::from(down),
            height,
            pivot: Point { x: if sprite.flip_x { 1.0 - pivot.x } else { pivot.x }, ..pivot },
        })
    }

    /// The cell that the sprite turns toward `viewer`. `sheet` is the one that it was measured on.
    #[inline(never)]
    pub fn texels<'a>(&self, sprite: &Figure, sheet: &'a Frame, viewer: Point) -> Texels<'a> {
        let (Rect { x, y, width, height }, mut column) = (self.cell, 0);
        if sprite.directions > 1 && !sprite.look.flat {
            let turns = (sprite.angle - libm::atan2(viewer.y - sprite.y, viewer.x - sprite.x)) / TAU;
            column = ((turns - turns.floor()) * f64::from(sprite.directions) + 0.5) as u32 % sprite.directions;
        }
        let (left, top) = (x as u32 + column * width, y as u32 + sprite.frame.min(sprite.frames - 1) * height);
        sheet.texels().part(left as usize, top as usize, width as usize, height as usize)
    }

    /// Where the sprite is all of a small sheet, the corners of a rectangle outside which it is transparent.
    #[inline]
    pub fn solid_part(&self, sprite: &Figure, sheet: &Frame) -> Option<[Point; 2]> {
        // More than rounding can move a texel's edge.
        const MARGIN: f64 = 1.0 / 512.0;
        let Rect { width: across, height: down, .. } = self.cell;
        let is_whole = (across as usize, down as usize) == (sheet.width(), sheet.height());
        let Rect { x, y, width, height } = is_whole.then(|| sheet.solid_part())??;
        let x = if sprite.flip_x { (across - width) as i32 - x } else { x };
        let texel = Point { x: 1.0 / f64::from(across), y: 1.0 / f64::from(down) };
        let corner = |x: i32, y: i32, by: f64| Point { x: f64::from(x) * texel.x + by, y: f64::from(y) * texel.y + by };
        Some([corner(x, y, -MARGIN), corner(x + width as i32, y + height as i32, MARGIN)])
    }

    /// How far it reaches from the sprite's place: sideways, or for a flat sprite in any direction.
    #[inline]
    pub fn reach(&self, sprite: &Figure) -> f64 {
        let farther = |pivot: f64| (pivot - 0.5).abs() + 0.5;
        self.width * farther(self.pivot.x) + if sprite.look.flat { self.height * farther(self.pivot.y) } else { 0.0 }
    }

    #[inline]
    pub fn outline(&self, sprite: &Figure, lens: &Lens) -> Option<Outline> {
        let foot = lens.project(sprite.x, sprite.y, sprite.z)?;
        let (width, height) = (self.width * foot.scale, self.height * foot.scale);
        let (top, bottom) = (foot.y - height * self.pivot.y, foot.y + height * (1.0 - self.pivot.y));
        Some(Outline { left: foot.x - width * self.pivot.x, top, bottom, width, height, depth: foot.depth })
    }

    /// The place on the picture, from 0 to 1 across and down, that lies `right` of the sprite's place and `up` from it.
    #[inline]
    pub fn place_at(&self, sprite: &Figure, right: f64, up: f64) -> Point {
        let across = self.pivot.x + right / self.width;
        Point { x: if sprite.flip_x { 1.0 - across } else { across }, y: self.pivot.y - up / self.height }
    }

    /// The same along a line of the map, for a flat sprite, whose picture's top points along `heading`.
    #[inline]
    pub fn places_under(&self, sprite: &Figure, heading: Point, MapLine { start, step }: MapLine) -> MapLine {
        let (ahead, right) = heading.along_and_across(start.x - sprite.x, start.y - sprite.y);
        let (forward, sideways) = heading.along_and_across(step.x, step.y);
        let across = if sprite.flip_x { -sideways } else { sideways } / self.width;
        MapLine { start: self.place_at(sprite, right, ahead), step: Point { x: across, y: -forward / self.height } }
    }
}
