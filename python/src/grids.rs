//! Handles grids of any size and variant, and pencilmarks. Python passes and gets them as strings.

use gridlane::files::Damage;
use gridlane::internal::{Symbols, TextReader};
use gridlane::{Grid, GridFault, Shape, Solver, Validator, Variant, Verdict};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::error::value_error;
use crate::input::reader_for;
use crate::run::{Threads, run};

type Validity = Result<Grid, GridFault>;

/// The keyword arguments that the functions of `gridlane.grids` share.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    #[pyo3(item("box"))]
    shape: Option<String>,
    variant: String,
    symbols: Option<String>,
    max_steps: u64,
    threads: Threads,
}

/// Some texts, read as puzzles of one size.
#[pyclass(frozen)]
pub struct AnyGrids {
    texts: Vec<PyBackedStr>,
    reader: TextReader,
    variant: Variant,
    /// Whether the shape of the boxes was given, and not detected from the texts.
    has_named_shape: bool,
    /// The puzzles of the texts that could be read, in order.
    grids: Vec<Grid>,
    /// For each text, why it could not be read; `None` if it could.
    damages: Vec<Option<Damage>>,
    max_steps: u64,
    threads: Threads,
}

#[pymethods]
impl AnyGrids {
    #[new]
    fn new(py: Python, given: Vec<PyBackedStr>, settings: Settings) -> PyResult<AnyGrids> {
        let texts: Vec<&str> = given.iter().map(|text| &**text).collect();
        let (shape, variant) = rules(settings.shape.as_deref(), &settings.variant)?;
        let named = |name: &str| {
            Symbols::named(name).ok_or_else(|| value_error("symbols are 1-G, 0-F or A-P"))
        };
        let symbols = settings.symbols.as_deref().map(named).transpose()?;
        let reader = TextReader::new(&texts, shape, variant, symbols).map_err(value_error)?;
        let (mut grids, Settings { max_steps, threads, .. }) = (Vec::new(), settings);
        let read = |text: &&str| match reader.puzzle(text) {
            Ok(grid) => {
                grids.push(grid);
                None
            }
            Err(damage) => Some(damage),
        };
        let damages = run(py, threads, || texts.iter().map(read).collect())?;
        Ok(AnyGrids {
            texts: given,
            reader,
            variant,
            has_named_shape: shape.is_some(),
            grids,
            damages,
            max_steps,
            threads,
        })
    }

    /// Returns each puzzle's solution, or its verdict if it has no answer.
    fn solve(&self, py: Python, unique: bool) -> PyResult<Vec<String>> {
        self.texts(py, || self.solver().unique(unique).solve_grids(&self.grids))
    }

    fn minimize(&self, py: Python, seed: u64) -> PyResult<Vec<String>> {
        let minimize = || self.solver().minimize_grids(&self.grids, seed).into_iter();
        self.texts(py, || {
            minimize().map(|result| result.map_err(|fault| fault.verdict())).collect()
        })
    }

    fn shuffle(&self, py: Python, seed: u64, copies: u64) -> PyResult<Vec<String>> {
        let copies_of = |(grid, index): (Result<&Grid, &Damage>, u64)| {
            let copy = |copy| {
                grid.map_or(Verdict::Invalid.to_string(), |grid| {
                    grid.shuffled(seed, index * copies + copy).to_string()
                })
            };
            (0..copies).map(copy).collect::<Vec<_>>()
        };
        run(py, self.threads, || self.align(&self.grids).zip(0..).flat_map(copies_of).collect())
    }

    /// Returns each puzzle's number of solutions up to `limit`: -1 for an invalid puzzle, and -2
    /// where the search gave up.
    fn count(&self, py: Python, limit: u64) -> PyResult<Vec<i64>> {
        let counts = run(py, self.threads, || self.solver().count_grids(&self.grids, limit))?;
        let numbers = self.align(counts).map(|count| match count {
            Ok(Some(count)) => count.cast_signed(),
            Ok(None) => -2,
            Err(_) => -1,
        });
        Ok(numbers.collect())
    }

    /// Returns each puzzle's verdict and its cause. The cause is empty for a valid puzzle.
    fn validate(
        &self,
        py: Python,
        solutions: Option<Vec<PyBackedStr>>,
        minimal: bool,
    ) -> PyResult<Vec<(&'static str, String)>> {
        let validator = Validator::new().minimal(minimal).max_steps(self.max_steps);
        let describe = |fault: GridFault| (fault.verdict().word(), fault.to_string());
        let judge = |(index, result): (usize, Result<(&Grid, Validity), &Damage>)| {
            let (puzzle, validity) =
                result.map_err(|damage| (Verdict::Invalid.word(), damage.to_string()))?;
            let is_unique =
                validity.as_ref().err().is_none_or(|fault| fault.verdict() == Verdict::NotMinimal);
            if let Some(solutions) = solutions.as_ref().filter(|_| is_unique) {
                let unread = |damage: Damage| (Verdict::WrongAnswer.word(), damage.to_string());
                puzzle
                    .check(&self.reader.answer(&solutions[index]).map_err(unread)?)
                    .map_err(describe)?;
            }
            validity.map(drop).map_err(describe)
        };
        run(py, self.threads, || {
            let results = self.align(self.grids.iter().zip(validator.validate_grids(&self.grids)));
            let valid = || (Verdict::Unique.word(), String::new());
            results.enumerate().map(|result| judge(result).err().unwrap_or_else(valid)).collect()
        })
    }

    /// Returns `exact`, `blanks` and `right_blanks` for each answer. A puzzle whose size differs
    /// from the batch's is scored at its own size, or is an error if the shape was given.
    fn score_each(&self, py: Python, answers: Vec<PyBackedStr>) -> PyResult<Vec<[u64; 3]>> {
        let score_all = || {
            let mut answered = Vec::new();
            let mut indices = Vec::new();
            for (index, (grid, answer)) in self.align(&self.grids).zip(&answers).enumerate() {
                let text = &self.texts[index];
                let Some(reader) =
                    grid.map_or_else(|_| reader_for(text, self.variant), |_| Some(self.reader))
                else {
                    continue;
                };
                if grid.is_err() && self.has_named_shape {
                    return Err(value_error(format!(
                        "puzzle {index} has another size; leave out box= to score each at its own"
                    )));
                }
                let puzzle = grid.cloned().or_else(|_| reader.puzzle(text)).map_err(value_error)?;
                answered.push((puzzle, reader.answer(answer).ok()));
                indices.push(index);
            }
            let mut counts = vec![[0; 3]; answers.len()];
            for (index, score) in indices.into_iter().zip(self.solver().score_grids(&answered)) {
                counts[index] = [score.exact, score.blanks, score.right_blanks];
            }
            Ok(counts)
        };
        run(py, self.threads, score_all)?
    }
}

impl AnyGrids {
    fn solver(&self) -> Solver {
        Solver::new().max_steps(self.max_steps)
    }

    /// Yields each text's result or damage, given the `results` of the readable texts alone.
    fn align<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = Result<T, &Damage>> {
        let mut results = results.into_iter();
        self.damages
            .iter()
            .map_while(move |damage| damage.as_ref().map(Err).or_else(|| results.next().map(Ok)))
    }

    /// Runs `work`, which gives a result for each readable text. Returns a string for every text: a
    /// grid or a verdict.
    fn texts(
        &self,
        py: Python,
        work: impl FnOnce() -> Vec<Result<Grid, Verdict>> + Send,
    ) -> PyResult<Vec<String>> {
        let text = |result: Result<Result<Grid, Verdict>, &Damage>| match result
            .unwrap_or(Err(Verdict::Invalid))
        {
            Ok(grid) => grid.to_string(),
            Err(verdict) => verdict.to_string(),
        };
        run(py, self.threads, || self.align(work()).map(text).collect())
    }
}

/// Parses a box shape such as `2x3` and a variant such as `windoku`.
pub fn rules(shape: Option<&str>, variant: &str) -> PyResult<(Option<Shape>, Variant)> {
    Ok((
        shape.map(str::parse).transpose().map_err(value_error)?,
        variant.parse().map_err(value_error)?,
    ))
}
