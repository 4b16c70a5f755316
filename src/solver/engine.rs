//! The solving algorithms that a user can choose from, and their names.

use std::fmt;
use std::str::FromStr;

/// A solving algorithm. Choose one with [`Solver::engine`](super::Solver::engine).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Constraint propagation and backtracking on hundreds of puzzles at once. This is the default,
    /// and by far the fastest.
    #[default]
    Lanes,
    /// Textbook backtracking, one cell at a time. It answers
    /// [`Answer::GaveUp`](super::Answer::GaveUp) once it has used up
    /// [`Solver::max_steps`](super::Solver::max_steps).
    Backtrack,
    /// The named techniques that people use, without guessing. It answers
    /// [`Answer::Stuck`](super::Answer::Stuck) if they are not enough; see
    /// [`Solver::all_techniques`](super::Solver::all_techniques).
    Logic,
    /// A general-purpose SAT solver.
    Sat,
}

/// The error from parsing a name that no [`Engine`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no engine; they are {names}", names = Engine::ALL.map(Engine::name).join(", "))]
pub struct UnknownEngine(String);

impl Engine {
    pub(super) const ALL: [Engine; 4] =
        [Engine::Lanes, Engine::Backtrack, Engine::Logic, Engine::Sat];

    /// Returns the name that the command line and [`FromStr`] accept, such as `lanes`.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Lanes => "lanes",
            Engine::Backtrack => "backtrack",
            Engine::Logic => "logic",
            Engine::Sat => "sat",
        }
    }
}

impl FromStr for Engine {
    type Err = UnknownEngine;

    fn from_str(name: &str) -> Result<Engine, UnknownEngine> {
        let found = Engine::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| UnknownEngine(name.to_owned()))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
