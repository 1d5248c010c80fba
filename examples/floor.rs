//! Draws a Mode 7 frame with no browser, and prints it in the terminal: `cargo run --example floor`.

use std::error::Error;
use std::io::{Write, stdout};

use retroraster::{Bitmap, Color, Fog, HalfBlockEncoder, Mode7, Outside, Sky, TerminalColors, Texture};

const HAZE: Color = Color::hex(0xffd9a8);

fn main() -> Result<(), Box<dyn Error>> {
    let squares = Bitmap::from_fn(2, 2, |x, y| Color::hex(if x == y { 0xe8434f } else { 0xfff4ea }))?;
    let mut floor = Mode7::new(80, 44, &Texture::new(&squares)?)?;
    floor.set_outside(Outside::Wrap)?;
    floor.set_fog(Some(Fog::new(HAZE, 2.0, 14.0)?));
    floor.set_sky(Sky::new(vec![Color::hex(0x3f57b8), HAZE], Vec::new())?);
    floor.camera.height = 1.5;
    floor.camera.angle = 0.3;
    floor.render()?;

    // `floor.frame().pixels()` is the frame itself, for a window or a file.
    let mut text = Vec::new();
    HalfBlockEncoder::new(TerminalColors::True).lines(floor.frame(), &mut text)?;
    Ok(stdout().write_all(&text)?)
}
