//! The methods of searching for chains, and the helpers that each depth of dynamic chains has.

use crate::solver::logic::rating::Rating;
use crate::solver::logic::technique::Technique;

/// A way to search for chains. Each covers one or more techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Static,
    Nishio,
    Multiple,
    Dynamic(Depth),
}

impl Method {
    /// Returns the methods that come after static chains, in the order in which they are tried.
    pub fn branching() -> impl Iterator<Item = Method> {
        [Method::Nishio, Method::Multiple].into_iter().chain((0..=DEEPEST).map(Method::Dynamic))
    }

    /// Returns the rating of the method's shortest chains.
    pub fn least_rating(self) -> Rating {
        match self {
            Method::Static => Technique::XCycle.rating(),
            Method::Nishio => Technique::Nishio.rating(),
            Method::Multiple => Technique::MultipleChains.rating(),
            Method::Dynamic(depth) => base_rating(depth),
        }
    }
}

/// The level of a dynamic chain, from 0 to 5. It decides which helpers a trial has.
pub type Depth = u8;

const DEEPEST: Depth = 5;

/// Returns the rating of the shortest dynamic chains of a depth: 8.5, plus 0.5 for each level.
pub fn base_rating(depth: Depth) -> Rating {
    Rating::from_tenths(Technique::DynamicChains.rating().tenths() + 5 * depth)
}

/// A technique that a trial turns to when no single is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helper {
    /// Locked candidates, or else hidden pairs, or else naked pairs, or else X-wings.
    Patterns,
    Chains(Method),
}

/// The helpers of each depth, in the order in which they are tried.
pub fn helpers_at(depth: Depth) -> &'static [Helper] {
    use {Helper::*, Method::*};
    match depth {
        0 => &[],
        1 => &[Patterns],
        2 => &[Patterns, Chains(Static)],
        3 => &[Patterns, Chains(Static), Chains(Multiple)],
        4 => &[Patterns, Chains(Dynamic(0))],
        _ => &[Patterns, Chains(Dynamic(0)), Chains(Dynamic(2))],
    }
}
