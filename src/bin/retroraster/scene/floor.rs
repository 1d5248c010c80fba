use retroraster::limits::IMAGE_SIDE;
use retroraster::{Camera, Color, Filter, Fog, Map, Mode7, Outside, Point, Result, Sky, Texture};

use super::{Controls, Scene};

const ZENITH: Color = Color::hex(0x3f7fd9);
const HAZE: Color = Color::hex(0xb4e1ff);
const CAMERA: Color = Color::hex(0xff3b4e);

pub struct Floor {
    view: Mode7,
    map: Map,
    is_cruising: bool,
}

impl Floor {
    pub fn new(map: Map, (width, height): (u32, u32)) -> Result<Self> {
        let mut view = Mode7::over(width, height, map.clone())?;
        view.set_outside(Outside::Wrap)?;
        view.set_filter(Filter::Smooth);
        view.set_sky(Sky::new(vec![ZENITH, HAZE], Vec::new())?);
        // The default height suits a map of 256 texels, and a larger one is seen from higher up, as far as a picture goes.
        view.camera.height *= f64::from(map.size().0.max(map.size().1).clamp(256, IMAGE_SIDE)) / 256.0;
        // Facing north, the picture is the right way up.
        view.camera.angle = -std::f64::consts::FRAC_PI_2;
        Ok(Self { view, map, is_cruising: true })
    }
}

impl Scene for Floor {
    fn resize(&mut self, (width, height): (u32, u32)) -> Result<()> {
        self.view.resize(width, height)
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        self.is_cruising ^= controls.toggle;
        let camera = &mut self.view.camera;
        camera.height = (camera.height * (controls.climb * seconds).exp()).clamp(1.0, 8192.0);
        let forward = controls.forward + if self.is_cruising { 0.4 } else { 0.0 };
        let speed = 4.0 * camera.height;
        let (dx, dy) = Controls { forward, ..*controls }.steer(camera, seconds, speed);
        (camera.x, camera.y) = (camera.x + dx, camera.y + dy);
        // The map repeats, so flying on for days need not carry the camera out of range.
        let ((width, height), camera) = (self.map.size(), &mut self.view.camera);
        (camera.x, camera.y) = (camera.x.rem_euclid(width.into()), camera.y.rem_euclid(height.into()));
        if let Map::Tiles(tiles) = &self.map { tiles.set_time(tiles.time() + seconds) } else { Ok(()) }
    }

    fn render(&mut self) -> Result<&Texture> {
        let height = self.view.camera.height;
        self.view.set_fog(Some(Fog::new(HAZE, 2.5 * height, 16.0 * height)?));
        self.view.render()?;
        Ok(self.view.frame())
    }

    fn status(&self) -> String {
        format!("WASD fly  ←→ turn  RF height  M map  Space {}", if self.is_cruising { "pause" } else { "play" })
    }

    fn camera(&mut self) -> Option<&mut Camera> {
        Some(&mut self.view.camera)
    }

    fn stand(&mut self, at: Point) -> Result<bool> {
        Point { x: self.view.camera.x, y: self.view.camera.y } = at;
        Ok(true)
    }

    fn draw_map(&self, target: &Texture) -> Result<bool> {
        let (camera, (width, height)) = (&self.view.camera, self.map.size());
        let step = f64::from(width.max(height)) / f64::from(target.width());
        self.view.draw_overview(target, Point { x: 0.0, y: 0.0 }, step)?;
        target.fill_rect((camera.x / step) as i32 - 1, (camera.y / step) as i32 - 1, 2, 2, CAMERA)?;
        Ok(true)
    }
}
