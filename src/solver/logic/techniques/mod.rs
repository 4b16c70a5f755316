//! The techniques, in Sudoku Explainer's order and with its ratings.
//!
//! Each is a function that reports every deduction that the candidates allow. A "direct" technique
//! applies only where its removals would leave a hidden single: it places that digit and removes
//! nothing else.

mod fish;
mod locked;
mod sets;
mod singles;
mod table;
mod wings;

use std::fmt;

use super::deduction::{Deduction, Findings};
use super::{Candidates, Rating};

/// A way to make progress without guessing. Easier techniques sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

type Search = fn(&Candidates, &mut Findings);

/// Each technique's name, its rating in tenths and its function, easiest first.
static CATALOGUE: [(Technique, &str, u8, Search); 18] = [
    (Technique::LastCell, "Last cell", 10, singles::last_cells),
    (Technique::HiddenSingleInBlock, "Hidden single in a box", 12, singles::hidden_in_blocks),
    (Technique::HiddenSingleInLine, "Hidden single in a line", 15, singles::hidden_in_lines),
    (Technique::DirectPointing, "Direct pointing", 17, locked::direct_pointing),
    (Technique::DirectClaiming, "Direct claiming", 19, locked::direct_claiming),
    (Technique::DirectHiddenPair, "Direct hidden pair", 20, sets::direct_hidden::<2>),
    (Technique::NakedSingle, "Naked single", 23, singles::naked),
    (Technique::DirectHiddenTriple, "Direct hidden triple", 25, sets::direct_hidden::<3>),
    (Technique::Pointing, "Pointing", 26, locked::pointing),
    (Technique::Claiming, "Claiming", 28, locked::claiming),
    (Technique::NakedPair, "Naked pair", 30, sets::naked::<2>),
    (Technique::XWing, "X-wing", 32, fish::fish::<2>),
    (Technique::HiddenPair, "Hidden pair", 34, sets::hidden::<2>),
    (Technique::NakedTriple, "Naked triple", 36, sets::naked::<3>),
    (Technique::Swordfish, "Swordfish", 38, fish::fish::<3>),
    (Technique::HiddenTriple, "Hidden triple", 40, sets::hidden::<3>),
    (Technique::XyWing, "XY-wing", 42, wings::wings::<2>),
    (Technique::XyzWing, "XYZ-wing", 44, wings::wings::<3>),
];

/// The techniques, roughly by the time that they take to make progress.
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
    /// Every technique, easiest first.
    pub fn all() -> impl Iterator<Item = Technique> {
        CATALOGUE.iter().map(|&(technique, ..)| technique)
    }

    /// The name, such as `Naked pair`.
    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    /// The rating of a puzzle that needs this technique and no harder one.
    pub fn rating(self) -> Rating {
        Rating::from_tenths(CATALOGUE[self as usize].2)
    }

    /// The techniques to try, in order, on a puzzle that has already needed this one. Nothing up
    /// to it can raise the rating, so those go quickest first; the harder ones go easiest first.
    pub(super) fn agenda(self) -> impl Iterator<Item = Technique> {
        let free = QUICKEST_FIRST.iter().copied().filter(move |it| *it <= self);
        let free = free.filter(move |it| it.general_form().is_none_or(|general| general > self));
        free.chain(Technique::all().skip(self as usize + 1))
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

    /// Shows `visit` each deduction that the technique allows.
    pub(super) fn search(self, state: &Candidates, mut visit: impl FnMut(&Deduction)) {
        CATALOGUE[self as usize].3(state, &mut Findings(&mut visit));
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
