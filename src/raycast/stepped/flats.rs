//! Floors, ceilings and sky are found by columns and painted by rows. In between, pieces that look alike are put side by
//! side, so that their spans are long.

use std::ops::Range;

use super::windows::{Windows, unpack};
use crate::data::{Result, memory};
use crate::pixel::{Baseline, Vector, at_most};
use crate::raycast::floor_spans::{FloorSpan, Floors};
use crate::raycast::legend::SurfaceId;
use crate::view::FourRows;

/// How many flats are gathered at once.
const MOST: usize = 24;

/// How a floor or a ceiling looks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    /// `None` is the sky.
    pub surface: Option<SurfaceId>,
    pub height: f64,
    pub light: f64,
}

impl Look {
    pub const SKY: Self = Self { surface: None, height: 0.0, light: 1.0 };
}

/// One range of rows in each of some columns.
struct Flat {
    look: Look,
    fours: Range<usize>,
}

pub(super) struct Flats {
    list: Vec<Flat>,
    /// For each flat, `pitch` fours. They are 0 where it has nothing, and there is always one such at the end.
    rows: Vec<FourRows>,
    pitch: usize,
    /// For each row, the column in which its span began.
    starts: Vec<u16>,
}

impl Flats {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let (pitch, mut list) = (width.div_ceil(4) + 1, Vec::new());
        memory::reserve(&mut list, MOST)?;
        Ok(Self { list, rows: memory::filled(MOST * pitch, [0; 4])?, pitch, starts: memory::filled(height, 0)? })
    }

    /// Forgets what a frame that failed has left.
    pub fn clear(&mut self) {
        if !self.list.is_empty() {
            self.list.clear();
            self.rows.as_flattened_mut().fill(0);
        }
    }

    /// Adds the piece that was last cut.
    #[inline(never)]
    pub fn add(&mut self, look: &Look, windows: &Windows, floors: &mut Floors) -> Result<()> {
        let ((first, fours), none) = (windows.fours(), Baseline::splat(0));
        let has_room = |&place: &usize| {
            let mut taken = none;
            for (rows, four) in self.rows[place * self.pitch + first..].iter().zip(fours) {
                taken = taken | Baseline::load(rows).without(Baseline::load(&four.piece).equals(none));
            }
            taken.is_zero()
        };
        let place = match (0..self.list.len()).rev().filter(|&place| self.list[place].look == *look).find(has_room) {
            Some(place) => place,
            None => {
                if self.list.len() == MOST {
                    self.list_spans(floors)?;
                }
                self.list.push(Flat { look: *look, fours: first..first });
                self.list.len() - 1
            }
        };
        let reach = &mut self.list[place].fours;
        *reach = reach.start.min(first)..reach.end.max(first + fours.len());
        for (rows, four) in self.rows[place * self.pitch + first..].iter_mut().zip(fours) {
            (Baseline::load(rows) | Baseline::load(&four.piece)).store(rows);
        }
        Ok(())
    }

    /// Turns every flat into spans. From one column to the next, the rows that it loses end a span, and those that it
    /// gains begin one.
    #[inline(never)]
    pub fn list_spans(&mut self, floors: &mut Floors) -> Result<()> {
        let lens = floors.pass.lens;
        for (&Flat { look: Look { surface, height, light }, ref fours }, rows) in
            self.list.iter().zip(self.rows.chunks_mut(self.pitch))
        {
            let (columns, mut before) = (rows[fours.start..=fours.end].as_flattened_mut(), 0);
            for (&rows, x) in columns.iter().zip(4 * fours.start..) {
                if rows == before {
                    continue;
                }
                let (old, new) = (unpack(std::mem::replace(&mut before, rows)), unpack(rows));
                let mut y = old.start;
                while y < old.end {
                    if new.contains(&y) {
                        y = new.end;
                        continue;
                    }
                    let row = y as usize;
                    // The row on the horizon sees infinitely far.
                    let depth = at_most(lens.row_depth(row, lens.eye - height).abs(), 1e12);
                    floors.add(FloorSpan { y: row, columns: self.starts[row].into()..x, depth, surface, light })?;
                    y += 1;
                }
                y = new.start;
                while y < new.end {
                    if old.contains(&y) {
                        y = old.end;
                    } else {
                        (self.starts[y as usize], y) = (x as u16, y + 1);
                    }
                }
            }
            columns.fill(0);
        }
        self.list.clear();
        Ok(())
    }
}
