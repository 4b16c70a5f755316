//! Grids of any size and variant, and pencilmarks. They come and go as texts.

use std::fmt::Display;

use gridlane::files::Damage;
use gridlane::internal::{Symbols, TextReader};
use gridlane::{Grid, GridFault, Score, Shape, Solver, Validator, Variant, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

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
    reader: TextReader,
    /// The readable ones, and for every text why it is not among them, if it isn't.
    grids: Vec<Grid>,
    damages: Vec<Option<Damage>>,
    max_steps: u64,
    threads: Threads,
}

#[pymethods]
impl AnyGrids {
    #[new]
    fn new(py: Python, texts: Vec<PyBackedStr>, settings: Settings) -> PyResult<AnyGrids> {
        let texts: Vec<&str> = texts.iter().map(|text| &**text).collect();
        let (shape, variant) = rules(settings.shape.as_deref(), &settings.variant)?;
        let named =
            |name: &str| Symbols::named(name).ok_or_else(|| refusal("symbols are 1-G, 0-F or A-P"));
        let symbols = settings.symbols.as_deref().map(named).transpose()?;
        let reader = TextReader::new(&texts, shape, variant, symbols).map_err(refusal)?;
        let (mut grids, Settings { max_steps, threads, .. }) = (Vec::new(), settings);
        let read = |text: &&str| reader.puzzle(text).map(|grid| grids.push(grid)).err();
        let damages = run(py, threads, || texts.iter().map(read).collect())?;
        Ok(AnyGrids { reader, grids, damages, max_steps, threads })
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

    /// `exact`, `blanks` and `right_blanks` of each answer.
    fn score_each(&self, py: Python, answers: Vec<PyBackedStr>) -> PyResult<Vec<[u64; 3]>> {
        run(py, self.threads, || {
            let pairs = self.align(&self.grids).zip(&answers);
            let answered = pairs.filter_map(|(grid, answer)| {
                Some((grid.ok()?.clone(), self.reader.answer(answer).ok()))
            });
            let scores = self.align(self.solver().score_grids(&answered.collect::<Vec<_>>()));
            scores
                .map(|it| it.unwrap_or_default())
                .map(|it: Score| [it.exact, it.blanks, it.right_blanks])
                .collect()
        })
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
