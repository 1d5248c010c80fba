//! What each kind of flow looks like: where its pixels stand in a turn, and how bright each step of the turn is.

use super::noise::Noise;

/// The entries in each ramp.
pub const STEPS: usize = 8;

/// A kind of flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Quick strands, each with a bright head.
    #[default]
    Waterfall,
    /// Slow crests that lie across the flow.
    Ripples,
    /// Tongues that swell from dark to bright.
    Fire,
    /// Thin streaks in front of the painting.
    Rain,
    /// Swaying flakes in front of the painting.
    Snow,
    /// Sparks that light up in turn.
    Glitter,
}

pub struct Character {
    /// The length of one turn along the flow, in grains.
    pub streak: f32,
    pub rate: f64,
    /// For one that draws specks over the painting: how far a pixel's colour may move before their track shows.
    pub unseen: Option<f32>,
    /// For each step, how much lighter it is. Colours move toward later steps, so a head comes after its tail.
    pub wave: [f32; STEPS],
}

impl Character {
    pub fn is_sparse(&self) -> bool {
        self.unseen.is_some()
    }
}

impl Preset {
    pub(super) fn character(self) -> Character {
        let (streak, rate, unseen, wave) = match self {
            Self::Waterfall => (22.0, 16.0, None, [-22.0, -18.0, -10.0, -2.0, 6.0, 16.0, 36.0, -6.0]),
            Self::Ripples => (9.0, 6.0, None, [-3.0, -10.0, -12.0, -8.0, -1.0, 9.0, 20.0, 5.0]),
            Self::Fire => (15.0, 14.0, None, [-40.0, -24.0, 0.0, 20.0, 36.0, 28.0, 4.0, -24.0]),
            Self::Rain => (56.0, 24.0, Some(24.0), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 14.0, 60.0]),
            Self::Snow => (24.0, 7.0, Some(32.0), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 170.0]),
            Self::Glitter => (40.0, 7.0, Some(32.0), [0.0, 0.0, 0.0, 0.0, 0.0, 45.0, 170.0, 70.0]),
        };
        Character { streak, rate, unseen, wave }
    }
}

/// A preset with its settings.
pub struct Pattern {
    pub preset: Preset,
    pub streak: f32,
    pub roughness: f32,
    pub noise: Noise,
}

impl Pattern {
    /// The step of a place, given in grains, or `None` if the flow leaves it as it is.
    pub fn step_at(&self, [along, across]: [f32; 2]) -> Option<usize> {
        let Self { preset, streak, roughness, noise } = *self;
        let turns = along / streak;
        let of_lane = |across: f32, salt: f32| noise.cell(across, salt);
        let paced = |across: f32, spread: f32| turns * (1.0 + (of_lane(across, 1.0) - 0.5) * spread * roughness);
        let turns = match preset {
            Preset::Waterfall => {
                let strands = of_lane(across, 0.0) * 0.8 + noise.smooth(across / 4.0, 7.0) * 2.2;
                paced(across / 2.0, 0.5) + roughness * (strands + noise.smooth(across / 2.5, turns * 0.6) * 0.6)
            }
            Preset::Ripples => turns + roughness * noise.smooth(across / 9.0, turns * 0.6) * 1.7,
            Preset::Fire => {
                let tongues = noise.smooth(across / 3.5, 7.0) * 1.8 + noise.smooth(across / 2.5, turns * 0.9) * 0.9;
                turns + roughness * tongues
            }
            Preset::Rain if of_lane(across, 2.0) < 0.3 => paced(across, 0.9) + of_lane(across, 0.0),
            Preset::Snow => {
                // A flake hops from one pixel to the next of its track.
                let (hop, lane) = (streak / STEPS as f32, across / 5.0);
                let sway = (noise.smooth(turns * 1.5, lane.floor() * 3.0) - 0.5) * roughness * 8.0;
                let track = lane.floor() * 5.0 + (2.0 + sway).clamp(0.0, 4.0);
                let hops = along / hop + of_lane(lane, 0.0) * STEPS as f32;
                if !(0.0..1.0).contains(&(across - track)) || (hops - hops.floor()) * hop >= 1.0 {
                    return None;
                }
                hops / STEPS as f32
            }
            Preset::Glitter if noise.cell(across / 2.0, along) < 0.06 => {
                turns + roughness * 1.5 * noise.cell(across / 2.0 + 999.0, along)
            }
            Preset::Rain | Preset::Glitter => return None,
        };
        Some(((turns - turns.floor()) * STEPS as f32) as usize % STEPS)
    }
}
