//! The file that is being played, opened again whenever it or a file that it names is saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::args::{Look, Pose};
use crate::document::Document;
use crate::printable::printable;
use crate::report::Refusal;
use crate::scene::{self, Scene};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// Each file's time and length, if it is there. Editors often save by renaming, which a watch on the file would miss.
type Stamps = Vec<Option<(SystemTime, u64)>>;

fn stamps_of(files: &[PathBuf]) -> Stamps {
    let stamp = |file: &PathBuf| file.metadata().ok().filter(|data| data.is_file());
    files.iter().map(|file| stamp(file).and_then(|data| Some((data.modified().ok()?, data.len())))).collect()
}

pub struct Live<'a> {
    pub scene: Box<dyn Scene>,
    /// Those of the version on show, as whole lines that are safe to print.
    pub warnings: String,
    /// Why the newest version is not on show.
    pub refusal: Option<Refusal>,
    path: &'a Path,
    look: &'a Look,
    files: Vec<PathBuf>,
    /// As they were when the file was last read, and at the last look.
    read: Stamps,
    seen: Stamps,
    next_look: Instant,
}

impl<'a> Live<'a> {
    pub fn open(path: &'a Path, look: &'a Look) -> Result<Self, Refusal> {
        let Document { content, pixel_aspect, inputs, warnings } = Document::open(path, look)?;
        let (scene, read) = (scene::of(content, pixel_aspect)?, stamps_of(&inputs));
        let (seen, next_look) = (read.clone(), Instant::now() + BETWEEN_LOOKS);
        Ok(Self { scene, warnings, refusal: None, path, look, files: inputs, read, seen, next_look })
    }

    /// Tells whether the scene is a new one. It waits for a file that is still changing.
    pub fn refresh(&mut self, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + BETWEEN_LOOKS;
        let before = std::mem::replace(&mut self.seen, stamps_of(&self.files));
        if self.seen == self.read || self.seen != before {
            return false;
        }
        self.read = before;
        match Self::open(self.path, self.look) {
            Ok(mut next) => {
                // Where a wall now stands in the player's place, the new start will do.
                if next.scene.take_pose(self.scene.pose()).is_err() {
                    let _ = next.scene.take_pose(Pose { fov: self.look.pose.fov, ..Default::default() });
                }
                *self = next;
            }
            Err(refusal) => self.refusal = Some(refusal),
        }
        self.refusal.is_none()
    }

    /// The file's name, or else why it did not open, without its folders.
    pub fn title(&self) -> String {
        let name = printable(&self.path.file_name().unwrap_or_default().to_string_lossy());
        let Some(Refusal(lines)) = &self.refusal else { return name };
        lines.lines().next().unwrap_or_default().replacen(&printable(&self.path.display().to_string()), &name, 1)
    }
}
