//! The solving engines, and the [`Solver`] that picks one. This module uses no files or threads;
//! the solver's methods on slices are in `parallel.rs`.

mod answer;
mod answers;
mod backend;
mod backtrack;
mod check;
mod count;
mod dispatch;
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
pub use dispatch::solve_batch;
pub use engine::{Engine, UnknownEngine};
pub use lanes::Work;
pub use rate::{
    depth_batch, full_rating_batch, guesses_batch, rate_batch, rates_within_batch, steps_batch,
};
pub use sat::dimacs;
pub use score::{Score, UNREAD_PUZZLE};
pub use search::{count, list_all};
pub use spare::{GridWithout, Without, find_alternatives, have_alternatives};
pub use validate::{Fault, Validator, check_answer, validate_batch};

/// Solves, counts and rates puzzles.
///
/// A solver is only a few settings, and is cheap to copy: the [`Engine`], the [`Backend`], and
/// whether to prove that a solution is unique. Start from [`Solver::new`] and chain the setters.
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
    /// Creates a solver that finds one solution without proving it unique. It uses
    /// [`Engine::Lanes`] and the back end that [`Backend::detect`] picks.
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

    /// Sets whether to prove that a solution is the only one, which takes up to twice as long. A
    /// solvable puzzle then gets [`Answer::Unique`] or [`Answer::Multiple`] instead of
    /// [`Answer::Solved`]. It is off by default.
    #[must_use]
    pub fn unique(self, unique: bool) -> Solver {
        Solver { unique, ..self }
    }

    /// Sets the engine that solves. Counting, rating and validating always use [`Engine::Lanes`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Solver {
        Solver { engine, ..self }
    }

    /// Sets whether [`Engine::Logic`] also uses the techniques rated above 4.4. It is off by
    /// default.
    ///
    /// Some of those techniques are valid only if the solution is unique. So with this set, a
    /// puzzle with several solutions gets [`Answer::Multiple`], even without [`Solver::unique`].
    #[must_use]
    pub fn all_techniques(self, all_techniques: bool) -> Solver {
        Solver { all_techniques, ..self }
    }

    /// Sets how many steps a search may take before it gives up. The default is 100 million.
    ///
    /// For [`Engine::Backtrack`], a step is writing one digit, and the limit applies to each
    /// puzzle.
    ///
    /// For a [`Grid`](crate::Grid) that is not a classic puzzle, a step is about as much work as
    /// one round of propagation on a 9x9 grid. The limit applies to finding the next solution, or
    /// proving that there is none.
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Solver {
        Solver { max_steps, ..self }
    }

    /// Sets the back end. Returns an error if this CPU cannot run it.
    pub fn backend(self, backend: Backend) -> Result<Solver, UnavailableBackend> {
        Ok(Solver { backend: backend.checked()?, ..self })
    }

    /// Returns this solver with an engine that handles every grid. `Backtrack` and `Logic` handle
    /// only classic puzzles, so they are replaced by `Lanes`.
    pub(crate) fn for_any_grid(self) -> Solver {
        if self.engine == Engine::Sat { self } else { self.engine(Engine::Lanes) }
    }

    /// Solves one puzzle. For more than a few, [`Solver::solve_all`] is many times faster.
    ///
    /// If the puzzle has several solutions, which one is found does not depend on the back end, the
    /// threads or the other puzzles in a batch. It may change between releases.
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
