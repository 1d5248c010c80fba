//! Plays a scene in the terminal.

mod input;
mod keys;
mod live;
mod screen;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use retroraster::limits::TERMINAL_SIDE;

use crate::args::Look;
use crate::report::{self, Refusal};
use input::{Events, Signals};
use keys::Keys;
use live::Live;
use screen::Screen;
use terminal::Borrowed;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const LONGEST_STEP: f64 = 0.1;

/// The pixels above the terminal's last line. One that does not say its size is taken to be 80×24.
pub fn room() -> (u32, u32) {
    let (columns, lines) = crossterm::terminal::size().ok().filter(|size| size.0.min(size.1) > 0).unwrap_or((80, 24));
    (u32::from(columns).min(TERMINAL_SIDE), (2 * u32::from(lines - 1)).clamp(2, TERMINAL_SIDE))
}

/// Runs until the user quits or the terminal goes.
pub fn play(file: &Path, look: &Look) -> Result<(), Refusal> {
    let mut live = Live::open(file, look)?;
    live.scene.take_pose(look.pose)?;
    if !io::stdout().is_terminal() {
        return Err(Refusal::new("playing needs a terminal: to print a frame, use `retroraster render FILE -o -`"));
    }
    let signals = Signals::watch()?;
    let terminal = Borrowed::take()?;
    run(&mut live, look, &terminal, &signals)
        .or_else(|refusal| if terminal.is_gone() { Ok(()) } else { Err(refusal) })?;
    drop(terminal);
    // Only now, or the picture would cover them at once.
    report::warn(&live.refusal.map_or(live.warnings, |refusal| refusal.0));
    Ok(())
}

fn run(live: &mut Live, look: &Look, terminal: &Borrowed, signals: &Signals) -> Result<(), Refusal> {
    let events = Events::watch()?;
    let mut screen = Screen::new(look.colors())?;
    screen.fit(&mut *live.scene)?;
    let (mut keys, mut rate) = (Keys::default(), FrameRate::new());
    let (mut last, mut due) = (Instant::now(), Instant::now());
    loop {
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        for event in events.take() {
            match event? {
                Event::Key(key) => keys.take(&key),
                Event::FocusLost => keys.release_all(),
                Event::Resize(..) => screen.fit(&mut *live.scene)?,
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
        if live.refresh(now) {
            screen.fit(&mut *live.scene)?;
        }
        let controls = keys.spend(seconds);
        screen.shows_map ^= controls.map;
        live.scene.advance(&controls, seconds)?;
        let state = format!("Q quit  {}  {} fps  ", live.scene.status(), rate.count(now));
        // A reason needs all of the line.
        let status = if live.refusal.is_some() { live.title() } else { state + &live.title() };
        terminal.write(screen.draw(&mut *live.scene, status)?)?;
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
