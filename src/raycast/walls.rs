//! Draws the walls, and the see-through panes in their turn among the sprites.

use std::ops::Range;

use super::columns::{Columns, Scene};
use super::grid::Cell;
use crate::data::Result;
use crate::pixel::{Frame, OPAQUE, STRIP, Texels, WallPainter, is_solid};
use crate::view::Obstacles;

/// Sprites no deeper than this are neither drawn nor hit.
pub(super) const NEAREST_SPRITE: f64 = 0.1;

pub(super) fn draw_walls(frame: &mut Frame, scene: &Scene, columns: &Columns, painter: &mut WallPainter) {
    let width = frame.width();
    let count = width.min(STRIP);
    for start in (0..width).step_by(STRIP) {
        // The last strip overlaps the one before, so that it is whole too.
        let start = start.min(width - count);
        let slice = |place: usize| &columns.slices[start + place.min(count - 1)];
        let textures: [_; STRIP] =
            std::array::from_fn(|place| scene.grid.legend.surface(slice(place).surface).read().ok());
        let strip: [_; STRIP] = std::array::from_fn(|place| {
            slice(place).on(textures[place].as_ref().map_or(Texels::new(&[0], 1, 1, false), |texture| texture.texels()))
        });
        painter.draw(&mut frame.pixels_mut()[start..], width, &strip[..count]);
    }
}

/// The maze as the billboard pass sees it.
pub(super) struct Maze<'a> {
    pub scene: &'a Scene<'a>,
    pub columns: &'a mut Columns,
}

impl Obstacles for Maze<'_> {
    fn nearest_sprite(&self) -> f64 {
        NEAREST_SPRITE
    }

    fn open_columns(&self, columns: Range<usize>, depth: f64) -> Range<usize> {
        let (walls, depth) = (&self.columns.depths[columns.clone()], depth as f32);
        let hidden = walls.iter().take_while(|&&wall| wall <= depth).count();
        let open = walls[hidden..].iter().take_while(|&&wall| wall > depth).count();
        columns.start + hidden..columns.start + hidden + open
    }

    fn draw_behind(&mut self, frame: &mut Frame, columns: Range<usize>, depth: f64) -> Result<()> {
        if !self.columns.has_panes {
            return Ok(());
        }
        for x in columns {
            while let Some(cell) = self.columns.take_pane_behind(x, depth as f32) {
                let mut slice = [self.columns.slices[x]];
                self.scene.slice(&self.scene.grid.pane(cell, self.scene.ray(x)), x, &mut slice, &mut [0.0]);
                let texture = self.scene.grid.legend.surface(slice[0].surface).read()?;
                let (width, pixels) = (frame.width(), frame.pixels_mut());
                for (y, texel) in slice[0].on(texture.texels()).pixels().filter(|&(_, texel)| is_solid(texel)) {
                    pixels[y * width + x] = texel | OPAQUE;
                }
            }
        }
        Ok(())
    }

    fn light_at(&self, x: f64, y: f64) -> f64 {
        self.scene.grid.light(Cell::at(x, y))
    }
}
