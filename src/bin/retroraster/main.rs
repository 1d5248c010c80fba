//! The `retroraster` command.

mod args;
mod check;
mod document;
mod export;
mod files;
mod output;
mod player;
mod printable;
mod report;
mod scene;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use retroraster::formats::Strictness;

use args::{Arguments, Command};
use report::Refusal;

fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => run(arguments).unwrap_or_else(|refusal| {
            refusal.show();
            ExitCode::FAILURE
        }),
        Err(mistake) if mistake.use_stderr() => {
            Refusal::from(mistake).show();
            ExitCode::from(2)
        }
        Err(help_or_version) => {
            let _ = help_or_version.print();
            ExitCode::SUCCESS
        }
    }
}

fn run(Arguments { command, file, save, look }: Arguments) -> Result<ExitCode, Refusal> {
    match (command, file) {
        (Some(Command::Check { strict, files }), _) => {
            return Ok(check::check_all(&files, if strict { Strictness::Strict } else { Strictness::Lenient }));
        }
        (Some(Command::Render { file, output, size, look }), _) => export::export(&file, &output, size, &look)?,
        (None, Some(file)) if save => {
            export::export(&file, Path::new("screenshot.bmp"), None, &look)?;
            report::print(b"Wrote screenshot.bmp\n")?;
        }
        (None, Some(file)) => player::play(&file, &look)?,
        (None, None) => report::print(Arguments::command().render_help().to_string().as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}
