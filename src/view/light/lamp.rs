//! A light, worked out for one frame, and the sums of several.

use super::Light;
use crate::pixel::{FULL_BRIGHT, Floats, Vector, WholeNumbers};
use crate::view::{Cell, Point};

/// Sums keep this many bits more than a brightness. They are whole numbers, so the lights' order cannot matter.
const EXTRA_BITS: u32 = 6;

#[derive(Clone, Copy)]
pub struct Lamp {
    pub place: Point,
    /// The cell that it lies in.
    pub home: Cell,
    pub radius: f64,
    per_radius: f32,
    /// What red, green and blue gain at its centre.
    gains: [f32; 3],
    /// It changes whenever the light does.
    pub key: u64,
}

impl Lamp {
    /// `None` if it adds nothing anywhere.
    pub fn new(&Light { x, y, radius, color, intensity }: &Light) -> Option<Self> {
        let [red, green, blue, _] = color.channels();
        let gain = |channel: u8| (f64::from(channel) / 255.0 * intensity * f64::from(FULL_BRIGHT << EXTRA_BITS)) as f32;
        let fields = [x.to_bits(), y.to_bits(), radius.to_bits(), intensity.to_bits(), color.pixel().into()];
        let lamp = Self {
            place: Point { x, y },
            home: Cell::at(x, y),
            radius,
            per_radius: (1.0 / radius) as f32,
            gains: [gain(red), gain(green), gain(blue)],
            key: fields.into_iter().fold(0, stir),
        };
        (radius > 1e-6 && lamp.gains != [0.0; 3]).then_some(lamp)
    }

    /// How far it adds at least `levels` to some channel.
    #[inline(always)]
    pub fn reach(&self, levels: f32) -> f32 {
        let [red, green, blue] = self.gains;
        let share = levels * (1 << EXTRA_BITS) as f32 / red.max(green).max(blue);
        self.radius as f32 * (1.0 - share.min(1.0).sqrt())
    }

    #[inline(always)]
    pub fn glow<V: Vector>(&self) -> Glow<V> {
        let ([red, green, blue], splat) = (self.gains, V::Floats::splat);
        Glow {
            gains: [splat(red), splat(green), splat(blue)],
            per_radius: splat(self.per_radius),
            one: V::constant_floats(1.0),
            whole: WholeNumbers::new(),
        }
    }
}

/// A lamp, ready for a loop.
pub struct Glow<V: Vector> {
    gains: [V::Floats; 3],
    per_radius: V::Floats,
    one: V::Floats,
    whole: WholeNumbers<V>,
}

impl<V: Vector> Glow<V> {
    /// Its strength, from 0 to 1, at four squared distances.
    #[inline(always)]
    pub fn falloff(&self, squared: V::Floats) -> V::Floats {
        let left = self.one - (squared.sqrt() * self.per_radius).at_most(self.one);
        left * left
    }
}

/// Mixes `value` into a key, so that different values almost surely give different keys.
#[inline]
pub fn stir(key: u64, value: u64) -> u64 {
    let mixed = (key ^ value ^ (value >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32).wrapping_add(1)
}

/// The red, green and blue that lamps add at four places.
#[derive(Clone, Copy, Default)]
pub struct Sums([[u32; 4]; 3]);

impl Sums {
    #[inline(always)]
    pub fn add<V: Vector>(&mut self, Glow { gains, whole, .. }: &Glow<V>, strength: V::Floats) {
        let [red, green, blue] = &mut self.0;
        (V::load(red) + whole.integers(strength * gains[0])).store(red);
        (V::load(green) + whole.integers(strength * gains[1])).store(green);
        (V::load(blue) + whole.integers(strength * gains[2])).store(blue);
    }

    /// The bits of `base` with the sums added. They start again from `zero`, since a literal would be cleared by a
    /// call out of the module.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self, base: u32, zero: V) -> V {
        let [red, green, blue] = self.0;
        self.0 = [zero.to_array(), zero.to_array(), zero.to_array()];
        V::splat(base).add_bytes(byte::<V>(red) | (byte::<V>(green) << 8) | (byte::<V>(blue) << 16))
    }
}

#[inline(always)]
fn byte<V: Vector>(sums: [u32; 4]) -> V {
    ((V::new(sums) + V::splat(1 << EXTRA_BITS >> 1)) >> EXTRA_BITS).min(V::splat(255))
}
