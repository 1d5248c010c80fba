//! Mode7, PaletteCycle, Raycaster and Texture through the public API, in one binary so that they compile once.

mod allocation;
mod backdrop;
mod cycle;
mod extremes;
mod flight;
mod floor;
mod heights;
mod looks;
mod maze;
mod maze_model;
mod model;
mod movement;
mod random;
mod sprites;
