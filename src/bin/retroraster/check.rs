//! `retroraster check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use retroraster::formats::{self, Code, CubOptions, Strictness};

use crate::args::Look;
use crate::printable::printable;
use crate::report::{self, Refusal, Source};
use crate::{document, files};

/// Only refusals go to standard error, so that it always starts with `Error`.
pub fn check_all(paths: &[PathBuf], strictness: Strictness) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in paths {
        if let Err(refusal) = check(path, strictness) {
            refusal.show();
            status = ExitCode::FAILURE;
        }
    }
    status
}

fn check(path: &Path, strictness: Strictness) -> Result<(), Refusal> {
    let is_strict = strictness == Strictness::Strict;
    if is_strict && path.extension().is_none_or(|ending| ending != "cub") {
        return Err(Refusal::about(path, "a scene needs a name that ends in .cub"));
    }
    let bytes = files::read(path).map_err(|error| Refusal::about(path, error))?;
    let source = Source { path, bytes: &bytes };
    let faults = if is_strict || path.extension().is_some_and(|ending| ending == "cub") {
        let options = CubOptions { strictness, ..CubOptions::default() };
        let scene = formats::load_cub(&bytes, |name: &str| files::read_named(path, name), options);
        scene.map_err(|error| source.refuse(&error))?.warnings
    } else {
        document::decode(&source, &Look::default())?.1
    };

    // The player makes do with a placeholder, but a check is for finding such things.
    let (mut errors, warnings): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|fault| matches!(fault.code, Code::MissingFile | Code::BadTexture));
    report::print(source.describe("warning", &warnings).as_bytes())?;
    if !errors.is_empty() {
        errors.iter_mut().for_each(|error| error.message = error.message.replace("; a placeholder stands in", ""));
        return Err(Refusal(source.describe("error", &errors)));
    }
    let verdict = if warnings.is_empty() { "ok" } else { "ok, with warnings (--strict holds a scene to the subject)" };
    Ok(report::print(format!("{}: {verdict}\n", printable(&path.to_string_lossy())).as_bytes())?)
}
