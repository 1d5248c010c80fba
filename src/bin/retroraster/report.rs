//! Refusals and warnings as the user reads them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use retroraster::formats::{Code, FormatError, Position};
use unicode_width::UnicodeWidthStr;

use crate::printable::printable;

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 50;

/// Why the command stops: whole lines, safe to print.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Refusal {
    pub fn new(reason: impl Display) -> Self {
        Self(printable(&reason.to_string()) + "\n")
    }

    pub fn about(path: &Path, reason: impl Display) -> Self {
        Self::new(format_args!("{}: {reason}", path.display()))
    }

    /// The first line is the one that cub3D testers look for.
    pub fn show(&self) {
        let _ = write!(io::stderr(), "Error\n{}", self.0);
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl From<retroraster::Error> for Refusal {
    fn from(error: retroraster::Error) -> Self {
        Self::new(error)
    }
}

impl From<clap::Error> for Refusal {
    fn from(mistake: clap::Error) -> Self {
        // Clap calls a second file a subcommand.
        if mistake.kind() == ErrorKind::ArgumentConflict && mistake.get(ContextKind::InvalidSubcommand).is_some() {
            return Self::new("give one FILE, or start with `render` or `check`; `retroraster --help` has examples");
        }
        let text = mistake.render().to_string();
        Self(text.trim_start_matches("error: ").lines().map(|line| printable(line) + "\n").collect())
    }
}

/// Writes to standard output. A reader that has had enough is no fault.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn warn(warnings: &str) {
    let _ = io::stderr().write_all(warnings.as_bytes());
}

/// A file that faults point into.
pub struct Source<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
}

impl Source<'_> {
    pub fn refuse(&self, error: &FormatError) -> Refusal {
        Refusal(self.describe("error", std::slice::from_ref(error)))
    }

    /// Each fault as `path:line:column: severity: message`, with its line and a caret.
    pub fn describe(&self, severity: &str, faults: &[FormatError]) -> String {
        let last_line = faults.iter().filter_map(|fault| Some(fault.position?.line as usize)).max().unwrap_or(0);
        let text = String::from_utf8_lossy(if last_line > 0 { self.bytes } else { &[] });
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().take(last_line).collect();
        let describe = |fault: &FormatError| {
            let place = fault.position.map_or(String::new(), |Position { line, column }| format!(":{line}:{column}"));
            let heading = printable(&format!("{}{place}: {severity}: {}", self.path.display(), reason_of(fault)));
            let quote = |at: Position| Some(quote(lines.get((at.line as usize).checked_sub(1)?)?, at));
            format!("{heading}\n{}", fault.position.and_then(quote).unwrap_or_default())
        };
        faults.iter().map(describe).collect()
    }
}

/// A leak also names its place in the grid, which beside the place in the file would only confuse.
fn reason_of(fault: &FormatError) -> String {
    match fault.message.split_once("row ").filter(|_| fault.code == Code::OpenGrid) {
        Some((before, after)) => format!("{before}this cell{}", after.find(';').map_or("", |at| &after[at..])),
        None => fault.message.clone(),
    }
}

fn quote(line: &str, Position { line: number, column }: Position) -> String {
    let caret = (column as usize).saturating_sub(1);
    let skipped = caret.saturating_sub(CONTEXT);
    let mut characters = line.chars().skip(skipped);
    let mut take = |count| printable(&characters.by_ref().take(count).collect::<String>().replace('\t', "    "));
    let before = String::from(if skipped > 0 { "…" } else { "" }) + &take(caret - skipped);
    let after = take(CONTEXT);
    let rest = if characters.next().is_some() { "…" } else { "" };
    let margin = number.to_string().len().max(4);
    format!("{number:margin$} | {before}{after}{rest}\n{:margin$} | {}^\n", "", " ".repeat(before.width()))
}
