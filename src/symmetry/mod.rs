//! The symmetries of the game: disguising a puzzle, and seeing through its disguises.

mod any;
mod minlex;
mod seen;
mod transform;
mod vectors;

pub use any::Disguise;
pub use minlex::canonical;
pub use seen::{Fingerprint, Seen};
pub use transform::Transform;
