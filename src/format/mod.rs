//! Between bytes and records.

pub mod draw;
mod printable;
pub mod read;
pub mod write;

pub use printable::printable;

#[cfg(not(feature = "parquet"))]
fn without_parquet() -> std::io::Error {
    std::io::Error::other(
        "this gridlane was built without Parquet; install it again with `--features parquet`",
    )
}
