use super::Color;
use crate::record::{Rule, record};

const PLACE: Rule = Rule::within(-1e9, 1e9, "from -1e9 to 1e9");

record! {
    /// A light on the map. At distance d it adds `color · intensity · (1 − d / radius)²` to the brightness.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Light in "light." {
        /// Runs right on the map.
        pub x: f64 = 0.0 => PLACE,
        /// Runs down on the map.
        pub y: f64 = 0.0 => PLACE,
        /// How far it reaches: at most 1e6, and at most 64 in a [`Raycaster`](crate::Raycaster).
        pub radius: f64 = 0.0 => Rule::within(0.0, 1e6, "from 0 to 1e6"),
        /// White at first. Its alpha is ignored.
        pub color: Color = Color::WHITE,
        /// From 0 to 100. 1 at first.
        pub intensity: f64 = 1.0 => Rule::within(0.0, 100.0, "from 0 to 100"),
    }
}

impl Light {
    /// A white light.
    pub fn new(x: f64, y: f64, radius: f64) -> Self {
        Self { x, y, radius, ..Self::DEFAULT }
    }
}
