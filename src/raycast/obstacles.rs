//! What hides sprites in a maze, and the see-through panes that take their turn among them.

use std::ops::Range;

use super::columns::Columns;
use super::grid::Cell;
use super::scene::Scene;
use crate::data::Result;
use crate::pixel::{Backdrop, Frame};
use crate::view::{Fog, Obstacles};

/// Sprites no deeper than this are neither drawn nor hit.
pub(super) const NEAREST_SPRITE: f64 = 0.1;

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
        let (walls, depth) = (&self.columns.slices.depths[columns.clone()], depth as f32);
        let hidden = walls.iter().take_while(|&&wall| wall <= depth).count();
        let open = walls[hidden..].iter().take_while(|&&wall| wall > depth).count();
        columns.start + hidden..columns.start + hidden + open
    }

    fn draw_behind(
        &mut self,
        frame: &mut Frame,
        backdrop: &mut Backdrop,
        columns: Range<usize>,
        depth: f64,
    ) -> Result<()> {
        if !self.columns.has_panes {
            return Ok(());
        }
        for x in columns {
            while let Some(cell) = self.columns.take_pane_behind(x, depth as f32) {
                let (scene, slices) = (self.scene, &mut self.columns.slices);
                let spare = slices.walls.spare();
                slices.slice(scene, &scene.grid.pane(cell, scene.ray(x)), x, spare..spare + 1);
                backdrop.stain(x..x + 1, slices.walls.rows_of_pane());
                slices.walls.draw_pane(frame, x, &scene.grid.legend.surfaces, Fog::color_of(scene.fog))?;
            }
        }
        Ok(())
    }

    fn light_at(&self, x: f64, y: f64) -> f64 {
        self.scene.grid.light(Cell::at(x, y))
    }
}
