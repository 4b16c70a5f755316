//! The *pattern techniques*: singles, sets, locked candidates, fish and wings.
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

use super::candidates::Candidates;
use super::deduction::{Deduction, Findings};
use super::technique::Technique;

impl Technique {
    /// Calls `visit` with each deduction that this technique finds. Panics unless it is a pattern
    /// technique.
    pub(super) fn search(self, state: &Candidates, mut visit: impl FnMut(&Deduction)) {
        self.pattern_search()(state, &mut Findings(&mut visit));
    }

    fn pattern_search(self) -> fn(&Candidates, &mut Findings) {
        match self {
            Technique::LastCell => singles::last_cells,
            Technique::HiddenSingleInBlock => singles::hidden_in_blocks,
            Technique::HiddenSingleInLine => singles::hidden_in_lines,
            Technique::DirectPointing => locked::direct_pointing,
            Technique::DirectClaiming => locked::direct_claiming,
            Technique::DirectHiddenPair => sets::direct_hidden::<2>,
            Technique::NakedSingle => singles::naked,
            Technique::DirectHiddenTriple => sets::direct_hidden::<3>,
            Technique::Pointing => locked::pointing,
            Technique::Claiming => locked::claiming,
            Technique::NakedPair => sets::naked::<2>,
            Technique::XWing => fish::fish::<2>,
            Technique::HiddenPair => sets::hidden::<2>,
            Technique::NakedTriple => sets::naked::<3>,
            Technique::Swordfish => fish::fish::<3>,
            Technique::HiddenTriple => sets::hidden::<3>,
            Technique::XyWing => wings::wings::<2>,
            Technique::XyzWing => wings::wings::<3>,
            Technique::NakedQuad => sets::naked::<4>,
            Technique::Jellyfish => fish::fish::<4>,
            Technique::HiddenQuad => sets::hidden::<4>,
            _ => unreachable!("{self} is no technique of patterns"),
        }
    }
}
