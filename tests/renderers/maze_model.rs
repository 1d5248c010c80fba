//! A random maze beside its model, whose rays test every cell: no DDA, no leaps and no skipped columns.

use std::collections::BTreeMap;

use retroraster::{Bitmap, Camera, Cell, Color, Face, Faces, Level, Raycaster, Shape, Sky, Sprite, Surface, Tile};

use crate::model::{Eye, Rgba, opaque, rgba, texel};
use crate::random::{Random, texture};

const SKY: Color = Color::rgba(10, 200, 250, 99);

pub struct Maze {
    pub raycaster: Raycaster,
    pub size: (f64, f64),
    pub sprites: Vec<(Sprite, Bitmap)>,
    level: Level,
    /// All but the blank cells.
    pub cells: BTreeMap<Cell, char>,
    /// The walls, doors and panes among them.
    standing: Vec<Cell>,
    openings: BTreeMap<Cell, f64>,
    lights: BTreeMap<Cell, f64>,
    shade: f64,
}

/// Where a ray meets a wall, a door or a pane.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub depth: f64,
    pub cell: Cell,
    pub face: Face,
    from_left: f64,
}

fn random_surface(random: &mut Random) -> Surface {
    if random.chance(0.25) { Surface::Color(random.color(false)) } else { Surface::Image(random.image(70)) }
}

/// `1` and `2` are walls, `D` a door, `|` a pane, `.` has a floor and ceiling of its own, and `^` has sky and dim light.
fn random_legend(random: &mut Random, varies: bool) -> Vec<(char, Tile)> {
    let [north, south, east, west, wall, door, floor, ceiling] = [(); 8].map(|()| random_surface(random));
    let (mut tiled, mut yard) = (Tile::new(Shape::Open), Tile::new(Shape::Open));
    if varies {
        (tiled.floor, tiled.ceiling, yard.ceiling, yard.light) = (Some(floor), Some(Some(ceiling)), Some(None), 0.6);
    }
    vec![
        ('1', Tile::new(Shape::Wall(Faces { north, south, east, west }))),
        ('2', Tile::wall(wall)),
        ('D', Tile::new(Shape::Door(door))),
        ('|', Tile::new(Shape::Thin(Surface::Image(random.noise(7, 5, false))))),
        ('.', tiled),
        ('^', yard),
    ]
}

impl Maze {
    /// From a crowded room to a wide plain with a few posts. Some have no outer wall.
    pub fn random(random: &mut Random, frame_width: u32, frame_height: u32) -> Self {
        let (side, crowding) = random.pick(&[(6, 0.3), (14, 0.3), (14, 0.3), (30, 0.1), (70, 0.004), (200, 0.0008)]);
        let (width, height) = (random.whole(side / 2..side), random.whole(side / 2..side));
        let (is_closed, varies) = (random.chance(0.5), random.chance(0.5));
        let mut cells = BTreeMap::new();
        let mut rows = Vec::new();
        for y in 0..height {
            let mut row = String::new();
            for x in 0..width {
                let character = match () {
                    () if is_closed && (x % (width - 1) == 0 || y % (height - 1) == 0) => '1',
                    () if (x, y) == (width - 1, 0) => '0',
                    () if random.chance(crowding) => random.pick(&['1', '1', '2', 'D', '|', ' ']),
                    () => random.pick(&['0', '0', '.', '^']),
                };
                row.push(character);
                cells.extend((character != ' ').then_some((Cell { x: x as i32, y: y as i32 }, character)));
            }
            rows.push(row.trim_end().to_owned());
        }
        let (floor, ceiling) = (random_surface(random), random.chance(0.7).then(|| random_surface(random)));
        let level = Level { rows, legend: random_legend(random, varies), floor, ceiling };
        let live = level.clone().try_map(|bitmap| Ok::<_, ()>(texture(&bitmap))).unwrap();
        let mut maze = Self {
            raycaster: Raycaster::new(frame_width, frame_height, &live).unwrap(),
            size: (width.into(), height.into()),
            sprites: Vec::new(),
            level,
            cells,
            standing: Vec::new(),
            openings: BTreeMap::new(),
            lights: BTreeMap::new(),
            shade: random.pick(&[0.5, 0.5, 0.8, 1.0, 0.0]),
        };
        maze.raycaster.set_shade(maze.shade).unwrap();
        maze.raycaster.set_sky(Sky::plain(SKY));
        maze.edit(random, 0);
        maze
    }

    /// Changes `count` cells or lights, and slides every door.
    pub fn edit(&mut self, random: &mut Random, count: u32) {
        for _ in 0..count {
            let anywhere = Cell::at(random.between(0.0..self.size.0), random.between(0.0..self.size.1));
            let cell =
                if self.standing.is_empty() || random.chance(0.6) { anywhere } else { random.pick(&self.standing) };
            if random.chance(0.1) {
                // Unlike any tile's own light, so that it outlasts a change of the cell.
                let light = random.pick(&[0.0, 0.3, 0.9]);
                self.raycaster.set_light(cell, light).unwrap();
                self.lights.insert(cell, light);
            } else {
                let character = random.pick(&['0', '0', '^', '1', '2', 'D', '|']);
                self.raycaster.set_cell(cell, character).unwrap();
                self.cells.insert(cell, character);
            }
        }
        self.standing = self.cells.keys().copied().filter(|&cell| "12D|".contains(self.at(cell))).collect();
        self.openings.clear();
        for &cell in self.standing.iter().filter(|cell| self.cells[cell] == 'D') {
            let ajar = random.between(0.0..1.0);
            let open = random.pick(&[0.0, ajar, ajar, 1.0]);
            self.raycaster.set_door(cell, open).unwrap();
            self.openings.insert(cell, open);
        }
    }

    /// Anywhere, so sometimes in a wall, a door or a pane, and sometimes off the map.
    pub fn random_camera(&self, random: &mut Random) -> Camera {
        let margin = random.pick(&[0.0, 0.0, 1.0, 20.0]);
        let mut camera = random.camera(-margin..self.size.0 + margin, -margin..self.size.1 + margin, 0.05..0.95);
        if !self.standing.is_empty() && random.chance(0.5) {
            let Cell { x, y } = random.pick(&self.standing);
            camera.angle = (f64::from(y) + 0.4 - camera.y).atan2(f64::from(x) + 0.6 - camera.x);
        }
        camera
    }

    pub fn add_sprites(&mut self, random: &mut Random, camera: &Camera, count: u32) {
        for _ in 0..count {
            let (sprite, sheet) = random.sprite(camera, 4.0, 0.8);
            self.raycaster.sprites().add(&texture(&sheet), sprite).unwrap();
            self.sprites.push((sprite, sheet));
        }
    }

    pub fn at(&self, cell: Cell) -> char {
        self.cells.get(&cell).copied().unwrap_or(' ')
    }

    fn tile(&self, cell: Cell) -> Option<&Tile> {
        let character = self.at(cell);
        self.level.legend.iter().find(|entry| entry.0 == character).map(|entry| &entry.1)
    }

    fn light(&self, cell: Cell) -> f64 {
        self.lights.get(&cell).copied().unwrap_or_else(|| self.tile(cell).map_or(1.0, |tile| tile.light))
    }

    /// The low and high corner of what stands in a cell. A door or pane has no thickness.
    pub fn bounds(&self, cell: Cell) -> ([f64; 2], [f64; 2]) {
        let (x, y, open) = (f64::from(cell.x), f64::from(cell.y), self.openings.get(&cell).copied().unwrap_or(0.0));
        let support = |dx, dy| match self.at(Cell { x: cell.x + dx, y: cell.y + dy }) {
            '1' | '2' => 3,
            'D' | '|' => 2,
            _ => 0,
        };
        match self.at(cell) {
            'D' | '|' if support(-1, 0) + support(1, 0) >= support(0, -1) + support(0, 1) => {
                ([x + open, y + 0.5], [x + 1.0, y + 0.5])
            }
            'D' | '|' => ([x + 0.5, y + open], [x + 0.5, y + 1.0]),
            _ => ([x, y], [x + 1.0, y + 1.0]),
        }
    }

    /// All that a ray meets, nearest first, up to the first thing that is not a pane.
    pub fn crossings(&self, origin: [f64; 2], ray: [f64; 2]) -> Vec<Crossing> {
        let length = ray[0].hypot(ray[1]);
        let is_near_line = |cell: &&Cell| {
            let (dx, dy) = (f64::from(cell.x) + 0.5 - origin[0], f64::from(cell.y) + 0.5 - origin[1]);
            (dx * ray[1] - dy * ray[0]).abs() < length
        };
        let mut found = Vec::new();
        for &cell in self.standing.iter().filter(is_near_line) {
            let (low, high) = self.bounds(cell);
            for (axis, along) in [(0, 1), (1, 0)] {
                let depth = (if ray[axis] > 0.0 { low[axis] } else { high[axis] } - origin[axis]) / ray[axis];
                let place = origin[along] + ray[along] * depth;
                if depth > 0.0 && (low[along]..high[along]).contains(&place) {
                    let face =
                        [[Face::West, Face::East], [Face::North, Face::South]][axis][usize::from(ray[axis] > 0.0)];
                    let past_low = place - low[along];
                    let from_left = if matches!(face, Face::North | Face::East) { past_low } else { 1.0 - past_low };
                    found.push(Crossing { depth, cell, face, from_left });
                }
            }
        }
        found.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        let panes = found.iter().take_while(|crossing| self.at(crossing.cell) == '|').count();
        found.truncate(panes + 1);
        found
    }

    /// The colour that a crossing shows at height `z`, unless it is a gap in a pane.
    pub fn color_of(&self, crossing: &Crossing, z: f64) -> Option<Color> {
        let shape = &self.tile(crossing.cell)?.shape;
        let surface = match (shape, crossing.face) {
            (Shape::Wall(faces), Face::North) => &faces.north,
            (Shape::Wall(faces), Face::South) => &faces.south,
            (Shape::Wall(faces), Face::East) => &faces.east,
            (Shape::Wall(faces), Face::West) => &faces.west,
            (Shape::Door(surface) | Shape::Thin(surface), _) => surface,
            _ => return None,
        };
        let color = sample(surface, crossing.from_left, 1.0 - z);
        (z > 0.0 && z <= 1.0 && (color.alpha() >= 128 || !matches!(shape, Shape::Thin(_)))).then(|| opaque(color))
    }

    /// The colour of each row of a column.
    pub fn column<'a>(&'a self, eye: &'a Eye, column: f64) -> impl Fn(f64) -> Rgba + 'a {
        let crossings = self.crossings([eye.camera.x, eye.camera.y], eye.ray(column));
        let wall = crossings.last().filter(|last| self.at(last.cell) != '|').map_or(f64::INFINITY, |last| last.depth);
        move |row| {
            let upright = crossings.iter().filter_map(|crossing| {
                let color = self.color_of(crossing, eye.height_at(row, crossing.depth))?;
                let is_wall = "12".contains(self.at(crossing.cell));
                let (x, y) = eye.point(column, crossing.depth - if is_wall { 1e-9 } else { 0.0 });
                let shade = if matches!(crossing.face, Face::North | Face::South) { self.shade } else { 1.0 };
                Some((crossing.depth, color, shade * self.light(Cell::at(x, y))))
            });
            let sprites = self.sprites.iter().filter_map(|sprite| {
                let (depth, color) = eye.billboard(sprite, column, row).filter(|hit| hit.0 > 0.1 && hit.0 < wall)?;
                Some((depth, color, self.light(Cell::at(sprite.0.x, sprite.0.y))))
            });
            match upright.chain(sprites).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((depth, color, light)) => eye.tinted(color, light, depth),
                None => self.plane(eye, column, row),
            }
        }
    }

    fn plane(&self, eye: &Eye, column: f64, row: f64) -> Rgba {
        let is_floor = row > eye.horizon_row;
        let depth = eye.plane_depth(row, if is_floor { 0.0 } else { 1.0 });
        let (x, y) = eye.point(column, depth);
        let tile = self.tile(Cell::at(x, y));
        let surface = if is_floor {
            Some(tile.and_then(|tile| tile.floor.as_ref()).unwrap_or(&self.level.floor))
        } else {
            tile.and_then(|tile| tile.ceiling.as_ref()).unwrap_or(&self.level.ceiling).as_ref()
        };
        // The kernels look a hair ahead, so at a cell's very end they show its tile's first texel.
        let (u, v) = (x + 1e-5, y + 1e-5);
        surface.map_or(rgba(SKY), |surface| eye.tinted(sample(surface, u, v), self.light(Cell::at(x, y)), depth))
    }
}

/// A surface that repeats once a unit.
fn sample(surface: &Surface, u: f64, v: f64) -> Color {
    match surface {
        Surface::Color(color) => *color,
        Surface::Image(image) => texel(image, u * f64::from(image.width()), v * f64::from(image.height())),
    }
}
