//! Lists in running text.

use std::fmt::Display;

/// Joins the items as in a sentence: `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
