use super::{Result, require};

/// How a range's colours move over time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CycleMode {
    /// Toward later entries, round and round.
    #[default]
    Forward,
    /// Toward earlier entries, round and round.
    Reverse,
    /// A whole turn forward and then back, at an even pace.
    PingPong,
    /// A whole turn forward and then back, slowing at the ends.
    Sine,
    /// Half a turn forward and then back, slowing at the ends.
    HalfSine,
}

/// The palette entries that a range turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entries {
    /// Neighbouring entries.
    Span {
        /// The first entry.
        low: u8,
        /// The last entry, at least `low`.
        high: u8,
    },
    /// Any entries, each at most once, in the order that colours pass through them.
    List(Vec<u8>),
}

impl Entries {
    /// The entries in order.
    pub fn iter(&self) -> impl Iterator<Item = u8> + '_ {
        let (span, list) = match self {
            Self::Span { low, high } => (u16::from(*low)..u16::from(*high) + 1, &[][..]),
            Self::List(list) => (0..0, &list[..]),
        };
        span.map(|entry| entry as u8).chain(list.iter().copied())
    }

    /// How many entries there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Span { low, high } => (usize::from(*high) + 1).saturating_sub(usize::from(*low)),
            Self::List(list) => list.len(),
        }
    }
}

/// Palette entries whose colours turn.
#[derive(Clone, Debug, PartialEq)]
pub struct CycleRange {
    /// The entries.
    pub entries: Entries,
    /// Steps a second.
    pub rate: f64,
    /// How the colours move.
    pub mode: CycleMode,
}

/// Where a range stands at some moment. Entry `i` of the range shows entry `(i − shift) mod n`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    pub shift: usize,
    pub next_shift: usize,
    /// How far the range has come from `shift` to `next_shift`, from 0 to 1.
    pub fraction: f64,
}

impl CycleRange {
    /// Entries `low` to `high`, inclusive, moving forward by `rate` steps a second.
    pub fn new(low: u8, high: u8, rate: f64) -> Self {
        Self { entries: Entries::Span { low, high }, rate, mode: CycleMode::Forward }
    }

    pub(crate) fn check(&self, palette_length: usize) -> Result<()> {
        require(self.rate.is_finite(), &("ranges: rate", "a finite number"))?;
        require(self.entries.count() > 0, &("ranges: a range", "at least one entry long, with low ≤ high"))?;
        let mut seen = [false; 256];
        for entry in self.entries.iter().map(usize::from) {
            require(entry < palette_length, &("ranges: low, high and entries", "within the palette"))?;
            require(!std::mem::replace(&mut seen[entry], true), &("ranges: entries", "all different"))?;
        }
        Ok(())
    }

    pub(crate) fn turn_at(&self, time: f64) -> Turn {
        let count = self.entries.count().max(1);
        let (n, steps) = (count as f64, time * self.rate);
        let wave = || libm::sin(std::f64::consts::TAU * steps / n) + 1.0;
        let position = match self.mode {
            CycleMode::Forward | CycleMode::Reverse => steps,
            CycleMode::PingPong => n - (modulo(steps, 2.0 * n) - n).abs(),
            CycleMode::Sine => wave() * n / 2.0,
            CycleMode::HalfSine => wave() * n / 4.0,
        };
        if !position.is_finite() {
            return Turn::default();
        }
        let whole = position.floor();
        let forward = (modulo(whole, n) as usize).min(count - 1);
        let (shift, next_shift) = match self.mode {
            CycleMode::Reverse => (count - forward, 2 * count - forward - 1),
            _ => (forward, forward + 1),
        };
        Turn { shift: shift % count, next_shift: next_shift % count, fraction: position - whole }
    }
}

fn modulo(value: f64, period: f64) -> f64 {
    value - (value / period).floor() * period
}
