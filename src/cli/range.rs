//! Ranges of ratings or of numbers, as they are typed.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Rating;

/// A type whose values come in fixed steps, so that `>7` can be read as "from the next value up".
pub trait Scale: Copy + PartialOrd + FromStr<Err: Display> {
    /// The lowest value and the highest.
    const ENDS: (Self, Self);

    /// The next value up or down, if there is one.
    fn step(self, by: i8) -> Option<Self>;
}

impl Scale for usize {
    const ENDS: (usize, usize) = (0, usize::MAX);

    fn step(self, by: i8) -> Option<usize> {
        self.checked_add_signed(by.into())
    }
}

impl Scale for Rating {
    const ENDS: (Rating, Rating) = (Rating::EASIEST, Rating::UNSOLVED);

    fn step(self, by: i8) -> Option<Rating> {
        self.tenths().checked_add_signed(by).map(Rating::from_tenths)
    }
}

/// Reads one value; `LOW-HIGH` or `LOW..HIGH`, of which either end may be left out; or a value
/// after `>`, `>=`, `<` or `<=`.
pub fn range<T: Scale>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (text, (lowest, highest)) = (text.trim(), T::ENDS);
    let parse = |value: &str| value.trim().parse::<T>().map_err(|error| error.to_string());
    let end = |value: &str, open: T| if value.trim().is_empty() { Ok(open) } else { parse(value) };
    let beside = |value: &str, by: i8| {
        let next = parse(value)?.step(by).filter(|next| (lowest..=highest).contains(next));
        next.ok_or_else(|| "no value is in this range".to_owned())
    };
    let range = if let Some((low, high)) = text.split_once("..").or(text.split_once('-')) {
        end(low, lowest)?..=end(high, highest)?
    } else if let Ok(value) = parse(text) {
        // The quick rating `>4.4` is a value of its own.
        value..=value
    } else if let Some(low) = text.strip_prefix(">=") {
        parse(low)?..=highest
    } else if let Some(low) = text.strip_prefix('>') {
        beside(low, 1)?..=highest
    } else if let Some(high) = text.strip_prefix("<=") {
        lowest..=parse(high)?
    } else if let Some(high) = text.strip_prefix('<') {
        lowest..=beside(high, -1)?
    } else {
        parse(text)?..=parse(text)?
    };
    if range.is_empty() { Err("the lower end must come first".to_owned()) } else { Ok(range) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_be_open_at_either_end() {
        let ends =
            |text| range::<Rating>(text).map(|ends| format!("{} {}", ends.start(), ends.end()));
        for (text, expected) in [
            ("2.6", "2.6 2.6"),
            ("7-8.5", "7.0 8.5"),
            (">7", "7.1 20.0"),
            (">=7", "7.0 20.0"),
            ("7-", "7.0 20.0"),
            ("<3", "1.0 2.9"),
            ("<= 3", "1.0 3.0"),
            ("..3", "1.0 3.0"),
            (">4.4", ">4.4 >4.4"),
            ("3->4.4", "3.0 >4.4"),
        ] {
            assert_eq!(ends(text).as_deref(), Ok(expected), "{text}");
        }
        assert_eq!(range("<25"), Ok(0..=24));
        for text in ["", ">", ">20", "<1", "8-7", "> >4.4", "seven"] {
            assert!(ends(text).is_err(), "{text}");
        }
    }
}
