//! The names of the techniques, in Sudoku Explainer's order and with its ratings.

use std::fmt;
use std::ops::RangeInclusive;

use super::rating::Rating;

/// A way to make progress without guessing. Easier techniques sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the variants are the techniques' usual names")]
#[non_exhaustive]
pub enum Technique {
    LastCell,
    HiddenSingleInBlock,
    HiddenSingleInLine,
    DirectPointing,
    DirectClaiming,
    DirectHiddenPair,
    NakedSingle,
    DirectHiddenTriple,
    Pointing,
    Claiming,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    XyWing,
    XyzWing,
    UniqueRectangle,
    UniqueLoop,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    Bug,
    AlignedPair,
    XCycle,
    YCycle,
    XChain,
    Cycle,
    ForcingChain,
    AlignedTriple,
    Nishio,
    MultipleChains,
    DynamicChains,
    DynamicChainsPlus,
    NestedChains,
}

/// Each technique's name and its least rating in tenths, easiest first.
static CATALOGUE: [(Technique, &str, u8); 36] = [
    (Technique::LastCell, "Last cell", 10),
    (Technique::HiddenSingleInBlock, "Hidden single in a box", 12),
    (Technique::HiddenSingleInLine, "Hidden single in a line", 15),
    (Technique::DirectPointing, "Direct pointing", 17),
    (Technique::DirectClaiming, "Direct claiming", 19),
    (Technique::DirectHiddenPair, "Direct hidden pair", 20),
    (Technique::NakedSingle, "Naked single", 23),
    (Technique::DirectHiddenTriple, "Direct hidden triple", 25),
    (Technique::Pointing, "Pointing", 26),
    (Technique::Claiming, "Claiming", 28),
    (Technique::NakedPair, "Naked pair", 30),
    (Technique::XWing, "X-wing", 32),
    (Technique::HiddenPair, "Hidden pair", 34),
    (Technique::NakedTriple, "Naked triple", 36),
    (Technique::Swordfish, "Swordfish", 38),
    (Technique::HiddenTriple, "Hidden triple", 40),
    (Technique::XyWing, "XY-wing", 42),
    (Technique::XyzWing, "XYZ-wing", 44),
    (Technique::UniqueRectangle, "Unique rectangle", 45),
    (Technique::UniqueLoop, "Unique loop", 46),
    (Technique::NakedQuad, "Naked quad", 50),
    (Technique::Jellyfish, "Jellyfish", 52),
    (Technique::HiddenQuad, "Hidden quad", 54),
    (Technique::Bug, "Bivalue universal grave", 56),
    (Technique::AlignedPair, "Aligned pair exclusion", 62),
    (Technique::XCycle, "X-cycle", 65),
    (Technique::YCycle, "Y-cycle", 65),
    (Technique::XChain, "X-chain", 66),
    (Technique::Cycle, "Cycle", 70),
    (Technique::ForcingChain, "Forcing chain", 70),
    (Technique::AlignedTriple, "Aligned triple exclusion", 75),
    (Technique::Nishio, "Nishio", 75),
    (Technique::MultipleChains, "Multiple forcing chains", 80),
    (Technique::DynamicChains, "Dynamic forcing chains", 85),
    (Technique::DynamicChainsPlus, "Dynamic forcing chains plus", 90),
    (Technique::NestedChains, "Nested forcing chains", 95),
];

/// The basic techniques, roughly by the time that they take to make progress.
const QUICKEST_FIRST: [Technique; 18] = [
    Technique::HiddenSingleInBlock,
    Technique::LastCell,
    Technique::HiddenSingleInLine,
    Technique::NakedSingle,
    Technique::Pointing,
    Technique::Claiming,
    Technique::DirectPointing,
    Technique::DirectClaiming,
    Technique::DirectHiddenPair,
    Technique::HiddenPair,
    Technique::NakedPair,
    Technique::XyWing,
    Technique::XyzWing,
    Technique::XWing,
    Technique::DirectHiddenTriple,
    Technique::HiddenTriple,
    Technique::NakedTriple,
    Technique::Swordfish,
];

impl Technique {
    /// The pattern techniques that are not basic.
    pub(super) const QUADS: [Technique; 3] =
        [Technique::NakedQuad, Technique::Jellyfish, Technique::HiddenQuad];

    /// Every technique, easiest first.
    pub fn all() -> impl Iterator<Item = Technique> {
        CATALOGUE.iter().map(|&(technique, ..)| technique)
    }

    /// The techniques up to 4.4, easiest first.
    pub(crate) fn basic() -> impl Iterator<Item = Technique> {
        CATALOGUE[..QUICKEST_FIRST.len()].iter().map(|&(technique, ..)| technique)
    }

    /// The name, such as `Naked pair`.
    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    /// The rating of the technique's simplest use. Longer loops and chains rate higher.
    pub fn rating(self) -> Rating {
        Rating::from_tenths(CATALOGUE[self as usize].2)
    }

    /// Returns the basic techniques to try, in order, on a puzzle that has already needed `self`.
    /// Those up to `self` cannot raise the rating, so they go quickest first, without any whose
    /// general form is among them. The harder ones follow, easiest first.
    pub(super) fn agenda(self) -> impl Iterator<Item = Technique> {
        let free = QUICKEST_FIRST.iter().copied().filter(move |technique| *technique <= self);
        let free = free
            .filter(move |technique| technique.general_form().is_none_or(|general| general > self));
        free.chain(Technique::basic().skip(self as usize + 1))
    }

    /// A harder technique that, with hidden singles, does all that this one does.
    fn general_form(self) -> Option<Technique> {
        match self {
            Technique::LastCell => Some(Technique::HiddenSingleInLine),
            Technique::DirectPointing => Some(Technique::Pointing),
            Technique::DirectClaiming => Some(Technique::Claiming),
            Technique::DirectHiddenPair => Some(Technique::HiddenPair),
            Technique::DirectHiddenTriple => Some(Technique::HiddenTriple),
            _ => None,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Rating {
    /// Whether the techniques give any rating in the range.
    pub(crate) fn any_within(range: &RangeInclusive<Rating>) -> bool {
        // Where direct claiming applies, an easier technique does too.
        let basic = Technique::basic().filter(|&technique| technique != Technique::DirectClaiming);
        // No technique rates 5.5, 6.3 or 6.4.
        let others =
            (45..=200).filter(|tenths| ![55, 63, 64].contains(tenths)).map(Rating::from_tenths);
        let (low, high) = Rating::ends(range);
        basic.map(Technique::rating).chain(others).any(|rating| (low..=high).contains(&rating))
    }
}
