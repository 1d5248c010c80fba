//! The half-block encoder, against worked text and a terminal emulator.

use retroraster::{Bitmap, Color, HalfBlockEncoder, TerminalColors, Texture};

const COLORS: [Color; 4] = [Color::hex(0xff0000), Color::hex(0x0a6400), Color::BLACK, Color::rgba(9, 9, 9, 127)];

/// A digit picks from `COLORS`.
fn frame(rows: &[&str]) -> Texture {
    let paint = |x: u32, y: u32| COLORS[usize::from(rows[y as usize].as_bytes()[x as usize] - b'0')];
    Texture::new(&Bitmap::from_fn(rows[0].len() as u32, rows.len() as u32, paint).unwrap()).unwrap()
}

fn changes(encoder: &mut HalfBlockEncoder, frame: &Texture) -> String {
    let mut text = Vec::new();
    encoder.changes(frame, &mut text).unwrap();
    String::from_utf8(text).unwrap().replace('\x1b', "^")
}

#[test]
fn writes_only_the_cells_and_colours_that_change() {
    let encoder = &mut HalfBlockEncoder::new(TerminalColors::True);
    let first = "^[1;1H^[38;2;255;0;0;48;2;10;100;0m▀▀ ^[48;2;0;0;0m▀^[0m";
    assert_eq!(changes(encoder, &frame(&["0010", "1112"])), first);
    assert_eq!(changes(encoder, &frame(&["0010", "1112"])), "");
    assert_eq!(changes(encoder, &frame(&["0212", "1212"])), "^[1;2H^[48;2;0;0;0m ^[1C ^[0m");
    encoder.reset();
    assert_eq!(changes(encoder, &frame(&["0010", "1112"])), first);
    assert_eq!(changes(encoder, &frame(&["3"])), "^[0m^[2J^[1;1H^[49m ^[0m");
}

#[test]
fn with_256_colours_a_change_too_small_to_show_is_not_written() {
    let encoder = &mut HalfBlockEncoder::new(TerminalColors::Xterm256);
    let plain = |rgb| Texture::new(&Bitmap::new(1, 2, Color::hex(rgb)).unwrap()).unwrap();
    assert_eq!(changes(encoder, &plain(0x5f87af)), "^[1;1H^[48;5;67m ^[0m");
    assert_eq!(changes(encoder, &plain(0x6088b0)), "");
}

#[test]
fn a_terminal_shows_each_frame_of_a_random_film() {
    let mut random = fastrand::Rng::with_seed(11);
    let [lines, columns] = [4, 12].map(|side| side.try_into().unwrap());
    let (mut terminal, mut encoder) = (vt100::Parser::new(lines, columns, 0), HalfBlockEncoder::default());
    let mut picture = Bitmap::new(12, 8, Color::BLACK).unwrap();
    for round in 0..300 {
        if round % 20 == 19 {
            picture = Bitmap::new(random.u32(9..=12), random.u32(5..=8), COLORS[0]).unwrap();
        }
        for _ in 0..random.u8(..30) {
            let at = random.usize(..picture.pixels().len());
            picture.pixels_mut()[at] = random.choice(COLORS).unwrap().pixel();
        }
        let (frame, mut text) = (Texture::new(&picture).unwrap(), Vec::new());
        encoder.changes(&frame, &mut text).unwrap();
        terminal.process(&text);
        for (x, y) in (0..12).flat_map(|x| (0..8).map(move |y| (x, y))) {
            let cell = terminal.screen().cell(y / 2, x).unwrap();
            let shown =
                if cell.contents() == ["▀", "▄"][usize::from(y % 2)] { cell.fgcolor() } else { cell.bgcolor() };
            let expected = match frame.get(x.into(), y.into()).map(Color::channels) {
                Some([red, green, blue, 255]) => vt100::Color::Rgb(red, green, blue),
                _ => vt100::Color::Default,
            };
            assert_eq!(shown, expected, "({x}, {y}) of frame {round}");
        }
    }
}
