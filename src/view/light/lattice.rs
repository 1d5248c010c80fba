//! Brightness in a grid with shadows. It is worked out at the points of the cells that are seen, kept, and mixed
//! between them. No two cells share a point, so none leaks through a wall.

use super::lamp::{Lamp, stir};
use super::shadow::{self, Casters, SIDE, TILE};
use crate::data::{Result, limits, memory};
use crate::pixel::{Baseline, Floats, Vector, fill};
use crate::view::{Cell, Lens, Point};

/// Cells this far apart on both axes are kept in the same place.
pub const KEPT_SIDE: usize = 32;
pub const CELLS: usize = KEPT_SIDE * KEPT_SIDE;
/// A mix reads a little past its points, and gives that no weight.
const POINTS: usize = CELLS * SIDE * SIDE + 2 * SIDE;
/// A cell that looks less than this many pixels wide has one tile of points, and not four.
const FINE_PIXELS: f64 = 48.0;
/// Unless a lamp with less than this radius reaches it, which would flicker as it moved among so few.
const WIDE_RADIUS: f64 = 3.0;

/// A cell's *layout* has five bits. The low three are the steps from edge to edge, which are 0 if it is dark.
/// The others say that light does not cross the line through its middle that runs south, or east.
pub const STEPS: u32 = 7;
pub const PARTED_ACROSS: u32 = 8;
pub const PARTED_DOWN: u32 = 16;
/// A cell's *tag* is the low halves of its column and row. Its place tells the low five bits of each, so this one can be
/// set in all, and its layout can flip the lowest.
pub const IN_USE: u32 = 1 << 16;

pub struct Lattice {
    /// For each place, the tag and the layout of the cell that was visited there in this frame, or 0.
    pub(super) tags: Vec<u32>,
    /// Each place's points, and a key that stands for all that they depend on. Its lowest bit says that any has light.
    points: Vec<u32>,
    keys: Vec<u64>,
    /// The part of every key that stands for the casters.
    walls: u64,
    /// By threes: four lamps' places from the camera, across and down, and their squared reaches.
    circles: Vec<[f32; 4]>,
    /// The places in the list of the lamps that reach one cell.
    reaching: Vec<u32>,
    scratch: shadow::Scratch,
    #[cfg(test)]
    pub cells_worked_out: usize,
}

/// What one frame's points depend on.
pub struct Setting<'a> {
    pub lamps: &'a [Lamp],
    pub casters: &'a dyn Casters,
    pub lens: &'a Lens,
}

impl Lattice {
    pub fn new() -> Result<Self> {
        Ok(Self {
            tags: memory::filled(CELLS, 0)?,
            points: memory::filled(POINTS, 0)?,
            keys: memory::filled(CELLS, 0)?,
            walls: 0,
            circles: memory::filled(3 * (limits::LIGHTS / 4 + 1), [0.0; 4])?,
            reaching: memory::filled(limits::LIGHTS, 0)?,
            scratch: shadow::Scratch::default(),
            #[cfg(test)]
            cells_worked_out: 0,
        })
    }

    /// Until this is called again, every call must have the same setting.
    pub fn start_frame(&mut self, Setting { lamps, casters, lens }: &Setting) {
        self.walls = stir(0, casters.revision());
        let circles = self.circles.as_chunks_mut::<3>().0;
        circles[lamps.len() / 4][2] = [0.0; 4];
        for (place, lamp @ Lamp { place: Point { x, y }, .. }) in lamps.iter().enumerate() {
            let ([across, down, squares], lane) = (&mut circles[place / 4], place % 4);
            (across[lane], down[lane]) = ((x - lens.origin.x) as f32, (y - lens.origin.y) as f32);
            // All that the lamps leave out comes to less than half a level.
            let reach = lamp.reach(0.5 / lamps.len() as f32);
            squares[lane] = reach * reach;
        }
        fill(&mut self.tags, 0);
    }

    #[inline(always)]
    pub(super) fn points(&self) -> &[u32] {
        &self.points[..POINTS]
    }

    /// Lists those of the first `count` lamps whose circles take in any of a cell, and gives their number. Its middle lies
    /// `x` and `y` from the camera.
    #[inline(always)]
    fn list_reaching(&mut self, count: usize, x: f64, y: f64) -> usize {
        let (x, y, half, mut listed) = (Baseline::floats(x), Baseline::floats(y), Baseline::constant_floats(0.5), 0);
        for (&[across, down, squares], first) in
            self.circles.as_chunks().0[..count.div_ceil(4)].iter().zip((0..).step_by(4))
        {
            let load = <Baseline as Vector>::Floats::new;
            let (across, down) =
                ((load(across) - x).abs().at_least(half) - half, (load(down) - y).abs().at_least(half) - half);
            // A difference has its top bit set where the second is the greater.
            let reaches = ((across * across + down * down - load(squares)).to_bits() >> 31).split();
            let room = &mut self.reaching[listed..][..4];
            let (second, third) = (reaches[0] as usize, (reaches[0] + reaches[1]) as usize);
            let fourth = third + reaches[2] as usize;
            (room[0], room[second % 4], room[third % 4], room[fourth % 4]) = (first, first + 1, first + 2, first + 3);
            listed += fourth + reaches[3] as usize;
        }
        listed
    }

    /// Makes the points at `place` those of `cell`, and gives its layout.
    #[inline(never)]
    pub(super) fn visit(&mut self, Setting { lamps, casters, lens }: &Setting, place: usize, cell: Cell) -> u32 {
        let (x, y) = (f64::from(cell.x) + 0.5 - lens.origin.x, f64::from(cell.y) + 0.5 - lens.origin.y);
        let count = self.list_reaching(lamps.len(), x, y);
        if count == 0 {
            return 0;
        }
        let mut is_fine = (x * x + y * y) * (FINE_PIXELS * FINE_PIXELS) < lens.focal * lens.focal;
        let mut parting = 0;
        if let Some([[west, east], [north, south]]) = casters.caster(cell) {
            let is_in_middle = |low: f64, high: f64| low == high && low != low.floor();
            is_fine = true;
            if is_in_middle(north, south) {
                parting = PARTED_DOWN;
            } else if is_in_middle(west, east) {
                parting = PARTED_ACROSS;
            } else if (east - west) * (south - north) == 1.0 {
                return 0;
            }
        }
        let reaching = self.reaching[..count].iter().map(|&place| &lamps[place as usize]);
        let mut key = self.walls;
        for lamp in reaching.clone() {
            (key, is_fine) = (key.wrapping_add(lamp.key), is_fine | (lamp.radius < WIDE_RADIUS));
        }
        // The place tells the low bits of the cell, so those are free.
        let key = (key ^ bytemuck::cast::<_, u64>([cell.x, cell.y]) ^ (u64::from(is_fine) << 1)) & !1;
        let kept = &mut self.keys[place];
        if *kept & !1 != key {
            let points = &mut self.points.as_chunks_mut().0[place];
            *kept = key | u64::from(shadow::work_out(points, (cell, is_fine), reaching, *casters, &mut self.scratch));
            #[cfg(test)]
            (self.cells_worked_out += 1);
        }
        if *kept & 1 == 0 { 0 } else { parting | (if is_fine { SIDE } else { TILE } as u32 - 1) }
    }
}

#[cfg(test)]
mod tests {
    use crate::data::{Bitmap, Color, Level, Shape, Surface, Tile};
    use crate::pixel::testing::{on_every_back_end, test};
    use crate::{Light, Raycaster, Texture};

    /// How many cells the next frame works out.
    fn work_of(maze: &mut Raycaster) -> usize {
        maze.render().unwrap();
        std::mem::take(&mut maze.lights.borrow().lattice.as_ref().unwrap().borrow_mut().cells_worked_out)
    }

    #[test]
    fn every_build_gives_the_same_lit_pixels() {
        on_every_back_end(|| {
            let noise = Bitmap::from_fn(64, 64, |x, y| Color::hex((64 * y + x).wrapping_mul(0x9e37_79b1) >> 8));
            let (stone, mut hash) = (Surface::Image(Texture::new(&noise.unwrap()).unwrap()), 0);
            let rows = ["111111111111", "1000D0000001", "1E0010001001", "100000000001", "111111111111"]
                .map(String::from)
                .into();
            let legend = vec![('1', Tile::wall(stone.clone())), ('D', Tile::new(Shape::Door(stone.clone())))];
            let level = Level { rows, legend, floor: stone.clone(), ceiling: Some(stone) };
            for (width, height, eye) in [(96, 60, 0.5), (701, 500, 0.5), (320, 200, 0.3)] {
                let mut maze = Raycaster::new(width, height, &level).unwrap();
                maze.set_ambient(Color::hex(0x203040));
                maze.set_lights(&[Light::new(3.2, 3.4, 6.0), Light::new(6.5, 1.6, 5.0), Light::new(2.5, 1.5, 1.5)])
                    .unwrap();
                for angle in [-0.3, 0.0, 0.25] {
                    (maze.camera.angle, maze.camera.height) = (angle, eye);
                    maze.render().unwrap();
                    hash = maze.frame().pixels().iter().fold(hash, |hash, &pixel| super::stir(hash, pixel.into()));
                }
            }
            assert_eq!(hash, 0xd89b_4593_8a13_2d93);
        });
    }

    #[test]
    fn only_what_is_seen_and_has_changed_is_worked_out() {
        let room = ["111111111111", "100000000001", "1E0000000001", "100000000001", "111111111111"];
        let rows = (0..200).map(|y| room.get(y).unwrap_or(&"").to_string() + &"0".repeat(200)).collect();
        let grey = Surface::Color(Color::hex(0x808080));
        let level = Level { rows, legend: vec![('1', Tile::wall(grey.clone()))], floor: grey, ceiling: None };
        let mut maze = Raycaster::new(320, 200, &level).unwrap();
        let mut lights = vec![Light::new(4.5, 2.5, 1.2), Light::new(8.5, 2.5, 1.2)];
        maze.set_lights(&lights).unwrap();
        assert_eq!([work_of(&mut maze), work_of(&mut maze)], [18, 0]);

        lights.reverse();
        lights.extend(
            (0..900).map(|place| Light::new(f64::from(20 + place % 30 * 6), f64::from(20 + place / 30 * 6), 5.0)),
        );
        maze.set_lights(&lights).unwrap();
        maze.camera.x += 0.1;
        assert_eq!(work_of(&mut maze), 0);

        lights[0].intensity = 0.9;
        maze.set_lights(&lights).unwrap();
        assert_eq!(work_of(&mut maze), 9);
    }
}
