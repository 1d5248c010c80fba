//! The length of a seamless loop, and the rates that close it.

use crate::data::{CycleMode, CycleRange, IndexedBitmap, Result, require};
use crate::formats::error::{Code, Warning};
use crate::formats::picture::used_entries;

/// A GIF counts time in hundredths of a second.
pub const TICKS_A_SECOND: f64 = 100.0;
/// A change of rate this small is rounding, such as that of a rate stored in a file, and not a nudge.
const EXACT: f64 = 0.001;
/// A longer loop, and so a larger file, is not worth a nudge smaller than this.
const UNSEEN: f64 = 0.01;
/// The most that rounding a very short loop to ticks may change its speed.
const TICK_ROUNDING: f64 = 0.02;
/// Two frames. A quicker turn would seem to stand still.
const SHORTEST_TURN: f64 = 0.04;
/// Only loops that suit one of this many slowest ranges are tried.
const ANCHORS: usize = 8;

/// A loop that closes without a seam.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoopPlan {
    /// Its length.
    pub seconds: f64,
    /// The ranges that show, each at a rate that gives it whole turns in the loop.
    pub ranges: Vec<CycleRange>,
    /// One for each rate that was changed.
    pub warnings: Vec<Warning>,
}

/// The loop that a GIF or a video of the picture plays. `max_seconds` is from 0.1 to 120.
pub fn plan_loop(picture: &IndexedBitmap, max_seconds: f64) -> Result<LoopPlan> {
    require((0.1..=120.0).contains(&max_seconds), &("the longest loop", "from 0.1 to 120 seconds"))?;
    let ranges = picture.ranges();
    let shown = shown_ranges(ranges, used_entries(picture.indices()));
    let playable = |range: &CycleRange| period(range).max(SHORTEST_TURN);
    let periods: Vec<f64> =
        shown.iter().map(|&index| playable(&ranges[index])).filter(|period| period.is_finite()).collect();
    let seconds = loop_length(&periods, max_seconds);
    let mut plan = LoopPlan { seconds, ranges: Vec::new(), warnings: Vec::new() };
    for index in shown {
        let range = &ranges[index];
        let turns = if range.rate == 0.0 { 0.0 } else { turns(playable(range), seconds) };
        let rate = (steps(range) * turns / seconds).copysign(range.rate);
        if (rate - range.rate).abs() > range.rate.abs() * EXACT {
            let [from, to, length] = [range.rate, rate, seconds].map(decimal);
            let reason = if period(range) < SHORTEST_TURN {
                "which is too fast to show at 50 frames a second".into()
            } else {
                format!("to close a loop of {length} seconds")
            };
            let message = format!("ranges[{index}] runs at {to} steps a second, not {from}, {reason}");
            plan.warnings.push(Warning { range: Some(index), rate: Some(rate), ..Code::RateNudged.because(message) });
        }
        plan.ranges.push(CycleRange { rate, ..range.clone() });
    }
    Ok(plan)
}

/// To three places. Formatting a float would add a table of its own to the module.
fn decimal(value: f64) -> String {
    let thousandths = (value.abs() * 1000.0).round() as u64;
    let digits = format!("{}{}.{:03}", if value < 0.0 { "-" } else { "" }, thousandths / 1000, thousandths % 1000);
    digits.trim_end_matches('0').trim_end_matches('.').into()
}

/// The ranges whose colours reach a pixel, directly or through a later range.
fn shown_ranges(ranges: &[CycleRange], mut seen: [bool; 256]) -> Vec<usize> {
    let mut shown = Vec::new();
    for (index, range) in ranges.iter().enumerate().rev() {
        if range.entries.count() > 1 && range.entries.iter().any(|entry| seen[usize::from(entry)]) {
            range.entries.iter().for_each(|entry| seen[usize::from(entry)] = true);
            shown.insert(0, index);
        }
    }
    shown
}

/// The steps after which a range repeats.
fn steps(range: &CycleRange) -> f64 {
    range.entries.count() as f64 * if range.mode == CycleMode::PingPong { 2.0 } else { 1.0 }
}

fn period(range: &CycleRange) -> f64 {
    steps(range) / range.rate.abs()
}

fn turns(period: f64, seconds: f64) -> f64 {
    (seconds / period).round().max(1.0)
}

/// The shortest loop that changes no rate; failing that, the shortest that changes them unseen, or the nearest.
fn loop_length(periods: &[f64], max_seconds: f64) -> f64 {
    let nudge = |seconds: f64| {
        periods.iter().map(|&period| (turns(period, seconds) * period / seconds - 1.0).abs()).fold(0.0, f64::max)
    };
    let mut best = (nudge(max_seconds).max(UNSEEN), max_seconds);
    let mut slower = f64::INFINITY;
    for _ in 0..ANCHORS {
        let Some(anchor) = periods.iter().copied().filter(|&period| period < slower).reduce(f64::max) else { break };
        slower = anchor;
        let stride = anchor * (2.0 / TICKS_A_SECOND / anchor).ceil();
        for seconds in (1..).map(|count| f64::from(count) * stride).take_while(|&seconds| seconds <= max_seconds + 1e-9)
        {
            let ticks = seconds * TICKS_A_SECOND;
            let nudge = nudge(seconds);
            let candidate = (if nudge <= EXACT { 0.0 } else { nudge.max(UNSEEN) }, seconds);
            if (ticks.round() / ticks - 1.0).abs() <= TICK_ROUNDING && candidate < best {
                best = candidate;
            }
        }
    }
    best.1
}
