use super::ink::{Ink, TerminalColors};
use crate::data::{Result, limits, memory, require};
use crate::pixel::Texture;

/// More bytes than a cursor move, two colours and a block come to.
const CELL_BYTES: usize = 64;

/// Turns frames into escape codes. A cell shows two pixels: `▀` in the upper one's colour, on the lower one's.
///
/// A frame may be 2048 pixels a side. Where alpha is below 128, the terminal's background shows.
///
/// ```
/// use retroraster::{Bitmap, Color, HalfBlockEncoder, TerminalColors, Texture};
///
/// let red = Texture::new(&Bitmap::new(1, 1, Color::hex(0xff0000))?)?;
/// let mut text = Vec::new();
/// HalfBlockEncoder::new(TerminalColors::Xterm256).lines(&red, &mut text)?;
/// assert_eq!(text, "\x1b[38;5;196;49m▀\x1b[0m\n".as_bytes());
/// # Ok::<(), retroraster::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct HalfBlockEncoder {
    colors: TerminalColors,
    /// The upper and lower ink of each cell on the screen.
    shown: Vec<[Ink; 2]>,
    columns: usize,
}

impl HalfBlockEncoder {
    /// An encoder that has shown nothing yet.
    pub fn new(colors: TerminalColors) -> Self {
        Self { colors, ..Self::default() }
    }

    /// Forgets what is on the screen, so that the next [`changes`](Self::changes) writes every cell.
    pub fn reset(&mut self) {
        self.shown.clear();
    }

    /// Appends the UTF-8 text that turns the last frame into `frame`, at the terminal's top left.
    ///
    /// It is empty if no cell differs. If the size in cells differs, it erases the screen first.
    pub fn changes(&mut self, frame: &Texture, out: &mut Vec<u8>) -> Result<()> {
        self.encode(frame, out, true).inspect_err(|_| self.reset())
    }

    /// Appends the whole frame as lines of UTF-8 text, to print wherever the cursor is.
    pub fn lines(&self, frame: &Texture, out: &mut Vec<u8>) -> Result<()> {
        Self::new(self.colors).encode(frame, out, false)
    }

    fn encode(&mut self, frame: &Texture, out: &mut Vec<u8>, in_place: bool) -> Result<()> {
        let side = frame.width().max(frame.height());
        require(side <= limits::TERMINAL_SIDE, &("a frame for a terminal", "at most 2048 pixels a side"))?;
        let columns = frame.width() as usize;
        let cells = columns * frame.height().div_ceil(2) as usize;
        let mut pen = Pen { out, colors: self.colors, inks: [Ink::UNKNOWN; 2] };
        if (self.columns, self.shown.len()) != (columns, cells) {
            if !self.shown.is_empty() {
                pen.write("\x1b[0m\x1b[2J");
            }
            (self.columns, self.shown) = (columns, memory::filled(cells, [Ink::UNKNOWN; 2])?);
        }
        for (row, (pixels, shown)) in frame.pixels().chunks(2 * columns).zip(self.shown.chunks_mut(columns)).enumerate()
        {
            memory::reserve(pen.out, (columns + 1) * CELL_BYTES)?;
            let mut cursor = (!in_place).then_some(0);
            for (column, shown) in shown.iter_mut().enumerate() {
                let ink_at = |at| pixels.get(at).map_or(Ink::DEFAULT, |&pixel| Ink::of(pixel, self.colors));
                let cell = [ink_at(column), ink_at(columns + column)];
                if std::mem::replace(shown, cell) != cell {
                    pen.move_to(row, column, cursor.replace(column + 1));
                    pen.paint(cell);
                }
            }
            if !in_place {
                pen.lift();
                pen.write("\n");
            }
        }
        pen.lift();
        Ok(())
    }
}

/// Writes cells, and remembers the terminal's colours so as to send only those that change.
/// Its methods stay out of line to keep the wasm module small.
struct Pen<'a> {
    out: &'a mut Vec<u8>,
    colors: TerminalColors,
    /// Foreground and background.
    inks: [Ink; 2],
}

impl Pen<'_> {
    /// `from` is the cursor's column, if it is in this row already.
    fn move_to(&mut self, row: usize, column: usize, from: Option<usize>) {
        if from == Some(column) {
            return;
        }
        self.write("\x1b[");
        if let Some(from) = from {
            self.number(column - from, b'C');
        } else {
            self.number(row + 1, b';');
            self.number(column + 1, b'H');
        }
    }

    fn paint(&mut self, [upper, lower]: [Ink; 2]) {
        let (block, inks) = if upper == lower {
            (" ", [self.inks[0], lower])
        } else if upper == Ink::DEFAULT {
            // Only a background can be left to the terminal.
            ("▄", [lower, upper])
        } else {
            ("▀", [upper, lower])
        };
        if inks != self.inks {
            self.write("\x1b[");
            for (layer, ink) in inks.into_iter().enumerate() {
                if ink != self.inks[layer] {
                    self.color(38 + 10 * layer, ink);
                }
            }
            self.out.pop();
            self.write("m");
            self.inks = inks;
        }
        self.write(block);
    }

    /// `code` is 38 for the foreground and 48 for the background. Each parameter ends in a semicolon.
    #[inline(never)]
    fn color(&mut self, code: usize, ink: Ink) {
        let [first, second, third, _] = ink.0.to_le_bytes().map(usize::from);
        let parameters: &[usize] = match self.colors {
            _ if ink == Ink::DEFAULT => &[code + 1],
            TerminalColors::True => &[code, 2, first, second, third],
            TerminalColors::Xterm256 => &[code, 5, first],
        };
        for &parameter in parameters {
            self.number(parameter, b';');
        }
    }

    /// Gives the terminal its own colours back.
    fn lift(&mut self) {
        if std::mem::replace(&mut self.inks, [Ink::UNKNOWN; 2]) != [Ink::UNKNOWN; 2] {
            self.write("\x1b[0m");
        }
    }

    /// `value` has at most four digits.
    #[inline(never)]
    fn number(&mut self, mut value: usize, end: u8) {
        let mut text = [end; 5];
        for start in (0..4).rev() {
            text[start] = b'0' + (value % 10) as u8;
            value /= 10;
            if value == 0 {
                return self.out.extend_from_slice(&text[start..]);
            }
        }
    }

    #[inline(never)]
    fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}
