//! Draws layers as Tiled shows them.

use std::ops::Range;

use super::budget::Budget;
use super::cells::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID};
use super::grid::Grid;
use super::layers::{Layer, Look};
use super::tilesets::{Stamp, Tilesets};
use crate::data::{Bitmap, Color};
use crate::formats::composite::multiply;
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;

/// What it costs to place a stamp at all, counted in pixels.
pub const STAMP_COST: u64 = 4;

pub struct Painter<'a> {
    pub grid: Grid,
    pub tilesets: &'a Tilesets<'a>,
    pub budget: &'a mut Budget,
    pub reading: &'a mut Reading,
}

/// A layer that shows, and its picture if it is an image layer.
pub type Shown<'a> = (&'a Layer<'a>, Option<usize>);

impl Painter<'_> {
    pub fn layers(&mut self, shown: &[Shown]) -> Result<Bitmap> {
        let (grid, tilesets) = (self.grid, self.tilesets);
        // All is paid for before any is drawn, so that a refusal comes at once.
        for &(layer, picture) in shown {
            let pay = &mut |print: Print| {
                let (columns, rows) = print.within(grid.width(), grid.height());
                self.budget.draw(STAMP_COST + (columns.len() * rows.len()) as u64)
            };
            warn_of_unknown(layer, each_print((layer, picture), grid, tilesets, pay)?, self.reading);
        }
        let mut canvas = Bitmap::new(grid.width(), grid.height(), Color::TRANSPARENT)?;
        for &(layer, picture) in shown {
            each_print((layer, picture), grid, tilesets, &mut |print| {
                print.draw(&mut canvas, layer.look.tint);
                Ok(())
            })?;
        }
        Ok(canvas)
    }
}

pub fn warn_of_unknown(layer: &Layer, id: Option<u32>, reading: &mut Reading) {
    if let Some(id) = id.filter(|_| reading.can_warn()) {
        let message = format!("the layer {} has tiles that no tileset holds, such as {id}", quoted(layer.name));
        reading.warn(Code::Skipped.because(message).at(layer.node.position_of("data")));
    }
}

/// One tile by itself, flipped as `cell` says.
pub fn cut_out(stamp: Stamp, cell: u32, reading: &mut Reading) -> Result<Bitmap> {
    let print = Print { stamp, cell, left: 0, top: 0 };
    let (width, height) = print.size();
    reading.admit(width, height)?;
    let mut image = Bitmap::new(width, height, Color::TRANSPARENT)?;
    print.draw(&mut image, Look::PLAIN.tint);
    Ok(image)
}

/// Visits what a layer draws, in order. Returns the first id in it that no tileset holds.
pub fn each_print<'a>(
    (layer, picture): Shown,
    grid: Grid,
    tilesets: &'a Tilesets,
    visit: &mut dyn FnMut(Print<'a>) -> Result<()>,
) -> Result<Option<u32>> {
    if let Some(stamp) = picture.and_then(|picture| tilesets.whole(picture)) {
        let starts = |key, offset: i64, size: u32, room: u32| {
            let repeated = offset.rem_euclid(size.into()) - i64::from(size)..i64::from(room);
            Result::Ok(
                if layer.node.flag(key)? == Some(true) { repeated } else { offset..offset + 1 }.step_by(size as usize),
            )
        };
        let across = starts("repeatx", whole(layer.look.x), stamp.width, grid.width())?;
        for top in starts("repeaty", whole(layer.look.y), stamp.height, grid.height())? {
            across.clone().try_for_each(|left| visit(Print { stamp, cell: 0, left, top }))?;
        }
        return Ok(None);
    }

    // The cells already count from the origin.
    let (left, top) = (whole(layer.look.x + grid.origin().0), whole(layer.look.y + grid.origin().1));
    let (columns, rows) = (grid.cells.columns, layer.cells.len() as u32 / grid.cells.columns);
    let (mut unknown, mut last) = (None, (0, None));
    for row in (0..rows).map(|row| if grid.goes_up { rows - 1 - row } else { row }) {
        for column in (0..columns).map(|column| if grid.goes_left { columns - 1 - column } else { column }) {
            let cell = layer.cells[(row * columns + column) as usize];
            if cell & ID != last.0 {
                last = (cell & ID, tilesets.stamp(cell & ID));
            }
            if let Some(stamp) = last.1 {
                // A tile stands on the bottom left corner of its cell.
                let left = left + stamp.offset.0 + i64::from(column * grid.tile_width);
                let bottom = top + stamp.offset.1 + i64::from((row + 1) * grid.tile_height);
                let print = Print { stamp, cell, left, top: bottom };
                visit(Print { top: bottom - i64::from(print.size().1), ..print })?;
            } else if cell & ID != 0 {
                unknown.get_or_insert(cell & ID);
            }
        }
    }
    Ok(unknown)
}

fn whole(offset: f64) -> i64 {
    (offset.round() as i32).into()
}

/// A stamp in its place, flipped as `cell` says.
#[derive(Clone, Copy)]
pub struct Print<'a> {
    pub stamp: Stamp<'a>,
    pub cell: u32,
    pub left: i64,
    pub top: i64,
}

impl Print<'_> {
    pub fn size(&self) -> (u32, u32) {
        let Stamp { width, height, .. } = self.stamp;
        if self.cell & FLIP_DIAGONAL == 0 { (width, height) } else { (height, width) }
    }

    /// Its columns and rows that lie on a canvas. Without any columns it has no rows, so no time goes on them.
    fn within(&self, canvas_width: u32, canvas_height: u32) -> (Range<u32>, Range<u32>) {
        let clip = |start: i64, size: u32, room: u32| {
            let within = |edge: i64| (edge - start).clamp(0, size.into()) as u32;
            within(0)..within(room.into())
        };
        let columns = clip(self.left, self.size().0, canvas_width);
        let rows = if columns.is_empty() { 0..0 } else { clip(self.top, self.size().1, canvas_height) };
        (columns, rows)
    }

    pub fn draw(&self, canvas: &mut Bitmap, tint: Color) {
        let Self { stamp, cell, left, top } = *self;
        let ((width, height), (columns, rows)) = (self.size(), self.within(canvas.width(), canvas.height()));
        let (canvas_width, source) = (i64::from(canvas.width()), stamp.bitmap.pixels());
        for row in rows {
            for column in columns.clone() {
                // Tiled flips along the diagonal first, so that is undone last.
                let x = if cell & FLIP_X == 0 { column } else { width - 1 - column };
                let y = if cell & FLIP_Y == 0 { row } else { height - 1 - row };
                let (x, y) = if cell & FLIP_DIAGONAL == 0 { (x, y) } else { (y, x) };
                let color =
                    Color::from_pixel(source[((stamp.top + y) * stamp.bitmap.width() + stamp.left + x) as usize]);
                let color = if tint == Look::PLAIN.tint { color } else { multiply(color, tint) };
                let pixel = &mut canvas.pixels_mut()
                    [((top + i64::from(row)) * canvas_width + left + i64::from(column)) as usize];
                *pixel = color.over(Color::from_pixel(*pixel)).pixel();
            }
        }
    }
}
