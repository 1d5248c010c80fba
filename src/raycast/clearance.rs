//! How far each empty cell is from the nearest that is not.
//!
//! A ray rounds differently where it leaps, so an edit must leave exactly what measuring the whole level would.

use std::ops::RangeInclusive;

use super::grid::{Cell, Grid, PANE};

const WIDEST_CLEARANCE: u8 = 128;
/// The sight of an empty cell that has yet to be measured.
pub(super) const UNMEASURED: u8 = PANE + WIDEST_CLEARANCE;

impl Grid {
    /// Measures the level and its blank ring.
    pub fn measure_clearance(&mut self) {
        self.measure(-1..=self.width, -1..=self.height);
    }

    /// Says what a ray finds in a cell of the level, where `None` is nothing.
    pub fn set_sight(&mut self, cell: Cell, sight: Option<u8>) {
        let index = self.index(cell);
        let was_empty = self.sight[index] > PANE;
        match sight {
            Some(sight) => {
                self.sight[index] = sight;
                if was_empty {
                    self.change_rings(cell, |sight, own| (sight > own).then_some(own));
                }
            }
            None if was_empty => {}
            None => {
                self.sight[index] = UNMEASURED;
                let reach = self.change_rings(cell, |sight, own| (sight == own).then_some(UNMEASURED)) + 1;
                self.measure(near(cell.x, reach, self.width), near(cell.y, reach, self.height));
            }
        }
    }

    /// Changes the cells round `center`, from the nearest out. `change` gets a cell's sight, and the one that `center`
    /// alone would give it. Gives the distance of the last ring that changed: neighbours differ by one at most, so
    /// nothing changes beyond a ring that does not.
    fn change_rings(&mut self, center: Cell, change: impl Fn(u8, u8) -> Option<u8>) -> i32 {
        let mut reach = 0;
        while reach + 1 < i32::from(WIDEST_CLEARANCE) {
            let (distance, mut has_changed) = (reach + 1, false);
            let columns = near(center.x, distance, self.width);
            for y in near(center.y, distance, self.height) {
                let step = if (y - center.y).abs() == distance { 1 } else { 2 * distance as usize };
                for x in (center.x - distance..=center.x + distance).step_by(step).filter(|x| columns.contains(x)) {
                    let index = self.index(Cell { x, y });
                    if let Some(sight) = change(self.sight[index], PANE + distance as u8) {
                        (self.sight[index], has_changed) = (sight, true);
                    }
                }
            }
            if !has_changed {
                break;
            }
            reach = distance;
        }
        reach
    }

    /// Two sweeps of a rectangle, each taking from the four neighbours that it has already passed. The cells round the
    /// rectangle must be right, and it must reach one cell past those that are not.
    fn measure(&mut self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) {
        let first = self.index(Cell { x: *columns.start(), y: *rows.start() });
        let (pitch, length, sight) = (self.pitch(), columns.count(), &mut self.sight);
        let mut take = |index: usize, passed: [usize; 4]| {
            let nearest = passed.into_iter().fold(u8::MAX, |least, other| least.min(sight[other])).max(PANE);
            sight[index] = sight[index].min(nearest + 1);
        };
        let starts = (0..rows.count()).map(|row| first + row * pitch);
        for start in starts.clone() {
            (start..start + length).for_each(|at| take(at, [at - 1, at - pitch + 1, at - pitch, at - pitch - 1]));
        }
        for start in starts.rev() {
            (start..start + length).rev().for_each(|at| take(at, [at + 1, at + pitch - 1, at + pitch, at + pitch + 1]));
        }
    }
}

/// The places of the level within `reach` of one.
fn near(at: i32, reach: i32, side: i32) -> RangeInclusive<i32> {
    (at - reach).max(0)..=(at + reach).min(side - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Color, Level, Shape, Surface, Tile};

    fn grid_of(rows: &[Vec<char>]) -> Grid {
        let floor = Surface::Color(Color::BLACK);
        let legend = vec![('1', Tile::wall(floor.clone())), ('D', Tile::new(Shape::Door(floor.clone())))];
        let rows = rows.iter().map(|row| row.iter().collect()).collect();
        Grid::new(&Level { rows, legend, floor, ceiling: None }).unwrap()
    }

    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn edits_leave_what_measuring_anew_gives() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height, edits) in [(1, 1, 9), (9, 30, 300), (40, 33, 600), (290, 280, 24)] {
            let mut rows = vec![vec!['0'; width]; height];
            let (mut grid, mut edited) = (grid_of(&rows), Vec::new());
            for _ in 0..edits {
                let (x, y, character) = if !edited.is_empty() && random.bool() {
                    let (x, y) = edited.swap_remove(random.usize(..edited.len()));
                    (x, y, '0')
                } else {
                    edited.push((random.usize(..width), random.usize(..height)));
                    (edited[edited.len() - 1].0, edited[edited.len() - 1].1, if random.bool() { '1' } else { 'D' })
                };
                rows[y][x] = character;
                let cell = Cell { x: x as i32, y: y as i32 };
                grid.set_kind(cell, grid.number_of(character, cell).unwrap());
                assert!(grid.sight == grid_of(&rows).sight, "{character} at {cell:?} in {width}×{height}");
            }
        }
    }
}
