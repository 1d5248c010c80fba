//! The level from above, as far as it has been seen.

use std::f64::consts::FRAC_PI_2;

use super::Raycaster;
use super::grid::{Cell, Grid};
use super::legend::Form;
use super::solids::{Block, Leaf};
use super::world::World;
use crate::data::{Color, Corner, Result, require};
use crate::pixel::{Frame, Texture};
use crate::record::{Rule, record};
use crate::view::{Bounds, Point};

/// With fewer pixels a cell, ledges would leave no floor to see.
const LEDGE_SCALE: f64 = 3.0;
/// How far a door's colour fades into the floor's where the door is open.
const OPEN_FADE: f64 = 0.7;

record! {
    /// What an automap is drawn in. Each replaces what was there, alpha too, but for the camera's, which is blended.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct AutomapColors in "colors." {
        /// Blanks, and what has not been seen. Default transparent.
        pub background: Color = Color::TRANSPARENT,
        /// The legend's lowest floor.
        pub low: Color = Color::hex(0x262b44),
        /// Its highest floor, or one at a height of 1 if that is higher.
        pub high: Color = Color::hex(0x5a6988),
        /// The edge of a floor that is higher than the next.
        pub ledge: Color = Color::hex(0x8b9bb4),
        /// Walls.
        pub wall: Color = Color::hex(0xc0cbdc),
        /// Doors, and panes that open.
        pub door: Color = Color::hex(0xe8903a),
        /// Other panes.
        pub thin: Color = Color::hex(0x3fa9d0),
        /// The camera's arrow.
        pub camera: Color = Color::hex(0xff3b4e),
    }
}

record! {
    /// How [`Raycaster::draw_automap`] draws.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct AutomapOptions in "" {
        /// The place at the picture's centre, at most 1e9 either way. Default: the camera's.
        pub x: Option<f64> = None,
        /// The same, down the map.
        pub y: Option<f64> = None,
        /// Pixels to a cell, from 0.01 to 256. Default 4.
        pub scale: f64 = 4.0 => Rule::within(0.01, 256.0, "from 0.01 to 256"),
        /// The heading that points up. Default −π/2, which is north.
        pub up: f64 = -FRAC_PI_2 => Rule::FINITE,
        /// Whether it also shows what has not been seen.
        pub all: bool = false,
        /// What it is drawn in.
        pub colors: AutomapColors as crate::embedding::Options<AutomapColors> = AutomapColors::DEFAULT,
    }
}

impl Default for AutomapColors {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Default for AutomapOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Raycaster {
    /// Replaces the pixels of `target` with a map of the cells that [`explore`](Self::explore) has seen. Each of `marks`
    /// that lies in such a cell is a dot, and the camera is an arrow.
    pub fn draw_automap(
        &self,
        target: &Texture,
        options: &AutomapOptions,
        marks: impl IntoIterator<Item = (Point, Color)>,
    ) -> Result<()> {
        let lens = self.view.lens()?;
        let (x, y, scale) = (options.x.unwrap_or(lens.origin.x), options.y.unwrap_or(lens.origin.y), options.scale);
        require(x.abs() <= 1e9 && y.abs() <= 1e9, &("x and y", "from -1e9 to 1e9"))?;
        options.check()?;
        let (world, frame, up) = (&*self.world.borrow(), &mut *target.write()?, Point::toward(options.up));
        // It moves by whole pixels, so that cells keep their sizes.
        let snapped = |at: f64| (at * scale + 0.5).floor() / scale;
        let floors = world.grid.legend.kinds.iter().map(|kind| kind.floor_height);
        let map = Automap {
            world,
            options,
            center: Point { x: snapped(x), y: snapped(y) },
            right: Point { x: -up.y, y: up.x },
            middle: Point { x: (frame.width() / 2) as f64, y: (frame.height() / 2) as f64 },
            floors: floors.fold([0.0, 1.0], |[low, high], floor| [floor.min(low), floor.max(high)]),
        };
        map.draw_cells(frame);
        let half = (scale / 4.0).round().clamp(1.0, 4.0);
        for (place, color) in marks {
            if place.x.is_finite() && place.y.is_finite() && map.shows(Cell::at(place.x, place.y)) {
                map.draw_shape(frame, place, half, color, &|_, _| true);
            }
        }
        let (x, y) = map.right.along_and_across(lens.forward.x, lens.forward.y);
        let (heading, size) = (Point { x, y }, (scale * 0.75).round().clamp(3.0, 9.0));
        map.draw_shape(frame, lens.origin, size + 2.0, options.colors.camera, &|x, y| {
            let (ahead, aside) = heading.along_and_across(x, y);
            aside.abs() <= (size + 0.5 - ahead) * 0.45 && ahead >= -(size + aside.abs()) * 0.5
        });
        Ok(())
    }
}

struct Automap<'a> {
    world: &'a World,
    options: &'a AutomapOptions,
    /// The place on the map that lands at `middle`, and the direction on it that runs right in the picture.
    center: Point,
    right: Point,
    middle: Point,
    /// The heights that the colours `low` and `high` stand for.
    floors: [f64; 2],
}

/// How a cell looks, worked out once for a run of pixels.
#[derive(Default)]
struct Patch {
    ground: Color,
    /// Whether there is nothing but `ground`.
    is_plain: bool,
    block: Option<Block>,
    /// For a door or a pane: the axis across it, its colour, and its leaves.
    line: Option<(usize, Color, [Option<Leaf>; 2])>,
    /// For each axis, whether the floor drops at the cell's start and at its end.
    drops: [[bool; 2]; 2],
}

impl Automap<'_> {
    fn shows(&self, cell: Cell) -> bool {
        let World { grid, seen, .. } = self.world;
        (self.options.all || seen.has(grid, cell)) && grid.kind(cell).form != Form::Blank
    }

    #[inline(never)]
    fn draw_cells(&self, frame: &mut Frame) {
        let (Point { x: cos, y: sin }, pixel_size) = (self.right, 1.0 / self.options.scale);
        let (mut corner, mut patch) = ([f64::NAN; 2], Patch::default());
        for row in 0..frame.height() {
            let down = (row as f64 + 0.5 - self.middle.y) * pixel_size;
            let mut column = 0.5 - self.middle.x;
            for pixel in frame.row_mut(row) {
                let across = column * pixel_size;
                let place = [self.center.x + across * cos - down * sin, self.center.y + across * sin + down * cos];
                let cell = [place[0].floor(), place[1].floor()];
                if cell != corner {
                    (corner, patch) = (cell, self.patch(&self.world.grid, Cell::at(cell[0], cell[1])));
                }
                let color =
                    if patch.is_plain { patch.ground } else { self.color_at(&patch, corner, place, pixel_size) };
                (*pixel, column) = (color.pixel(), column + 1.0);
            }
        }
    }

    #[inline(never)]
    fn patch(&self, grid: &Grid, cell: Cell) -> Patch {
        let colors = &self.options.colors;
        let plain = |ground| Patch { ground, is_plain: true, ..Patch::default() };
        if !self.shows(cell) {
            return plain(colors.background);
        } else if grid.is_filled(cell) {
            return plain(colors.wall);
        }
        let (kind, floor, [low, high]) = (grid.kind(cell), grid.heights(cell).floor, self.floors);
        let mut patch = plain(colors.low.mix(colors.high, (floor - low) / (high - low)));
        if self.options.scale >= LEDGE_SCALE && grid.has_heights() {
            let drops = |x, y| {
                let next = Cell { x: cell.x + x, y: cell.y + y };
                grid.heights(next).floor < floor && self.shows(next) && !grid.is_filled(next)
            };
            patch.drops = [[drops(-1, 0), drops(1, 0)], [drops(0, -1), drops(0, 1)]];
        }
        if matches!(kind.form, Form::Door | Form::Thin) {
            let color = if kind.opens.is_some() { colors.door } else { colors.thin };
            patch.line = Some((grid.pane_runs_east(cell).into(), color, grid.leaves(cell)));
        }
        patch.block = grid.block(cell);
        Patch { is_plain: patch.block.is_none() && patch.line.is_none() && patch.drops == [[false; 2]; 2], ..patch }
    }

    fn color_at(&self, patch: &Patch, corner: [f64; 2], place: [f64; 2], pixel_size: f64) -> Color {
        let within = [place[0] - corner[0], place[1] - corner[1]];
        let spans = |bounds: &Bounds, axis: usize| (bounds[axis][0]..bounds[axis][1]).contains(&place[axis]);
        let is_toward = |[x, y]: [f64; 2]| (within[0] - 0.5) * x + (within[1] - 0.5) * y > -1e-6;
        if let Some(Block { bounds, corner, .. }) = &patch.block
            && spans(bounds, 0)
            && spans(bounds, 1)
            && corner.map(Corner::direction).is_none_or(is_toward)
        {
            return self.options.colors.wall;
        }
        if let Some((axis, color, leaves)) = &patch.line
            && (within[*axis] - 0.5).abs() <= (pixel_size * 0.51).max(0.15)
        {
            let leaf = leaves.iter().flatten().find(|leaf| spans(&leaf.bounds, 1 - axis));
            return color.mix(patch.ground, leaf.map_or(1.0, |leaf| leaf.rise) * OPEN_FADE);
        }
        let is_ledge = |axis: usize| {
            (patch.drops[axis][0] && within[axis] < pixel_size)
                || (patch.drops[axis][1] && within[axis] >= 1.0 - pixel_size)
        };
        if is_ledge(0) || is_ledge(1) { self.options.colors.ledge } else { patch.ground }
    }

    /// Blends a colour over those pixels, at most `half` from a place on the map, whose offsets `covers` accepts.
    #[inline(never)]
    fn draw_shape(&self, frame: &mut Frame, place: Point, half: f64, color: Color, covers: &dyn Fn(f64, f64) -> bool) {
        let (across, down) = self.right.along_and_across(place.x - self.center.x, place.y - self.center.y);
        let pixel = |offset: f64, middle: f64| (offset * self.options.scale + middle + 0.5).floor();
        let (x, y) = (pixel(across, self.middle.x), pixel(down, self.middle.y));
        for row in (y - half) as usize..((y + half) as usize).min(frame.height()) {
            for column in (x - half) as usize..((x + half) as usize).min(frame.width()) {
                if covers(column as f64 + 0.5 - x, row as f64 + 0.5 - y) {
                    frame.blend_color(column..column + 1, row, color.pixel());
                }
            }
        }
    }
}
