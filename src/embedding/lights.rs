//! Lights whose fields JavaScript changes in place.

use std::cell::RefCell;
use std::rc::Rc;

use super::Form;
use crate::data::memory;
use crate::view::Lights;
use crate::{Light, Result, View};

/// A record for each of a world's lights, which JavaScript writes before a frame.
pub struct SharedLights {
    world: Rc<RefCell<Lights>>,
    records: Vec<f64>,
    /// Scratch for what the records hold.
    read: Vec<Light>,
}

impl SharedLights {
    /// For the world of `view`.
    pub fn new(view: &View) -> Self {
        Self { world: view.lights.clone(), records: Vec::new(), read: Vec::new() }
    }

    /// Checks the record of one more light, and makes room for `count` in all. Gives the records' address.
    pub fn admit(&mut self, record: &[f64], count: usize) -> Result<usize> {
        let mut world = self.world.borrow_mut();
        world.check(&Light::read(record)?).and_then(|()| world.reserve(count))?;
        self.read.clear();
        memory::reserve(&mut self.read, count)?;
        let more = (count * Light::LENGTH).saturating_sub(self.records.len());
        memory::reserve(&mut self.records, more)?;
        self.records.resize(self.records.len() + more, 0.0);
        Ok(self.records.as_ptr().expose_provenance())
    }

    /// Makes the first `count` records the world's lights.
    pub fn apply(&mut self, count: usize) -> Result<()> {
        self.read.clear();
        for record in self.records.as_chunks::<{ Light::LENGTH }>().0.iter().take(count) {
            self.read.push(Light::read(record)?);
        }
        self.world.borrow_mut().set_list(&self.read)
    }
}

impl std::fmt::Debug for SharedLights {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.world.borrow().list()).finish()
    }
}
