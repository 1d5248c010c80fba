/// Fixed random numbers from 0 to 1.
#[derive(Clone, Copy)]
pub struct Noise(pub u32);

impl Noise {
    /// One number for each square of the plane.
    pub fn cell(self, x: f32, y: f32) -> f32 {
        let [x, y] = [x, y].map(|place| place.floor() as i32 as u32);
        let mut bits = x.wrapping_mul(0x27d4_eb2d) ^ y.wrapping_mul(0x1656_67b1) ^ self.0.wrapping_mul(0x9e37_79b1);
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca6b);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
        ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
    }

    /// About one bump a unit.
    pub fn smooth(self, x: f32, y: f32) -> f32 {
        let [across, down] = [x, y].map(|place| place - place.floor()).map(|part| part * part * (3.0 - 2.0 * part));
        let row = |y: f32| self.cell(x, y) * (1.0 - across) + self.cell(x + 1.0, y) * across;
        row(y) * (1.0 - down) + row(y + 1.0) * down
    }
}
