//! One frame: find what is visible, then paint it.

use std::ops::Range;

use super::cover::Cover;
use super::floor_spans::{FloorSpans, Floors};
use super::grid::Cell;
use super::panes::Panes;
use super::planes::Planes;
use super::scene::Scene;
use super::survey::Survey;
use super::visible::{Capacity, Visible};
use super::world::World;
use crate::data::{Error, Result};
use crate::pixel::{Bands, Canvas, Paints, WallPainter};
use crate::view::{Fog, Setting, Surroundings, View, draw_sprites};

/// Sprites no deeper than this are neither drawn nor hit.
pub(super) const NEAREST_SPRITE: f64 = 0.1;

/// Working memory for one frame size.
pub(super) struct Scratch {
    visible: Visible,
    spans: FloorSpans,
    survey: Survey,
    cover: Cover,
    wall_painter: WallPainter,
}

impl Scratch {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_capacity(width as usize, height as usize, Capacity::FLAT)
    }

    fn with_capacity(width: usize, height: usize, capacity: Capacity) -> Result<Self> {
        Ok(Self {
            visible: Visible::new(width, capacity)?,
            spans: FloorSpans::new()?,
            survey: Survey::new()?,
            cover: Cover::new(width, height)?,
            wall_painter: WallPainter::new(height)?,
        })
    }
}

pub(super) fn render(view: &mut View, world: &World, scratch: &mut Scratch) -> Result<()> {
    let textures = &world.grid.legend.surfaces;
    if textures.iter().any(|surface| surface.is(view.frame())) {
        return Err(Error::OwnSource);
    }
    view.draw(Setting { follows_camera: true, casters: Some(&world.grid) }, &mut |background, pass| {
        let scene =
            Scene { grid: &world.grid, lens: pass.lens, fog: pass.fog, lighting: pass.lighting, shade: world.shade };
        let Scratch { visible, spans, survey, cover, wall_painter } = &mut *scratch;
        let mut floors = Floors::new(spans, textures, background, pass);
        survey.run(&scene, visible);
        Planes::new(&scene, &visible.walls, cover).list(&mut floors)?;
        paint(floors, visible, wall_painter, &scene)
    })
}

/// The floors, the walls, and then panes and sprites from far to near.
fn paint(floors: Floors, visible: &mut Visible, wall_painter: &mut WallPainter, scene: &Scene) -> Result<()> {
    let Visible { walls, panes, openings } = visible;
    let (fog, bands) = (Fog::color_of(scene.fog), scene.lighting.map_or(Bands(0), |lighting| lighting.bands));
    let paints = Paints { textures: &scene.grid.legend.surfaces, fog, bands };
    let (background, pass) = floors.finish()?;
    let canvas = &mut background.finish(&|x| walls.hidden_rows(x));
    wall_painter.draw(canvas, walls, paints)?;
    let maze = &mut Maze { scene, panes, paints };
    draw_sprites(canvas, pass, Some(openings), maze)?;
    maze.draw_behind(canvas, 0..scene.lens.width, 0.0)
}

/// The maze as the sprite pass sees it.
struct Maze<'a> {
    scene: &'a Scene<'a>,
    panes: &'a mut Panes,
    paints: Paints<'a>,
}

impl Surroundings for Maze<'_> {
    fn nearest_sprite(&self) -> f64 {
        NEAREST_SPRITE
    }

    fn draw_behind(&mut self, canvas: &mut Canvas, columns: Range<usize>, depth: f64) -> Result<()> {
        self.panes.draw_behind(canvas, columns, depth as f32, (self.paints, &self.scene.grid.legend.figures))
    }

    fn cell_light(&self, cell: Cell) -> f64 {
        self.scene.grid.light(cell)
    }
}

#[cfg(test)]
mod tests;
