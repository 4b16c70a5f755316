//! The engines, and the [`Solver`] that picks one. Nothing here knows of files or threads: the
//! solver's calls on slices are in `parallel.rs`.

mod answer;
mod answers;
mod backend;
mod backtrack;
mod check;
mod count;
mod engine;
mod lanes;
pub mod logic;
mod matching;
mod rate;
mod sat;
mod score;
mod search;
mod spare;
mod validate;

use crate::grid::Puzzle;
pub use answer::Answer;
pub use answers::{Answers, Judged};
pub use backend::{Backend, UnavailableBackend};
pub use backtrack::DEFAULT_MAX_STEPS;
pub use check::{Checked, Checks, OUT_OF_STEPS};
pub use count::{count_batch, list_batch};
pub use engine::{Engine, UnknownEngine, solve_batch};
pub use lanes::Work;
pub use rate::{
    depth_batch, full_rating_batch, guesses_batch, rate_batch, rates_within_batch, steps_batch,
};
pub use sat::dimacs;
pub use score::{Score, UNREAD_PUZZLE};
pub use search::{count, list_all};
pub use spare::{GridWithout, Without, find_alternatives, have_alternatives};
pub use validate::{Fault, Validator, check_answer, validate_batch};

/// How to solve: with which engine, on which back end, and whether to prove uniqueness.
///
/// ```
/// use gridlane::{Answer, Puzzle, Solver};
///
/// let solver = Solver::new().unique(true);
/// assert_eq!(solver.solve(&Puzzle::EMPTY), Answer::Multiple);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    backend: Backend,
    engine: Engine,
    unique: bool,
    all_techniques: bool,
    max_steps: u64,
}

impl Solver {
    /// A solver that finds one solution, on the back end that [`Backend::detect`] picks.
    pub fn new() -> Solver {
        let (backend, engine) = (Backend::detect(), Engine::Lanes);
        Solver {
            backend,
            engine,
            unique: false,
            all_techniques: false,
            max_steps: DEFAULT_MAX_STEPS,
        }
    }

    /// Whether to prove that the solution is the only one, which takes up to twice as long.
    #[must_use]
    pub fn unique(self, unique: bool) -> Solver {
        Solver { unique, ..self }
    }

    /// Solves with this engine. Counting, rating and validating always use [`Engine::Lanes`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Solver {
        Solver { engine, ..self }
    }

    /// Whether [`Engine::Logic`] goes on beyond the techniques up to 4.4. Some of the others hold
    /// only where there is one solution, so a puzzle with several then gets [`Answer::Multiple`].
    #[must_use]
    pub fn all_techniques(self, all_techniques: bool) -> Solver {
        Solver { all_techniques, ..self }
    }

    /// How many digits [`Engine::Backtrack`] may write for one puzzle; 100 million by default.
    ///
    /// It is also the budget of a [`Grid`](crate::Grid)'s search, for finding its next solution or
    /// that there is none. A step there is about as much work as one round on a 9x9 grid.
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Solver {
        Solver { max_steps, ..self }
    }

    /// Uses this back end, if the CPU has it.
    pub fn backend(self, backend: Backend) -> Result<Solver, UnavailableBackend> {
        Ok(Solver { backend: backend.checked()?, ..self })
    }

    /// The same solver, with the lanes in place of an engine that serves only classic puzzles.
    pub(crate) fn for_any_grid(self) -> Solver {
        if self.engine == Engine::Sat { self } else { self.engine(Engine::Lanes) }
    }

    /// Solves one puzzle. For more than a few, [`Solver::solve_all`] is many times faster.
    ///
    /// Of several solutions, the one found depends on the puzzle alone, but may change between
    /// releases.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        let mut answers = [Answer::Unsolvable];
        solve_batch(self, &[*puzzle], &mut answers);
        answers[0]
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}
