/// A colour with straight alpha. In memory it is the bytes red, green, blue, alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Color(u32);

impl Color {
    /// Transparent black.
    pub const TRANSPARENT: Self = Self(0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self(u32::from_le_bytes([red, green, blue, alpha]))
    }

    /// The colour of a pixel, `0xAABBGGRR`.
    pub const fn from_pixel(pixel: u32) -> Self {
        Self(pixel)
    }

    /// The colour as a pixel, `0xAABBGGRR`.
    pub const fn pixel(self) -> u32 {
        self.0
    }

    /// Red, green, blue and alpha.
    pub const fn channels(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// 0 is transparent and 255 is opaque.
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Source-over: this colour laid on `under`.
    #[inline]
    pub(crate) fn over(self, under: Self) -> Self {
        let alpha = u32::from(self.alpha());
        match alpha {
            0 => return under,
            255 => return self,
            _ => {}
        }
        let (top_weight, bottom_weight) = (alpha * 255, u32::from(under.alpha()) * (255 - alpha));
        let total = top_weight + bottom_weight;
        let channel = |shift: u32| {
            let sum = ((self.0 >> shift) & 255) * top_weight + ((under.0 >> shift) & 255) * bottom_weight;
            ((sum + total / 2) / total) << shift
        };
        Self(channel(0) | channel(8) | channel(16) | (((total + 127) / 255) << 24))
    }

    /// The colour `amount` (0 to 1) of the way to `other`, channel by channel.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let weight = ((amount * 256.0 + 0.5) as u32).min(256);
        let mix_pair = |shift: u32| {
            let (from, to) = ((self.0 >> shift) & 0x00ff_00ff, (other.0 >> shift) & 0x00ff_00ff);
            (((from * (256 - weight) + to * weight + 0x0080_0080) >> 8) & 0x00ff_00ff) << shift
        };
        Self(mix_pair(0) | mix_pair(8))
    }
}
