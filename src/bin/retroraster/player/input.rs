//! What reaches the player from outside: the terminal's events, and signals.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crossterm::event::{self, Event};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The most events that one frame takes, so that endless input cannot hold it up.
const QUEUE: usize = 1024;

/// Whether the player has been told to stop.
pub struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn watch() -> io::Result<Self> {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second one ends a player that is stuck writing to a terminal that nobody reads.
            flag::register_conditional_default(signal, Arc::clone(&has_come))?;
            flag::register(signal, Arc::clone(&has_come))?;
        }
        Ok(Self(has_come))
    }

    pub fn ask_to_quit(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct Events(mpsc::Receiver<io::Result<Event>>);

impl Events {
    /// Reads on a thread of its own, because crossterm never returns from a closed terminal or half a key's code.
    pub fn watch() -> io::Result<Self> {
        let ((sender, receiver), (started, has_started)) = (mpsc::sync_channel(QUEUE), mpsc::channel());
        std::thread::Builder::new().spawn(move || {
            // Only a first call makes crossterm listen for resizing, and that must come before the first frame.
            let _ = started.send(event::poll(Duration::ZERO));
            while sender.send(event::read()).is_ok() {}
        })?;
        has_started.recv_timeout(Duration::from_secs(1)).unwrap_or(Ok(false))?;
        Ok(Self(receiver))
    }

    /// Those that have come since the last call.
    pub fn take(&self) -> impl Iterator<Item = io::Result<Event>> {
        self.0.try_iter().take(QUEUE)
    }
}
