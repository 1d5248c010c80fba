//! One frame: find what is visible, then paint it.

use std::ops::Range;

use super::cover::Cover;
use super::floor_spans::{FloorSpans, Floors};
use super::grid::Cell;
use super::panes::Panes;
use super::planes::Planes;
use super::scene::Scene;
use super::stepped::SteppedSurvey;
use super::survey::Survey;
use super::world::World;
use crate::data::{Error, Result};
use crate::pixel::{Canvas, Slices, WallPainter};
use crate::view::{Openings, PerPicture, Setting, Surroundings, View, draw_sprites};

/// Sprites no deeper than this are not drawn.
const NEAREST_SPRITE: f64 = 0.1;

impl World {
    /// A flat level is drawn whole.
    pub fn sprite_reach(&self) -> Range<f64> {
        NEAREST_SPRITE..if self.grid.is_plain() { f64::INFINITY } else { self.draw_distance }
    }

    /// How far away a cell's centre may be. Every cell that has a part within the draw distance is drawn.
    pub fn cell_reach(&self) -> f64 {
        self.draw_distance + 0.75
    }
}

/// What the columns of a frame show besides floors. A survey fills it in.
pub(super) struct Visible {
    /// The one wall of each column of a flat level.
    pub walls: Slices,
    pub panes: Panes,
    /// What hides sprites.
    pub openings: Openings,
}

/// Working memory for one frame size.
pub(super) struct Scratch {
    visible: Visible,
    spans: FloorSpans,
    survey: Survey,
    stepped_survey: SteppedSurvey,
    cover: Cover,
    wall_painter: WallPainter,
}

impl Scratch {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        Ok(Self {
            visible: Visible {
                walls: Slices::across(width)?,
                panes: Panes::new(width)?,
                openings: Openings::new(width)?,
            },
            spans: FloorSpans::new()?,
            survey: Survey::new()?,
            stepped_survey: SteppedSurvey::new(width, height)?,
            cover: Cover::new(width, height)?,
            wall_painter: WallPainter::new(height)?,
        })
    }
}

/// The floors, the walls, and then panes and sprites from far to near.
pub(super) fn render(view: &mut View, world: &World, scratch: &mut PerPicture<Scratch>) -> Result<()> {
    let World { grid, decals, shade, .. } = world;
    if grid.legend.surfaces.iter().any(|surface| surface.is(view.frame())) {
        return Err(Error::OwnSource);
    }
    view.draw(Setting { follows_camera: true, is_level: false, casters: Some(grid) }, &mut |background, pass| {
        let scene = &Scene { grid, decals, lens: pass.lens, fog: pass.fog, lighting: pass.lighting, shade: *shade };
        let Scratch { visible, spans, survey, stepped_survey, cover, wall_painter } =
            scratch.of(pass.lens, Scratch::new)?;
        let mut floors = Floors::new(spans, &grid.legend.surfaces, background, pass, !grid.is_plain());
        visible.panes.clear();
        let walls = if grid.is_plain() {
            survey.run(scene, visible);
            if scene.lens.bank.is_some() {
                visible.walls.clip(&|columns| scene.lens.shown_rows(columns));
            }
            Planes::new(scene, &visible.walls, cover).list(&mut floors)?;
            &visible.walls
        } else {
            stepped_survey.run(scene, world.cell_reach(), visible, &mut floors, wall_painter)?
        };
        let (background, pass) = floors.finish()?;
        let canvas = &mut background.finish(&|x| visible.walls.hidden_rows(x));
        wall_painter.draw(canvas, walls, scene.paints())?;
        let maze = &mut Maze { scene, panes: &mut visible.panes, sprite_reach: world.sprite_reach() };
        draw_sprites(canvas, pass, &mut visible.openings, maze)?;
        maze.draw_behind(canvas, 0..scene.lens.width, 0.0)
    })
}

/// The maze as the sprite pass sees it.
struct Maze<'a> {
    scene: &'a Scene<'a>,
    panes: &'a mut Panes,
    sprite_reach: Range<f64>,
}

impl Surroundings for Maze<'_> {
    fn sprite_reach(&self) -> Range<f64> {
        self.sprite_reach.clone()
    }

    fn draw_behind(&mut self, canvas: &mut Canvas, columns: Range<usize>, depth: f64) -> Result<()> {
        self.panes.draw_behind(canvas, columns, depth as f32, self.scene)
    }

    fn cell_light(&self, cell: Cell) -> f64 {
        self.scene.grid.light(cell)
    }
}
