//! `retroraster check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use retroraster::formats::{self, Code, CubOptions, FormatError, Strictness, Warning};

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
        scene_faults(&source, strictness).map_err(|errors| Refusal(source.describe("error", &errors)))?
    } else {
        document::decode(&source, &Look::default(), &mut Vec::new())?.1
    };

    // The player makes do with a placeholder, but a check is for finding such things.
    let (errors, warnings): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|fault| matches!(fault.code, Code::MissingFile | Code::BadTexture));
    report::print(source.describe("warning", &warnings).as_bytes())?;
    if !errors.is_empty() {
        return Err(Refusal(source.describe("error", &errors.into_iter().map(as_error).collect::<Vec<_>>())));
    }
    let verdict = if warnings.is_empty() { "ok" } else { "ok, with warnings" };
    Ok(report::print(format!("{}: {verdict}\n", printable(&path.to_string_lossy())).as_bytes())?)
}

/// A scene's warnings, or else its errors.
fn scene_faults(source: &Source, strictness: Strictness) -> Result<Vec<Warning>, Vec<FormatError>> {
    let load = |strictness| {
        let mut options = CubOptions::default();
        options.strictness = strictness;
        let read_named = |name: &str| files::read_named(source.path, name);
        formats::load_cub(source.bytes, read_named, options).map(|scene| scene.warnings)
    };
    load(strictness).map_err(|first| {
        // A strict reading stops at its first fault. A lenient one goes on, and finds the others.
        let mut errors = match load(Strictness::Lenient) {
            Ok(warnings) => {
                warnings.into_iter().filter(|warning| warning.code != Code::Skipped).map(as_error).collect()
            }
            Err(error) => vec![error],
        };
        errors.retain(|error| error.position != first.position);
        errors.insert(errors.partition_point(|error| error.position < first.position), first);
        errors
    })
}

/// A warning without its last clause, which says how the fault was got round.
fn as_error(mut warning: Warning) -> FormatError {
    warning.message.truncate(warning.message.rfind("; ").unwrap_or(usize::MAX));
    warning
}
