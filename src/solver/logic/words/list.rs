//! Lists in running text.

use std::fmt::Display;

/// `a`, `a and b`, `a, b and c`
pub fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
