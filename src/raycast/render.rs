//! One frame: find what is visible, then paint it.

use super::columns::Columns;
use super::obstacles::Maze;
use super::planes::{self, Cover};
use super::scene::Scene;
use super::world::World;
use crate::data::{Error, Result};
use crate::view::{Fog, Obstacles, View, draw_billboards};

/// Working memory for one frame size.
pub(super) struct Scratch {
    columns: Columns,
    cover: Cover,
}

impl Scratch {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        Ok(Self { columns: Columns::new(width, height)?, cover: Cover::new(width, height)? })
    }
}

pub(super) fn render(view: &mut View, world: &World, scratch: &mut Scratch) -> Result<()> {
    let lens = view.lens()?;
    let (target, sprites) = (view.frame().clone(), view.sprites().clone());
    let atmosphere = view.atmosphere.borrow();
    if world.grid.legend.surfaces.iter().any(|surface| surface.is(&target)) {
        return Err(Error::OwnSource);
    }
    let (frame, room) = (&mut *target.write()?, &mut view.room);
    let scene = Scene { grid: &world.grid, lens: &lens, fog: atmosphere.fog.as_ref(), shade: world.shade };
    let Scratch { columns, cover } = scratch;
    columns.survey(&scene);
    planes::draw_planes(frame, (&scene, &atmosphere.sky), &columns.slices.walls, cover, room)?;
    columns.slices.walls.draw(frame, &world.grid.legend.surfaces, Fog::color_of(scene.fog))?;
    let mut maze = Maze { scene: &scene, columns };
    draw_billboards(frame, &lens, (&sprites, scene.fog), &mut maze, room)?;
    maze.draw_behind(frame, &mut room.backdrop, 0..lens.width, 0.0)
}
