//! The one pipeline behind every command: chunks are read in turn, worked on in parallel, and
//! written in order, in bounded memory.

mod fan_out;
mod inputs;
mod pace;
mod turnstile;

pub use fan_out::{Feed, fan_out};
pub use inputs::{Chunk, Inputs};
pub use pace::Pace;
pub use turnstile::Turnstile;
