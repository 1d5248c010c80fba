//! Writing a file, without harm to those that were read or to the one that it replaces.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::printable::printable;

/// Refuses an output that is one of `inputs` by any name or link. The first input is the file that names the others.
pub fn check_apart(output: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    // Only plain files are opened to compare them, because opening a pipe may wait for ever.
    let is_output = |input: &PathBuf| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    match inputs.iter().position(|input| output.is_file() && is_output(input)) {
        None => Ok(()),
        Some(0) => Err(io::Error::other("the output would overwrite the input")),
        Some(index) => {
            let name = printable(&inputs[index].to_string_lossy());
            Err(io::Error::other(format!("the output would overwrite {name}, which the input needs")))
        }
    }
}

/// Writes beside `output` and then renames, so that a failure leaves the old file as it was.
pub fn replace(output: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe, a device or a link to nothing has no contents to lose, and must stay what it is.
    if output.symlink_metadata().is_ok() && !output.is_file() {
        return fs::write(output, bytes);
    }
    // Opening it keeps a read-only file safe, which renaming alone would not.
    let old = output.is_file().then(|| File::options().write(true).open(output)?.metadata()).transpose()?;
    let target = if old.is_some() { output.canonicalize()? } else { std::path::absolute(output)? };
    let folder = target.parent().unwrap_or(&target);
    let mut new = tempfile::Builder::new().prefix(".retroraster-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}
