//! The symmetries of the game: disguising a puzzle, and seeing through its disguises.

mod minlex;
mod transform;
mod vectors;

pub use minlex::canonical;
pub use transform::Transform;
