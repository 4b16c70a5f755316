//! Difficulty as a number.

use std::fmt;
use std::str::FromStr;

/// How hard a puzzle is for a person, on Sudoku Explainer's scale: the rating of the hardest
/// technique that it needs.
///
/// It runs in tenths from `1.0` to `4.4`. Every harder puzzle rates `>4.4`, which sorts last.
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

/// Why a text is no [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRatingError {
    /// It is not one of the scale's values.
    #[error("a rating is from 1.0 to 4.4, with one decimal at most, or >4.4")]
    NotOnTheScale,
}

impl Rating {
    const EASIEST: Rating = Rating(10);
    const HARDEST: Rating = Rating(44);
    pub(crate) const BEYOND: Rating = Rating(u8::MAX);

    pub(super) const fn from_tenths(tenths: u8) -> Rating {
        Rating(tenths)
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
        let (whole, tenth) = match *text.trim().as_bytes() {
            [b'>', b'4', b'.', b'4'] => return Ok(Rating::BEYOND),
            [whole @ b'0'..=b'9'] => (whole, b'0'),
            [whole @ b'0'..=b'9', b'.', tenth @ b'0'..=b'9'] => (whole, tenth),
            _ => return Err(ParseRatingError::NotOnTheScale),
        };
        let rating = Rating(10 * (whole - b'0') + (tenth - b'0'));
        let is_on_the_scale = (Rating::EASIEST..=Rating::HARDEST).contains(&rating);
        is_on_the_scale.then_some(rating).ok_or(ParseRatingError::NotOnTheScale)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Rating::BEYOND {
            return f.pad(">4.4");
        }
        f.pad(&String::from_utf8_lossy(&[b'0' + self.0 / 10, b'.', b'0' + self.0 % 10]))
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
        let ratings = ["1", "2.1", " 3 ", "4.4", ">4.4"].map(|it| it.parse::<Rating>().unwrap());
        assert_eq!(ratings.map(|it| it.to_string()), ["1.0", "2.1", "3.0", "4.4", ">4.4"]);
        assert!(ratings.is_sorted());
    }

    #[test]
    fn what_is_off_the_scale_is_refused() {
        for text in ["", "0.9", "4.5", "5", "10", "3.", "3.25", "-1", ">3.0", "NaN", "３"] {
            assert_eq!(text.parse::<Rating>(), Err(ParseRatingError::NotOnTheScale), "{text}");
        }
    }
}
