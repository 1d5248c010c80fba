//! The grid: its cells, its start, and whether it is closed.

use super::lines::{Line, too_large};
use super::{CubScene, Judge};
use crate::data::limits::LEVEL_SIDE;
use crate::data::{self, memory};
use crate::formats::error::{Code, FormatError, Position, Result};
use crate::formats::text::quoted;

/// The school's norm sets tabs this far apart.
const TAB_STOP: usize = 4;
const BLANK: u8 = b' ';
const WALL: u8 = b'1';
const UNKNOWN: u8 = b'?';

type Place = (usize, usize);

pub fn read(lines: &[Line], scene: &CubScene, judge: &mut Judge) -> Result<Vec<String>> {
    let mut grid = Grid { lines, stride: stride(lines), rows: Vec::new() };
    let start = grid.fill(scene, judge)?;
    grid.settle_unknown_cells();
    grid.check_closed(start, judge)?;
    Ok(grid.rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect())
}

/// Each character that is not a space, with its index in the line and the column that an editor shows it in.
fn marks<'a>(line: &Line<'a>) -> impl Iterator<Item = (usize, usize, char)> + 'a {
    let columns = line.text.chars().enumerate().scan(0, |next, (index, character)| {
        let column = *next;
        *next += if character == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
        Some((index, column, character))
    });
    columns.filter(|(_, _, character)| !character.is_whitespace())
}

/// Such as a tab, or the no-break space of a map that was copied from a web page.
fn is_odd_blank(character: char) -> bool {
    character.is_whitespace() && !matches!(character, ' ' | '\r')
}

/// 2 if there is a space between all cells. No closed grid without such spaces has every other column blank.
fn stride(lines: &[Line]) -> usize {
    let mut parities = lines.iter().flat_map(marks).map(|(_, column, _)| column % 2);
    let first = parities.next();
    if parities.all(|parity| Some(parity) == first) { 2 } else { 1 }
}

struct Grid<'a> {
    lines: &'a [Line<'a>],
    stride: usize,
    rows: Vec<Vec<u8>>,
}

impl Grid<'_> {
    /// Reads the cells, and returns the start.
    fn fill(&mut self, scene: &CubScene, judge: &mut Judge) -> Result<Place> {
        let mut start: Option<(Place, Position)> = None;
        let mut reported = Vec::new();
        // Each kind of character is reported once, however often it stands.
        let mut is_new = |character: char, judge: &Judge| {
            let is_new = judge.reading.can_warn() && !reported.contains(&character);
            reported.extend(is_new.then_some(character));
            is_new
        };
        for line in self.lines {
            let y = (line.number - self.lines[0].number) as usize;
            if y > self.rows.len() {
                let place = Position { line: self.lines[0].number + self.rows.len() as u32, column: 1 };
                let fault = Code::BlankLineInGrid.because("the grid has a blank line in it").at(place);
                judge.tolerate(fault, "it is read as a row of blanks")?;
                self.rows.resize(y, Vec::new());
            }
            for (index, blank) in line.text.chars().enumerate().filter(|&(_, character)| is_odd_blank(character)) {
                if is_new(blank, judge) {
                    let (name, remedy) = match blank {
                        '\t' => ("a tab".into(), "tabs are read as blanks up to every fourth column"),
                        _ => (format!("the invisible character U+{:04X}", u32::from(blank)), "it is read as a space"),
                    };
                    let fault = Code::UnknownCell.because(format!("the grid has {name} in it"));
                    judge.tolerate(fault.at(line.position(index)), remedy)?;
                }
            }
            let mut row = Vec::new();
            for (index, column, character) in marks(line) {
                let (x, place) = (column / self.stride, line.position(index));
                if x >= LEVEL_SIDE as usize {
                    return Err(too_large("columns", place));
                }
                row.resize(x, BLANK);
                row.push(match character {
                    '0' | '1' => character as u8,
                    'N' | 'S' | 'E' | 'W' => {
                        if let Some((_, Position { line, column })) = start.replace(((x, y), place)) {
                            let message =
                                format!("this is a second start; the first is on line {line}, column {column}");
                            return Err(Code::MultipleStarts.because(message).at(place));
                        }
                        character as u8
                    }
                    'D' | 'd' if !judge.is_strict() => {
                        if scene.door.is_none() && is_new('D', judge) {
                            let fault = Code::MissingIdentifier.because("the header lacks D, the texture of this door");
                            judge.tolerate(fault.at(place), "a placeholder stands in")?;
                        }
                        character as u8
                    }
                    _ if scene.sprites.iter().any(|(digit, _)| *digit == character) => character as u8,
                    _ => {
                        if is_new(character, judge) {
                            let message = format!("{} is not a known cell", quoted(character.encode_utf8(&mut [0; 4])));
                            let remedy = "it is read as floor, or as a wall where it touches the outside";
                            judge.tolerate(Code::UnknownCell.because(message).at(place), remedy)?;
                        }
                        UNKNOWN
                    }
                });
            }
            self.rows.push(row);
        }
        let no_start =
            || Code::NoStart.because("the grid has no start: one of N, S, E and W").at(self.lines[0].position(0));
        start.map(|(place, _)| place).ok_or_else(no_start)
    }

    fn cell(&self, (x, y): Place) -> u8 {
        self.rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(BLANK)
    }

    fn is_open(&self, place: Place) -> bool {
        !matches!(self.cell(place), BLANK | WALL)
    }

    /// The side on which a cell has a blank or the edge.
    fn outside_of(&self, place: Place) -> Option<&'static str> {
        let mut sides = neighbours(place).into_iter().zip(["above", "below", "to the left of", "to the right of"]);
        sides.find(|&(neighbour, _)| self.cell(neighbour) == BLANK).map(|(_, side)| side)
    }

    fn settle_unknown_cells(&mut self) {
        for y in 0..self.rows.len() {
            for x in 0..self.rows[y].len() {
                if self.rows[y][x] == UNKNOWN {
                    self.rows[y][x] = if self.outside_of((x, y)).is_some() { WALL } else { b'0' };
                }
            }
        }
    }

    fn leaks(&self) -> impl Iterator<Item = Place> {
        let places = self.rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
        places.filter(|&place| self.is_open(place) && self.outside_of(place).is_some())
    }

    fn check_closed(&self, start: Place, judge: &mut Judge) -> Result<()> {
        let Some(first) = self.leaks().next() else { return Ok(()) };
        if !judge.is_strict() {
            let reached = self.reach(start)?;
            if let Some(leak) = self.leaks().find(|&(x, y)| reached[y][x]) {
                return Err(self.leak_at(leak));
            }
        }
        judge.tolerate(self.leak_at(first), "the player cannot reach it")
    }

    /// The cells that the player can walk to.
    fn reach(&self, start: Place) -> Result<Vec<Vec<bool>>> {
        let mut reached =
            self.rows.iter().map(|row| memory::filled(row.len(), false)).collect::<data::Result<Vec<_>>>()?;
        let mut front = vec![start];
        reached[start.1][start.0] = true;
        while !front.is_empty() {
            let around = front.iter().flat_map(|&place| neighbours(place));
            front =
                around.filter(|&(x, y)| self.is_open((x, y)) && !std::mem::replace(&mut reached[y][x], true)).collect();
        }
        Ok(reached)
    }

    fn leak_at(&self, (x, y): Place) -> FormatError {
        let side = self.outside_of((x, y)).unwrap_or_default();
        let number = self.lines[0].number + y as u32;
        let mark = self
            .lines
            .iter()
            .filter(|line| line.number == number)
            .flat_map(marks)
            .find(|mark| mark.1 / self.stride == x);
        let message = format!("the grid is not closed: there is no wall {side} row {}, column {}", y + 1, x + 1);
        Code::OpenGrid.because(message).at(Position { line: number, column: mark.map_or(0, |mark| mark.0 as u32) + 1 })
    }
}

fn neighbours((x, y): Place) -> [Place; 4] {
    [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)]
}
