//! Between bytes and records.

pub mod draw;
pub mod read;
pub mod write;

#[cfg(not(feature = "parquet"))]
fn without_parquet() -> std::io::Error {
    std::io::Error::other(
        "this gridlane was built without Parquet; install it again with `--features parquet`",
    )
}
