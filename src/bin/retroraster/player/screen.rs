//! What the player writes to the terminal.

use std::io::Write;

use retroraster::{Color, DrawOptions, HalfBlockEncoder, Stage, TerminalColors, Texture};

use super::room;
use crate::printable::clipped;
use crate::report::Refusal;
use crate::scene::Scene;

/// The minimap's side is this share of the picture's shorter one.
const MAP_SHARE: f64 = 0.4;

/// The picture with its minimap, and the line of status under it.
pub struct Screen {
    pub shows_map: bool,
    map: Texture,
    stage: Stage,
    encoder: HalfBlockEncoder,
    status: String,
    text: Vec<u8>,
}

impl Screen {
    pub fn new(colors: TerminalColors) -> Result<Self, Refusal> {
        let mut stage = Stage::new(1, 1)?;
        stage.background = Color::BLACK;
        Ok(Self {
            shows_map: true,
            map: Texture::blank(1, 1)?,
            stage,
            encoder: HalfBlockEncoder::new(colors),
            status: String::new(),
            text: Vec::new(),
        })
    }

    pub fn fit(&mut self, scene: &mut dyn Scene) -> Result<(), Refusal> {
        let room = room();
        self.stage.resize(room.0, room.1)?;
        scene.resize(scene.size_within(room))?;
        let side = (f64::from(room.0.min(room.1)) * MAP_SHARE).ceil() as u32;
        self.map = Texture::blank(side, side)?;
        // A terminal reflows or drops cells when it is resized.
        self.encoder.reset();
        self.status.clear();
        Ok(())
    }

    /// The text that brings the terminal up to date.
    pub fn draw(&mut self, scene: &mut dyn Scene, status: String) -> Result<&[u8], Refusal> {
        let (columns, rows) = (self.stage.frame().width(), self.stage.frame().height());
        let frame = scene.render()?;
        let (x, y) = ((columns - frame.width()) / 2, (rows - frame.height()) / 2);
        self.stage.draw(frame, x as i32, y as i32, DrawOptions::default())?;
        if self.shows_map && scene.draw_map(&self.map)? {
            self.stage.draw(&self.map, (columns - self.map.width()) as i32, 0, DrawOptions::default())?;
        }
        self.stage.render()?;
        self.text.clear();
        self.encoder.changes(self.stage.frame(), &mut self.text)?;
        if status != self.status {
            write!(self.text, "\x1b[{};1H\x1b[2K{}", rows / 2 + 1, clipped(&status, columns as usize))?;
            self.status = status;
        }
        Ok(&self.text)
    }
}
