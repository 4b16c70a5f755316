//! The symmetries of the game: ways to disguise a puzzle without changing it.

mod minlex;
mod transform;

pub use minlex::canonical;
pub use transform::Transform;
