//! Draws the benchmark's scenes natively, for ../../native.mjs. Each line in and out is JSON.
//!
//! A scene is answered with a checksum of each state's frame. A number of milliseconds is answered with the
//! microseconds that a frame of the last scene took, drawn over and over for that long.

mod scene;

use std::time::Instant;

use scene::Scene;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = None;
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let answer = match request.as_f64() {
            Some(milliseconds) => json!(lap(scene.as_mut().ok_or("no scene yet")?, milliseconds)?),
            None => json!(checksums(scene.insert(Scene::new(&request)?))?),
        };
        println!("{answer}");
    }
    Ok(())
}

fn checksums(scene: &mut Scene) -> retroraster::Result<Vec<u32>> {
    let checksum = |pixels: &[u32]| pixels.iter().fold(0, |sum: u32, &pixel| sum.wrapping_mul(31).wrapping_add(pixel));
    (0..scene.states()).map(|state| Ok(checksum(&scene.draw(state)?.pixels()))).collect()
}

fn lap(scene: &mut Scene, milliseconds: f64) -> retroraster::Result<f64> {
    let (start, mut frames) = (Instant::now(), 0);
    while start.elapsed().as_secs_f64() * 1e3 < milliseconds {
        scene.move_on();
        for state in 0..scene.states() {
            scene.draw(state)?;
        }
        frames += scene.states();
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / frames as f64)
}
