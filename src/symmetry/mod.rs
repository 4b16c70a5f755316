//! The symmetries of the game: ways to disguise a puzzle without changing it.

mod transform;

pub use transform::Transform;
