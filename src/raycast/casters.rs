//! What stops light in a level: walls, and the shut parts of doors.

use super::grid::Grid;
use super::legend::Form;
use crate::view::{Bounds, Casters, Cell};

impl Casters for Grid {
    fn caster(&self, cell: Cell) -> Option<Bounds> {
        matches!(self.kind(cell).form, Form::Wall | Form::Door).then(|| self.obstacle(cell)).flatten()
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
