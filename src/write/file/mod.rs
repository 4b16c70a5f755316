//! Where encoded rows go: files that appear whole or not at all, pipes, and standard output.

mod destination;
mod draft;
mod writer;

pub(crate) use destination::Destination;
pub use draft::remove_drafts;
pub(crate) use writer::Writer;
