//! A game in a maze: bodies, decals, the automap and saved states.

use retroraster::{Cell, Point, embedding};
use wasm_bindgen::prelude::*;

use super::raycaster::RawRaycaster;
use super::texture::RawTexture;
use super::{JsResult, mailbox, parcel};

#[wasm_bindgen]
impl RawRaycaster {
    /// Takes a body, and gives its footing.
    pub fn move_body(&self, x: f64, y: f64, dx: f64, dy: f64) -> JsResult {
        mailbox::give(Some(self.0.borrow().move_body(Point { x, y }, dx, dy, &mailbox::take()?)?));
        Ok(())
    }

    /// Takes a decal, and returns its number.
    pub fn add_decal(&self, image: &RawTexture, keep: bool) -> JsResult<f64> {
        let decal = mailbox::with(|record| embedding::decal(record, keep))?;
        Ok(embedding::number_of(self.0.borrow_mut().add_decal(&image.0, &decal)?))
    }

    pub fn has_decal(&self, number: f64) -> bool {
        self.0.borrow().has_decal(embedding::decal_id(number))
    }

    pub fn remove_decal(&self, number: f64) {
        self.0.borrow_mut().remove_decal(embedding::decal_id(number));
    }

    pub fn clear_decals(&self) {
        self.0.borrow_mut().clear_decals();
    }

    pub fn decal_count(&self) -> usize {
        self.0.borrow().decal_count()
    }

    pub fn set_decal_limit(&self, limit: u32) -> JsResult {
        Ok(self.0.borrow_mut().set_decal_limit(limit)?)
    }

    pub fn explore(&self, distance: Option<f64>) -> JsResult {
        Ok(self.0.borrow_mut().explore(distance)?)
    }

    pub fn seen_at(&self, x: f64, y: f64) -> bool {
        self.0.borrow().seen_at(Cell::at(x, y))
    }

    pub fn set_seen(&self, x: f64, y: f64, is_seen: bool) -> JsResult {
        Ok(self.0.borrow_mut().set_seen(Cell::at(x, y), is_seen)?)
    }

    /// Takes the options, and the marks in a parcel.
    pub fn draw_automap(&self, target: &RawTexture) -> JsResult {
        let marks = parcel::take();
        Ok(self.0.borrow().draw_automap(&target.0, &mailbox::take()?, embedding::marks(&marks))?)
    }

    /// Leaves a parcel, and gives its address.
    pub fn save_state(&self) -> JsResult<usize> {
        Ok(parcel::leave(embedding::numbers_of(&self.0.borrow().save_state()?)?))
    }

    /// Takes the runs in a parcel.
    pub fn restore_state(&self, level: u32, check: u32) -> JsResult {
        let state = embedding::level_state(level, check, &parcel::take())?;
        Ok(self.0.borrow_mut().restore_state(&state)?)
    }
}
