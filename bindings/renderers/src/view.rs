//! What the two 3D renderers share.

use retroraster::{
    Camera, Color, Fog, Mode7, Point, Raycaster, Sky, SkyLayer, Sprite, SpriteId, Sprites, View, embedding,
};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::{JsResult, address_of};

pub(crate) enum Renderer {
    Mode7(Mode7),
    Raycaster(Raycaster),
}

/// Either 3D renderer. One class for both halves the generated code; mode7.rs and raycaster.rs add what only one has.
#[wasm_bindgen]
pub struct RawView {
    pub(crate) renderer: Renderer,
    /// The numbers that the last call gave. JavaScript reads them in place, so that a call allocates nothing.
    pub(crate) results: [f64; 8],
    pub(crate) scanlines: Vec<retroraster::Affine>,
}

impl RawView {
    pub(crate) fn around(renderer: Renderer) -> Self {
        Self { renderer, results: [0.0; 8], scanlines: Vec::new() }
    }

    fn view(&mut self) -> &mut View {
        match &mut self.renderer {
            Renderer::Mode7(floor) => floor,
            Renderer::Raycaster(maze) => maze,
        }
    }

    pub(crate) fn give<const N: usize>(&mut self, numbers: Option<[f64; N]>) -> bool {
        numbers.inspect(|numbers| self.results[..N].copy_from_slice(numbers)).is_some()
    }
}

#[wasm_bindgen]
impl RawView {
    pub fn split(&self, width: u32, height: u32) -> JsResult<Self> {
        Ok(Self::around(match &self.renderer {
            Renderer::Mode7(floor) => Renderer::Mode7(floor.split(width, height)?),
            Renderer::Raycaster(maze) => Renderer::Raycaster(maze.split(width, height)?),
        }))
    }

    pub fn resize(&mut self, width: u32, height: u32) -> JsResult {
        Ok(match &mut self.renderer {
            Renderer::Mode7(floor) => floor.resize(width, height),
            Renderer::Raycaster(maze) => maze.resize(width, height),
        }?)
    }

    pub fn render(&mut self, x: f64, y: f64, height: f64, angle: f64, fov: f64, horizon: f64) -> JsResult {
        self.set_camera(x, y, height, angle, fov, horizon);
        Ok(match &mut self.renderer {
            Renderer::Mode7(floor) => floor.render(),
            Renderer::Raycaster(maze) => maze.render(),
        }?)
    }

    pub fn draw_overview(&self, target: &RawTexture, x: f64, y: f64, step: f64) -> JsResult {
        Ok(match &self.renderer {
            Renderer::Mode7(floor) => floor.draw_overview(&target.0, Point { x, y }, step),
            Renderer::Raycaster(maze) => maze.draw_overview(&target.0, Point { x, y }, step),
        }?)
    }

    pub fn get_map_size(&mut self) {
        let (width, height) = match &self.renderer {
            Renderer::Mode7(floor) => (floor.map().width(), floor.map().height()),
            Renderer::Raycaster(maze) => maze.level_size(),
        };
        self.give(Some([width, height].map(f64::from)));
    }

    pub fn results_address(&self) -> usize {
        address_of(&self.results)
    }

    pub fn frame(&mut self) -> RawTexture {
        RawTexture(self.view().frame().clone())
    }

    pub fn sprites(&mut self) -> RawSprites {
        RawSprites(self.view().sprites().clone())
    }

    pub fn set_camera(&mut self, x: f64, y: f64, height: f64, angle: f64, fov: f64, horizon: f64) {
        self.view().camera = Camera { x, y, height, angle, fov, horizon };
    }

    pub fn get_camera(&mut self) {
        let Camera { x, y, height, angle, fov, horizon } = self.view().camera;
        self.give(Some([x, y, height, angle, fov, horizon]));
    }

    pub fn project(&mut self, x: f64, y: f64, z: f64) -> JsResult<bool> {
        let found = self.view().project(x, y, z)?;
        Ok(self.give(found.map(|found| [found.x, found.y, found.scale, found.depth])))
    }

    pub fn unproject(&mut self, column: f64, row: f64) -> JsResult<bool> {
        let found = self.view().unproject(column, row)?;
        Ok(self.give(found.map(|found| [found.x, found.y])))
    }

    pub fn set_fog(&mut self, pixel: u32, near: f64, far: f64) -> JsResult {
        self.view().set_fog(Some(Fog::new(Color::from_pixel(pixel), near, far)?));
        Ok(())
    }

    pub fn clear_fog(&mut self) {
        self.view().set_fog(None);
    }

    /// `layers` has `repeat`, `lift`, `offset` and `parallax` for each of `images`.
    pub fn set_sky(&mut self, gradient: &[u32], images: &RawTextures, layers: &[f64]) -> JsResult {
        let layers = images.0.iter().zip(layers.as_chunks().0).map(|(image, &[repeat, lift, offset, parallax])| {
            let mut layer = SkyLayer::new(image.clone());
            (layer.repeat, layer.lift, layer.offset, layer.parallax) = (repeat, lift, offset, parallax);
            layer
        });
        self.view().set_sky(Sky::new(gradient.iter().copied().map(Color::from_pixel).collect(), layers.collect())?);
        Ok(())
    }
}

/// A list of textures to pass in one call.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawTextures(pub(crate) Vec<retroraster::Texture>);

#[wasm_bindgen]
impl RawTextures {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the texture's place in the list.
    pub fn push(&mut self, texture: &RawTexture) -> usize {
        self.0.push(texture.0.clone());
        self.0.len() - 1
    }
}

/// A sprite list, by slot. JavaScript writes each slot's [`Sprite`] in place before a frame.
#[wasm_bindgen]
pub struct RawSprites(Sprites);

// js/sprites.ts relies on this layout.
const _: () = assert!(size_of::<Sprite>() == 56 && std::mem::offset_of!(Sprite, visible) == 52);

impl RawSprites {
    fn id(&self, slot: usize) -> Option<SpriteId> {
        embedding::sprite_at(&self.0, slot)
    }
}

#[wasm_bindgen]
impl RawSprites {
    pub fn address(&self) -> usize {
        embedding::sprites_address(&self.0)
    }

    pub fn add(&self, image: &RawTexture) -> JsResult<u32> {
        Ok(embedding::slot_of(self.0.add(&image.0, Sprite::new(0.0, 0.0, 0.0))?))
    }

    pub fn image(&self, slot: usize) -> Option<RawTexture> {
        embedding::sprite_image(&self.0, slot).map(RawTexture)
    }

    pub fn set_image(&self, slot: usize, image: &RawTexture) -> JsResult {
        Ok(self.id(slot).map_or(Ok(()), |id| self.0.set_image(id, &image.0))?)
    }

    pub fn remove(&self, slot: usize) {
        self.id(slot).inspect(|&id| self.0.remove(id));
    }
}
