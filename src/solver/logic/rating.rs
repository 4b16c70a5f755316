//! Difficulty as a number.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How hard a puzzle is for a person, on Sudoku Explainer's scale: the rating of the hardest
/// technique that it needs.
///
/// It runs in tenths from `1.0`. The hardest known puzzles rate just under `12.0`, and `20.0` means
/// that no technique works. A quick rating stops at `4.4`: every harder puzzle gets `>4.4`, which
/// sorts last.
///
/// ```
/// use gridlane::Rating;
///
/// let x_wing: Rating = "3.2".parse()?;
/// let beyond: Rating = ">4.4".parse()?;
/// assert!(x_wing < beyond);
/// assert_eq!((x_wing.value(), beyond.value()), (Some(3.2), None));
/// # Ok::<(), gridlane::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

/// The reason why a string could not be parsed as a [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRatingError {
    /// The string is not one of the scale's values.
    #[error("a rating is from 1.0 to 20.0, with one decimal at most, or >4.4")]
    NotOnTheScale,
}

impl Rating {
    pub(crate) const EASIEST: Rating = Rating(10);
    const ABOVE_BASIC: Rating = Rating(45);
    /// `20.0`, the rating of a puzzle that the techniques do not solve.
    pub(crate) const UNSOLVED: Rating = Rating(200);
    /// `>4.4`, the quick rating of a puzzle that the basic techniques do not solve.
    pub(crate) const BEYOND: Rating = Rating(u8::MAX);

    pub(crate) const fn from_tenths(tenths: u8) -> Rating {
        Rating(tenths)
    }

    pub(crate) const fn tenths(self) -> u8 {
        self.0
    }

    /// Returns the lowest and the highest rating of a range, where `>4.4` stands for everything
    /// from 4.5 to 20.0. For an empty range, the highest is 0.
    pub(super) fn ends(range: &RangeInclusive<Rating>) -> (Rating, Rating) {
        let low =
            if *range.start() == Rating::BEYOND { Rating::ABOVE_BASIC } else { *range.start() };
        (low, if range.is_empty() { Rating(0) } else { Rating::UNSOLVED.min(*range.end()) })
    }

    /// The number, or `None` for `>4.4`.
    pub fn value(self) -> Option<f32> {
        (self != Rating::BEYOND).then(|| f32::from(self.0) / 10.0)
    }
}

impl FromStr for Rating {
    type Err = ParseRatingError;

    /// Reads `3.2`, `3` or `>4.4`; white space around it is ignored.
    fn from_str(text: &str) -> Result<Rating, ParseRatingError> {
        let text = text.trim();
        if text == ">4.4" {
            return Ok(Rating::BEYOND);
        }
        let tenths = match text.split_once('.').unwrap_or((text, "0")) {
            (whole, tenth)
                if whole.starts_with(|first| matches!(first, '1'..='9')) && tenth.len() == 1 =>
            {
                format!("{whole}{tenth}").parse().ok()
            }
            _ => None,
        };
        let is_on_the_scale =
            |rating: &Rating| (Rating::EASIEST..=Rating::UNSOLVED).contains(rating);
        tenths.map(Rating).filter(is_on_the_scale).ok_or(ParseRatingError::NotOnTheScale)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Rating::BEYOND {
            return f.pad(">4.4");
        }
        let text = [b'0' + self.0 / 100, b'0' + self.0 / 10 % 10, b'.', b'0' + self.0 % 10];
        f.pad(&String::from_utf8_lossy(&text[usize::from(self.0 < 100)..]))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rating({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_print_as_they_are_read_and_sort_by_difficulty() {
        let ratings =
            ["1", "2.1", " 3 ", "10.4", "20", ">4.4"].map(|text| text.parse::<Rating>().unwrap());
        assert_eq!(
            ratings.map(|rating| rating.to_string()),
            ["1.0", "2.1", "3.0", "10.4", "20.0", ">4.4"]
        );
        assert!(ratings.is_sorted());
    }

    #[test]
    fn what_is_off_the_scale_is_refused() {
        for text in ["", "0.9", "20.1", "100", "+5", "05", "3.", "3.25", "-1", ">3.0", "NaN", "３"]
        {
            assert_eq!(text.parse::<Rating>(), Err(ParseRatingError::NotOnTheScale), "{text}");
        }
    }
}
