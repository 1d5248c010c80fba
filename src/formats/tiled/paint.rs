//! Draws layers as Tiled shows them.

use std::collections::HashMap;
use std::rc::Rc;

use super::cells::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID};
use super::layers::{Layer, Look};
use super::objects::Placed;
use super::tilesets::{Stamp, Tilesets};
use super::{Budget, Grid};
use crate::data::{Bitmap, Color};
use crate::formats::composite::{multiply, over};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use crate::formats::tree::Node;

/// What it costs to place a stamp at all, counted in pixels.
const STAMP_COST: u64 = 4;

pub struct Painter<'a> {
    pub tilesets: &'a Tilesets<'a>,
    pub budget: &'a mut Budget,
    pub reading: &'a mut Reading,
}

impl Painter<'_> {
    pub fn tiles(&mut self, canvas: &mut Bitmap, layer: &Layer, grid: Grid, map: &Node) -> Result<()> {
        // The order matters where tiles are larger than their cells.
        let order = map.text("renderorder").unwrap_or_default();
        let (goes_left, goes_up) = (order.starts_with("left"), order.ends_with("up"));
        let (left, top) = offset(layer.look);
        let mut unknown = None;
        for place in 0..layer.cells.len() as u32 {
            let (column, row) = (place % grid.columns, place / grid.columns);
            let column = if goes_left { grid.columns - 1 - column } else { column };
            let row = if goes_up { grid.rows - 1 - row } else { row };
            let cell = layer.cells[(row * grid.columns + column) as usize];
            if let Some(stamp) = self.tilesets.stamp(cell & ID) {
                // A tile stands on the bottom left corner of its cell.
                let x = left + stamp.offset.0 + i64::from(column * grid.tile_width);
                let y = top + stamp.offset.1 + i64::from((row + 1) * grid.tile_height)
                    - i64::from(turned_size(stamp, cell).1);
                self.put(canvas, stamp, cell, (x, y), layer.look.tint)?;
            } else if cell & ID != 0 {
                unknown.get_or_insert(cell & ID);
            }
        }
        if let Some(id) = unknown.filter(|_| self.reading.can_warn()) {
            let message = format!("the layer {} has tiles that no tileset holds, such as {id}", quoted(layer.name()));
            self.reading.warn(Code::Skipped.because(message).at(layer.node.position_of("data")));
        }
        Ok(())
    }

    pub fn image(&mut self, canvas: &mut Bitmap, layer: &Layer, stamp: Stamp) -> Result<()> {
        let starts = |key, offset: i64, size: u32, room: u32| {
            let repeated = offset.rem_euclid(size.into()) - i64::from(size)..i64::from(room);
            Result::Ok(
                if layer.node.flag(key)? == Some(true) { repeated } else { offset..offset + 1 }.step_by(size as usize),
            )
        };
        let (left, top) = offset(layer.look);
        let across = starts("repeatx", left, stamp.width, canvas.width())?;
        for y in starts("repeaty", top, stamp.height, canvas.height())? {
            across.clone().try_for_each(|x| self.put(canvas, stamp, 0, (x, y), layer.look.tint))?;
        }
        Ok(())
    }

    /// Gives each tile object its picture. Objects that look the same share one.
    pub fn objects(&mut self, objects: &mut [Placed]) -> Result<()> {
        let (mut images, mut by_cell) = (Vec::new(), HashMap::new());
        for (object, cell) in objects {
            let Some(stamp) = self.tilesets.stamp(object.tile) else { continue };
            let index = *by_cell.entry(u64::from(*cell)).or_insert(images.len());
            if index == images.len() {
                let (width, height) = turned_size(stamp, *cell);
                self.reading.admit(width, height)?;
                let mut image = Bitmap::new(width, height, Color::TRANSPARENT)?;
                self.put(&mut image, stamp, *cell, (0, 0), Look::PLAIN.tint)?;
                images.push(Rc::new(image));
            }
            object.image = Some(images[index].clone());
        }
        Ok(())
    }

    fn put(
        &mut self,
        canvas: &mut Bitmap,
        stamp: Stamp,
        cell: u32,
        (left, top): (i64, i64),
        tint: Color,
    ) -> Result<()> {
        let (width, height) = turned_size(stamp, cell);
        let clip = |start: i64, size: u32, room: u32| {
            let within = |edge: i64| (edge - start).clamp(0, size.into()) as u32;
            within(0)..within(room.into())
        };
        let (columns, rows) = (clip(left, width, canvas.width()), clip(top, height, canvas.height()));
        self.budget.draw(STAMP_COST + (columns.len() * rows.len()) as u64)?;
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
                *pixel = over(Color::from_pixel(*pixel), color).pixel();
            }
        }
        Ok(())
    }
}

fn offset(look: Look) -> (i64, i64) {
    ((look.x.round() as i32).into(), (look.y.round() as i32).into())
}

fn turned_size(stamp: Stamp, cell: u32) -> (u32, u32) {
    if cell & FLIP_DIAGONAL == 0 { (stamp.width, stamp.height) } else { (stamp.height, stamp.width) }
}
