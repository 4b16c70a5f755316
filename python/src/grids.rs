//! Grids of any size and variant, and pencilmarks. They come and go as texts.

use std::fmt::Display;

use gridlane::files::Damage;
use gridlane::internal::{Symbols, TextReader};
use gridlane::{Grid, GridFault, Shape, Solver, Validator, Variant, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::input::reader_for;
use crate::run::{Threads, run};

type Validity = Result<Grid, GridFault>;

/// The keywords that say what is played, and how hard to try.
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
    has_named_shape: bool,
    /// The readable ones, and for every text why it is not among them, if it isn't.
    grids: Vec<Grid>,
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
        let named =
            |name: &str| Symbols::named(name).ok_or_else(|| refusal("symbols are 1-G, 0-F or A-P"));
        let symbols = settings.symbols.as_deref().map(named).transpose()?;
        let reader = TextReader::new(&texts, shape, variant, symbols).map_err(refusal)?;
        let (mut grids, Settings { max_steps, threads, .. }) = (Vec::new(), settings);
        let read = |text: &&str| reader.puzzle(text).map(|grid| grids.push(grid)).err();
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

    /// Each solution, or a verdict in its place.
    fn solve(&self, py: Python, unique: bool) -> PyResult<Vec<String>> {
        self.texts(py, || self.solver().unique(unique).solve_grids(&self.grids))
    }

    fn minimize(&self, py: Python, seed: u64) -> PyResult<Vec<String>> {
        let minimize = || self.solver().minimize_grids(&self.grids, seed).into_iter();
        self.texts(py, || minimize().map(|it| it.map_err(|fault| fault.verdict())).collect())
    }

    fn shuffle(&self, py: Python, seed: u64, copies: u64) -> PyResult<Vec<String>> {
        let of_one = |(grid, index): (Result<&Grid, &Damage>, u64)| {
            let copy = |copy| {
                grid.map_or(Verdict::Invalid.to_string(), |it| {
                    it.shuffled(seed, index * copies + copy).to_string()
                })
            };
            (0..copies).map(copy).collect::<Vec<_>>()
        };
        run(py, self.threads, || self.align(&self.grids).zip(0..).flat_map(of_one).collect())
    }

    /// -1 for an invalid puzzle, and -2 where the search gave up.
    fn count(&self, py: Python, limit: u64) -> PyResult<Vec<i64>> {
        let counts = run(py, self.threads, || self.solver().count_grids(&self.grids, limit))?;
        Ok(self
            .align(counts)
            .map(|it| it.map_or(-1, |it| it.map_or(-2, u64::cast_signed)))
            .collect())
    }

    /// Each verdict, and if it is a fault, its cause.
    fn validate(
        &self,
        py: Python,
        solutions: Option<Vec<PyBackedStr>>,
        minimal: bool,
    ) -> PyResult<Vec<(&'static str, String)>> {
        let validator = Validator::new().minimal(minimal).max_steps(self.max_steps);
        let told = |fault: GridFault| (fault.verdict().word(), fault.to_string());
        let judge = |(index, result): (usize, Result<(&Grid, Validity), &Damage>)| {
            let (puzzle, validity) =
                result.map_err(|it| (Verdict::Invalid.word(), it.to_string()))?;
            let is_unique =
                validity.as_ref().err().is_none_or(|it| it.verdict() == Verdict::NotMinimal);
            if let Some(solutions) = solutions.as_ref().filter(|_| is_unique) {
                let unread = |it: Damage| (Verdict::WrongAnswer.word(), it.to_string());
                puzzle
                    .check(&self.reader.answer(&solutions[index]).map_err(unread)?)
                    .map_err(told)?;
            }
            validity.map(drop).map_err(told)
        };
        run(py, self.threads, || {
            let results = self.align(self.grids.iter().zip(validator.validate_grids(&self.grids)));
            let sound = || (Verdict::Unique.word(), String::new());
            results.enumerate().map(|it| judge(it).err().unwrap_or_else(sound)).collect()
        })
    }

    /// `exact`, `blanks` and `right_blanks` of each answer. A puzzle that is not of the batch's size
    /// is scored at its own, unless the size was named.
    fn score_each(&self, py: Python, answers: Vec<PyBackedStr>) -> PyResult<Vec<[u64; 3]>> {
        let score_all = || {
            let mut answered = Vec::new();
            let mut places = Vec::new();
            for (index, (grid, answer)) in self.align(&self.grids).zip(&answers).enumerate() {
                let text = &self.texts[index];
                let Some(reader) =
                    grid.map_or_else(|_| reader_for(text, self.variant), |_| Some(self.reader))
                else {
                    continue;
                };
                if grid.is_err() && self.has_named_shape {
                    return Err(refusal(format!(
                        "puzzle {index} has another size; leave out box= to score each at its own"
                    )));
                }
                let puzzle = grid.cloned().or_else(|_| reader.puzzle(text)).map_err(refusal)?;
                answered.push((puzzle, reader.answer(answer).ok()));
                places.push(index);
            }
            let mut counts = vec![[0; 3]; answers.len()];
            for (index, score) in places.into_iter().zip(self.solver().score_grids(&answered)) {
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

    /// Each text's result, given those of the readable ones.
    fn align<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = Result<T, &Damage>> {
        let mut results = results.into_iter();
        self.damages
            .iter()
            .map_while(move |damage| damage.as_ref().map(Err).or_else(|| results.next().map(Ok)))
    }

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

/// The shape and the variant with these names.
pub fn rules(shape: Option<&str>, variant: &str) -> PyResult<(Option<Shape>, Variant)> {
    Ok((shape.map(str::parse).transpose().map_err(refusal)?, variant.parse().map_err(refusal)?))
}

fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
