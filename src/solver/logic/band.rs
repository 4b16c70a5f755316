//! Fixed ranges of ratings, in which any two collections can be compared.

use std::fmt;

use super::rating::Rating;

/// A range of ratings. It prints as `3.0-4.4`, or as `>7.4` if it is open at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RatingBand {
    lowest: Rating,
    highest: Rating,
}

impl RatingBand {
    /// The highest rating below the top band. Harder puzzles may take a second each to rate.
    pub const CEILING: Rating = Rating::from_tenths(74);

    /// The bands of the whole scale. Each starts where a new family of techniques does.
    pub const ALL: [RatingBand; 7] = [
        RatingBand::between(10, 15),                           // Hidden singles.
        RatingBand::between(16, 25), // Naked singles, and direct techniques.
        RatingBand::between(26, 29), // Pointing and claiming.
        RatingBand::between(30, 44), // Pairs, triples, fish and wings.
        RatingBand::between(45, 64), // Unique rectangles, quads and the like.
        RatingBand::between(65, RatingBand::CEILING.tenths()), // Chains that do not branch.
        RatingBand::TOP,
    ];

    /// The band of all ratings above [`RatingBand::CEILING`].
    pub const TOP: RatingBand = RatingBand::between(RatingBand::CEILING.tenths() + 1, u8::MAX);

    /// The bands of a quick rating, which stops at 4.4.
    pub const QUICK: [RatingBand; 5] = {
        let [first, second, third, fourth, ..] = RatingBand::ALL;
        [first, second, third, fourth, RatingBand::between(45, u8::MAX)]
    };

    const fn between(lowest: u8, highest: u8) -> RatingBand {
        RatingBand { lowest: Rating::from_tenths(lowest), highest: Rating::from_tenths(highest) }
    }

    /// The band of a rating on the whole scale.
    pub fn of(rating: Rating) -> RatingBand {
        RatingBand::ALL.into_iter().find(|band| band.contains(rating)).unwrap_or(RatingBand::TOP)
    }

    pub fn contains(self, rating: Rating) -> bool {
        (self.lowest..=self.highest).contains(&rating)
    }
}

impl fmt::Display for RatingBand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.highest == Rating::BEYOND {
            write!(f, ">{}", Rating::from_tenths(self.lowest.tenths() - 1))
        } else {
            write!(f, "{}-{}", self.lowest, self.highest)
        }
    }
}
