//! Finds what each column shows of a level with heights or shaped walls.
//!
//! Going from near to far, each column has a window of rows that are still open. Wherever a floor, a ceiling or a
//! facet ends, its piece is cut off the window and listed. So every pixel is painted once, and in any order.

mod beams;
mod faces;
mod flats;
mod windows;

use std::ops::Range;

use beams::{Beam, Beams};
use faces::{Faces, LISTED_STRIPS};
use flats::{Flats, Look};
use windows::{Side, Windows};

use super::facet::{Facet, Part};
use super::floor_spans::Floors;
use super::grid::Cell;
use super::legend::Form;
use super::render::Visible;
use super::scene::Scene;
use super::trace::Panel;
use crate::data::Result;
use crate::pixel::{Slices, WallPainter};
use crate::view::Face;

/// Working memory for one frame size.
pub(super) struct SteppedSurvey {
    rounds: [Beams; 2],
    windows: Windows,
    flats: Flats,
    strips: Slices,
}

impl SteppedSurvey {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self {
            rounds: [Beams::new(width)?, Beams::new(width)?],
            windows: Windows::new(width)?,
            flats: Flats::new(width, height)?,
            strips: Slices::new(LISTED_STRIPS)?,
        })
    }

    /// Surveys the cells within `reach`. It gives the strips that are still to paint.
    #[inline(never)]
    pub fn run(
        &mut self,
        scene: &Scene,
        reach: f64,
        visible: &mut Visible,
        floors: &mut Floors,
        painter: &mut WallPainter,
    ) -> Result<&Slices> {
        let (Self { rounds: [beams, next], windows, flats, strips }, Scene { grid, lens, .. }) = (self, scene);
        floors.background.bare();
        windows.open_all(lens);
        flats.clear();
        strips.clear();
        beams.start(lens);
        let (has_heights, has_sprites) = (grid.has_heights(), !floors.pass.sprites.is_empty());
        let faces = Faces { strips, painter };
        let walk = &mut Walk { scene, windows, flats, faces, visible, floors, has_heights, has_sprites };
        walk.visible.openings.start_stepped(walk.planes_of(&walk.room(Cell::at(lens.origin.x, lens.origin.y))));
        while !beams.0.is_empty() {
            next.0.clear();
            beams.0.iter().try_for_each(|beam| walk.go_through(beam, reach, next))?;
            std::mem::swap(beams, next);
        }
        flats.list_spans(floors)?;
        Ok(strips)
    }
}

/// A cell's floor and ceiling.
struct Room {
    floor: Look,
    ceiling: Look,
}

impl Room {
    fn is_roofed(&self) -> bool {
        self.ceiling.surface.is_some()
    }

    fn is_shut(&self) -> bool {
        self.floor.height >= self.ceiling.height
    }

    fn roof(&self) -> f64 {
        if self.is_roofed() { self.ceiling.height } else { f64::INFINITY }
    }
}

/// One frame's survey.
struct Walk<'a, 'floors, 'pass> {
    scene: &'a Scene<'a>,
    windows: &'a mut Windows,
    flats: &'a mut Flats,
    faces: Faces<'a>,
    visible: &'a mut Visible,
    floors: &'a mut Floors<'floors, 'pass>,
    /// Without heights, only walls and doors hide sprites.
    has_heights: bool,
    has_sprites: bool,
}

impl Walk<'_, '_, '_> {
    #[inline(always)]
    fn go_through(&mut self, beam: &Beam, reach: f64, next: &mut Beams) -> Result<()> {
        let Scene { grid, lens, .. } = self.scene;
        let mut beam = beam.clone();
        if grid.may_hold_solids(beam.cell) {
            self.meet_solids(&beam)?;
            beam.columns = self.windows.trim(beam.columns);
        }
        for (mut exit, face) in beam.exits(lens) {
            if exit.columns.is_empty() {
                continue;
            }
            let is_left = !grid.contains(beam.cell) && grid.is_behind(beam.cell, beam.step);
            if is_left || exit.cell.is_beyond(lens.origin, reach) {
                self.end(beam.cell, exit.columns)?;
                continue;
            }
            if !grid.are_alike(beam.cell, exit.cell) {
                exit.columns = self.cross(beam.cell, &exit, face)?;
            }
            next.add(exit);
        }
        Ok(())
    }

    /// Passes from one cell into the next, and gives the columns that go on.
    #[inline(never)]
    fn cross(&mut self, from: Cell, beam: &Beam, face: Face) -> Result<Range<usize>> {
        let (grid, here, next) = (self.scene.grid, self.room(from), self.room(beam.cell));
        // A floor or a ceiling that goes on is left for later, unless something may reach into its rows before then.
        let (is_wall, side) = (grid.is_whole_wall(beam.cell), Panel::side(beam.cell, face));
        let is_tight = is_wall || here.is_shut() || next.is_shut();
        let floor_ends = is_tight || here.floor != next.floor;
        let ceiling_ends =
            if here.is_roofed() { is_tight || here.ceiling != next.ceiling } else { is_wall || next.is_roofed() };
        if !(floor_ends || ceiling_ends) {
            return Ok(beam.columns.clone());
        }
        let facet = grid.facet(&side, if is_wall { Part::Wall } else { Part::Step });
        self.aim(&facet, beam.columns.clone());
        if floor_ends {
            self.end_floor(&here)?;
        }
        if ceiling_ends {
            self.end_ceiling(&here)?;
        }
        if is_wall {
            self.cut_face(&facet, Side::Below, f64::INFINITY)?;
            self.note_sill(&next, false)?;
            return Ok(0..0);
        }
        if next.floor.height > here.floor.height {
            self.cut_face(&facet, Side::Below, next.floor.height)?;
        }
        if next.roof() < here.ceiling.height {
            self.cut_face(&grid.facet(&side, Part::Lintel), Side::Above, next.ceiling.height)?;
        }
        if self.has_heights && (next.floor.height != here.floor.height || next.roof() != here.roof()) {
            self.note_sill(&next, false)?;
        }
        Ok(self.windows.trim(beam.columns.clone()))
    }

    /// Lets a cell's floor and ceiling run on to the horizon.
    #[inline(never)]
    fn end(&mut self, cell: Cell, columns: Range<usize>) -> Result<()> {
        let room = self.room(cell);
        self.windows.aim(columns, [0.0; 2]);
        self.end_floor(&room)?;
        self.cut_flat(if room.is_roofed() { &room.ceiling } else { &Look::SKY }, Side::Below, f64::INFINITY).map(drop)
    }

    #[inline(never)]
    fn meet_solids(&mut self, beam: &Beam) -> Result<()> {
        let (Scene { grid, lens, .. }, mut result) = (self.scene, Ok(()));
        grid.facets_in(beam.cell, lens.origin, &mut |facet, ends| {
            let columns = lens.between(ends, beam.columns.clone());
            if result.is_ok() && !columns.is_empty() {
                result = self.meet_solid(beam.cell, facet, columns);
            }
        });
        result
    }

    fn meet_solid(&mut self, cell: Cell, facet: &Facet, columns: Range<usize>) -> Result<()> {
        let (scene @ Scene { grid, lens, .. }, room) = (self.scene, self.room(cell));
        let is_leaf = facet.part == Part::Leaf;
        // What stands beyond a door under the sky can show above it.
        if is_leaf && (grid.kind(cell).form == Form::Thin || (self.has_heights && !room.is_roofed())) {
            let windows = &*self.windows;
            self.visible.panes.add_leaf(scene, facet, columns, &|x| {
                let (depth, open) = (facet.meet(lens.origin, scene.ray(x)).0, windows.open_rows(x));
                let row_of = |z: f64| lens.row_from(lens.horizon_row + (lens.eye - z) * lens.focal / depth) as u32;
                open.start.max(row_of(room.ceiling.height))..open.end.min(row_of(facet.top - facet.height))
            });
            return Ok(());
        }
        self.aim(facet, columns);
        self.end_floor(&room)?;
        self.end_ceiling(&room)?;
        let has_risen = is_leaf && facet.top > room.ceiling.height;
        self.cut_face(facet, Side::Above, if has_risen { facet.top - facet.height } else { f64::NEG_INFINITY })?;
        self.note_sill(&room, false)
    }

    #[inline(never)]
    fn room(&self, cell: Cell) -> Room {
        let grid = self.scene.grid;
        let (kind, heights, light) = (grid.kind(cell), grid.heights(cell), grid.light(cell));
        Room {
            floor: Look { surface: Some(kind.floor), height: heights.floor, light },
            ceiling: Look { surface: kind.ceiling, height: heights.ceiling, light },
        }
    }

    #[inline(never)]
    fn aim(&mut self, facet: &Facet, columns: Range<usize>) {
        let (first, lens) = (self.scene.ray(columns.start & !3), self.scene.lens);
        self.windows.aim(
            columns,
            [facet.over_depth(lens.origin, first).0, facet.over_depth(lens.origin, lens.unit_line.step).0],
        );
    }

    fn end_floor(&mut self, room: &Room) -> Result<()> {
        self.cut_flat(&room.floor, Side::Below, room.floor.height).map(drop)
    }

    fn end_ceiling(&mut self, room: &Room) -> Result<()> {
        let look = if room.is_roofed() { &room.ceiling } else { &Look::SKY };
        if self.cut_flat(look, Side::Above, room.ceiling.height)? && self.has_heights && !room.is_roofed() {
            self.note_sill(room, true)?;
        }
        Ok(())
    }

    /// Says whether anything showed.
    #[inline(never)]
    fn cut_flat(&mut self, look: &Look, side: Side, z: f64) -> Result<bool> {
        let shows = self.windows.cut(self.scene.lens, side, z);
        if shows {
            self.flats.add(look, self.windows, self.floors)?;
        }
        Ok(shows)
    }

    #[inline(never)]
    fn cut_face(&mut self, facet: &Facet, side: Side, z: f64) -> Result<()> {
        if !self.windows.cut(self.scene.lens, side, z) {
            return Ok(());
        }
        let windows = &*self.windows;
        if !self.scene.decals.is_empty() {
            self.visible.panes.add_decals(self.scene, facet, windows.columns.clone(), &|x| windows.piece_rows(x));
        }
        self.faces.add(self.scene, facet, windows, self.floors.background.bare())
    }

    /// Tells the sprite pass what is still open, with `room` behind it, and whether the last piece was sky.
    #[inline(never)]
    fn note_sill(&mut self, room: &Room, is_sky: bool) -> Result<()> {
        let ((first, fours), planes) = (self.windows.fours(), self.planes_of(room));
        for (four, place) in fours.iter().zip(first..).take_while(|_| self.has_sprites) {
            self.visible.openings.narrow(
                place,
                four.nearness,
                [four.open, if is_sky { four.piece } else { [0; 4] }],
                planes,
            )?;
        }
        Ok(())
    }

    fn planes_of(&self, room: &Room) -> [f32; 2] {
        let (roof, floor) =
            if self.has_heights { (room.roof(), room.floor.height) } else { (f64::INFINITY, f64::NEG_INFINITY) };
        [self.scene.lens.drop_of(roof), self.scene.lens.drop_of(floor)]
    }
}
