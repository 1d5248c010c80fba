//! What the two 3D renderers share.

use std::cell::RefCell;
use std::rc::Rc;

use retroraster::embedding::{self, SharedSprites, Viewer, Viewpoint};
use retroraster::{Color, Fog, Point};
use wasm_bindgen::prelude::*;

use super::texture::{RawTexture, RawTextures};
use super::{JsResult, mailbox};

/// The part of a `RawMode7` or a `RawRaycaster` that the other has too.
#[wasm_bindgen]
pub struct RawView(pub(super) Rc<RefCell<dyn Viewer>>);

#[wasm_bindgen]
impl RawView {
    pub fn frame(&self) -> RawTexture {
        RawTexture(self.0.borrow().frame().clone())
    }

    pub fn resize(&self, width: u32, height: u32) -> JsResult {
        Ok(self.0.borrow_mut().resize(width, height)?)
    }

    /// Takes a camera from the mailbox, and the sprites from their records.
    pub fn render(&self) -> JsResult {
        self.take_camera()?;
        SharedSprites::read_records(self.0.borrow().sprites())?;
        Ok(self.0.borrow_mut().render()?)
    }

    pub fn give_camera(&self) {
        mailbox::give(Some(Viewpoint::of(&self.0.borrow())));
    }

    /// Takes a camera, and may give a projection.
    pub fn project(&self, x: f64, y: f64, z: f64) -> JsResult<bool> {
        self.take_camera()?;
        Ok(mailbox::give(self.0.borrow().project(x, y, z)?))
    }

    /// Takes a camera, and may give a point.
    pub fn unproject(&self, column: f64, row: f64) -> JsResult<bool> {
        self.take_camera()?;
        Ok(mailbox::give(self.0.borrow().unproject(column, row)?))
    }

    /// Takes a camera, and the sprites from their records. May give a hit.
    pub fn pick(&self, column: f64, row: f64) -> JsResult<bool> {
        self.take_camera()?;
        SharedSprites::read_records(self.0.borrow().sprites())?;
        Ok(mailbox::give(self.0.borrow().pick(column, row)?))
    }

    /// Takes a ray from the mailbox, and the sprites from their records if they stop it. May give a hit.
    pub fn cast(&self) -> JsResult<bool> {
        let viewer = self.0.borrow();
        let ray = mailbox::with(|record| embedding::ray(&*viewer, record))?;
        if ray.sprites {
            SharedSprites::read_records(viewer.sprites())?;
        }
        Ok(mailbox::give(viewer.cast(&ray)?))
    }

    pub fn set_ambient(&self, pixel: u32) {
        self.0.borrow_mut().set_ambient(Color::from_pixel(pixel));
    }

    pub fn set_light_bands(&self, bands: u32) -> JsResult {
        Ok(self.0.borrow_mut().set_light_bands(bands)?)
    }

    pub fn draw_overview(&self, target: &RawTexture, x: f64, y: f64, step: f64) -> JsResult {
        Ok(self.0.borrow().draw_overview(&target.0, Point { x, y }, step)?)
    }

    pub fn map_width(&self) -> u32 {
        self.0.borrow().map_size().0
    }

    pub fn map_height(&self) -> u32 {
        self.0.borrow().map_size().1
    }

    pub fn set_fog(&self, pixel: u32, near: f64, far: f64) -> JsResult {
        let fog = Fog::new(Color::from_pixel(pixel), near, far)?;
        self.0.borrow_mut().set_fog(Some(fog));
        Ok(())
    }

    pub fn clear_fog(&self) {
        self.0.borrow_mut().set_fog(None);
    }

    /// `layers` has a record for each of `images`.
    pub fn set_sky(&self, gradient: &[u32], images: &RawTextures, layers: &[f64]) -> JsResult {
        let sky = embedding::sky(gradient, &images.0, layers)?;
        self.0.borrow_mut().set_sky(sky);
        Ok(())
    }

    fn take_camera(&self) -> JsResult {
        mailbox::take::<Viewpoint>()?.give_to(&mut self.0.borrow_mut());
        Ok(())
    }
}
