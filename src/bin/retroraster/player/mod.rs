//! Plays a scene in the terminal.

mod input;
mod keys;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use retroraster::limits::TERMINAL_SIDE;
use retroraster::{Color, DrawOptions, HalfBlockEncoder, Stage, TerminalColors};

use crate::printable::{clipped, printable};
use crate::report::Refusal;
use crate::scene::Scene;
use input::{Events, Signals};
use keys::Keys;
use terminal::Borrowed;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const LONGEST_STEP: f64 = 0.1;

/// The pixels above the terminal's last line. One that does not say its size is taken to be 80×24.
pub fn room() -> (u32, u32) {
    let (columns, lines) = crossterm::terminal::size().ok().filter(|size| size.0.min(size.1) > 0).unwrap_or((80, 24));
    (u32::from(columns).min(TERMINAL_SIDE), (2 * u32::from(lines - 1)).clamp(2, TERMINAL_SIDE))
}

/// Runs until the user quits or the terminal goes. `title` ends the line of status.
pub fn play(scene: &mut dyn Scene, title: &str, colors: TerminalColors) -> Result<(), Refusal> {
    if !io::stdout().is_terminal() {
        return Err(Refusal::new("playing needs a terminal: to print a frame, use `retroraster render FILE -o -`"));
    }
    let signals = Signals::watch()?;
    let terminal = Borrowed::take()?;
    run(scene, title, colors, &terminal, &signals)
        .or_else(|refusal| if terminal.is_gone() { Ok(()) } else { Err(refusal) })
}

fn run(
    scene: &mut dyn Scene,
    title: &str,
    colors: TerminalColors,
    terminal: &Borrowed,
    signals: &Signals,
) -> Result<(), Refusal> {
    let events = Events::watch()?;
    let mut screen = Screen::new(colors)?;
    screen.fit(scene)?;
    let (mut keys, mut rate, title) = (Keys::default(), FrameRate::new(), printable(title));
    let (mut last, mut due) = (Instant::now(), Instant::now());
    loop {
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        for event in events.take() {
            match event? {
                Event::Key(key) => keys.take(&key),
                Event::FocusLost => keys.release_all(),
                Event::Resize(..) => screen.fit(scene)?,
                _ => {}
            }
        }
        if keys.ask_to_quit() || signals.ask_to_quit() || terminal.is_gone() {
            return Ok(());
        }
        let now = Instant::now();
        let seconds = (now - last).as_secs_f64().min(LONGEST_STEP);
        // After a late frame, go on from now instead of hurrying to catch up.
        (last, due) = (now, (due + FRAME).max(now));
        scene.advance(&keys.spend(seconds), seconds)?;
        let status = format!("Q quit  {}  {} fps  {title}", scene.status(), rate.count(now));
        terminal.write(screen.draw(scene, status)?)?;
    }
}

/// The picture, and the line of status under it.
struct Screen {
    stage: Stage,
    encoder: HalfBlockEncoder,
    status: String,
    text: Vec<u8>,
}

impl Screen {
    fn new(colors: TerminalColors) -> Result<Self, Refusal> {
        let mut stage = Stage::new(1, 1)?;
        stage.background = Color::BLACK;
        Ok(Self { stage, encoder: HalfBlockEncoder::new(colors), status: String::new(), text: Vec::new() })
    }

    fn fit(&mut self, scene: &mut dyn Scene) -> Result<(), Refusal> {
        let room = room();
        self.stage.resize(room.0, room.1)?;
        scene.resize(scene.size_within(room))?;
        // A terminal reflows or drops cells when it is resized.
        self.encoder.reset();
        self.status.clear();
        Ok(())
    }

    /// The text that brings the terminal up to date.
    fn draw(&mut self, scene: &mut dyn Scene, status: String) -> Result<&[u8], Refusal> {
        let (columns, rows) = (self.stage.frame().width(), self.stage.frame().height());
        let frame = scene.render()?;
        let (x, y) = ((columns - frame.width()) / 2, (rows - frame.height()) / 2);
        self.stage.draw(frame, x as i32, y as i32, DrawOptions::default())?;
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

/// Frames a second, counted over a second at a time.
struct FrameRate {
    since: Instant,
    frames: u32,
    shown: String,
}

impl FrameRate {
    fn new() -> Self {
        Self { since: Instant::now(), frames: 0, shown: "--".into() }
    }

    fn count(&mut self, now: Instant) -> &str {
        let seconds = (now - self.since).as_secs_f64();
        if seconds >= 1.0 {
            *self = Self { since: now, frames: 0, shown: format!("{:.0}", f64::from(self.frames) / seconds) };
        }
        self.frames += 1;
        &self.shown
    }
}
