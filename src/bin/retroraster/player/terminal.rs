//! Borrowing the terminal, and giving it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

static IS_BORROWED: AtomicBool = AtomicBool::new(false);

/// While it lives, the terminal is raw and shows the alternate screen.
pub struct Borrowed {
    /// Otherwise keys come from the terminal that controls the process.
    reads_stdin: bool,
}

impl Borrowed {
    pub fn take() -> io::Result<Self> {
        // Dropping comes too late in a panic: its message would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_BORROWED.store(true, Ordering::SeqCst);
        let borrowed = Self { reads_stdin: io::stdin().is_terminal() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableFocusChange)?;
        #[cfg(unix)]
        {
            // A terminal with the kitty protocol then reports when a key is let go. Others ignore this.
            use crossterm::event::{KeyboardEnhancementFlags as Flags, PushKeyboardEnhancementFlags as Push};
            execute!(io::stdout(), Push(Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES))?;
        }
        Ok(borrowed)
    }

    /// Whether its window has closed or its line has dropped. No signal tells of that if SIGHUP is ignored.
    pub fn is_gone(&self) -> bool {
        !io::stdout().is_terminal() || (self.reads_stdin && !io::stdin().is_terminal())
    }

    /// Sends `bytes` in one write.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        out.flush()
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        give_back();
    }
}

/// Tries every step, since the terminal may be gone.
fn give_back() {
    if !IS_BORROWED.swap(false, Ordering::SeqCst) {
        return;
    }
    #[cfg(unix)]
    let _ = execute!(io::stdout(), crossterm::event::PopKeyboardEnhancementFlags);
    let _ = execute!(io::stdout(), ResetColor, DisableFocusChange, EnableLineWrap, cursor::Show, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    #[test]
    #[ignore = "the next test runs it in a pseudo-terminal"]
    #[should_panic]
    fn panics_with_the_terminal_borrowed() {
        let _borrowed = super::Borrowed::take();
        panic!("on purpose");
    }

    #[test]
    fn a_panic_gives_the_terminal_back_and_its_message_stays() {
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let command = pty_process::blocking::Command::new(std::env::current_exe().unwrap());
        let mut child = command.args(["--ignored", "--nocapture", "panics_with"]).spawn(pts).unwrap();
        let mut output = Vec::new();
        // Linux ends a pseudo-terminal's output with an error.
        let _ = pty.read_to_end(&mut output);
        assert!(child.wait().unwrap().success());
        let output = String::from_utf8_lossy(&output);
        let (during, after) = output.split_once("\x1b[?1049l").unwrap();
        assert!(during.contains("\x1b[?1049h") && during.contains("\x1b[?25h"), "{during:?}");
        // A raw terminal would not add the carriage return.
        assert!(after.contains("on purpose\r\n"), "{after:?}");
    }
}
