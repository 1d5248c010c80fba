//! Reading the user's files, and finding those that they name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use retroraster::limits::FILE_BYTES;

/// A file's bytes. It stops at the limit, so that an endless file is refused too.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > FILE_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the file is larger than 64 MiB"));
    }
    Ok(bytes)
}

/// The bytes of the file that `map` calls `name`.
pub fn read_named(map: &Path, name: &str) -> io::Result<Vec<u8>> {
    read(&find_named(map, name)?)
}

/// The file that `map` calls `name`: from the map's folder, each parent, and last the current folder.
///
/// Only plain files count, because opening a pipe or a device may wait for ever.
pub fn find_named(map: &Path, name: &str) -> io::Result<PathBuf> {
    let map = std::path::absolute(map)?;
    let folder = map.parent().unwrap_or(&map).canonicalize()?;
    let places = || folder.ancestors().chain([Path::new(".")]).map(|folder| folder.join(name));
    match places().find(|path| path.is_file()) {
        Some(path) => Ok(path),
        None if places().any(|path| path.exists()) => Err(io::Error::other("it is a folder or a device, not a file")),
        None => Err(io::Error::new(io::ErrorKind::NotFound, "no such file in the map's folder or any above it")),
    }
}
