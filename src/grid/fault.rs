//! What can be wrong with a grid or with an answer to it. None of this uses an engine.

use super::{Grid, Rules};
use crate::grid::Verdict;

/// How many differing cells of two solutions are named.
const CELLS_SHOWN: usize = 6;

/// What is wrong with a [`Grid`]. It prints as a [`Fault`](crate::Fault) does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct GridFault {
    verdict: Verdict,
    detail: String,
    solution: Option<Box<Grid>>,
}

impl GridFault {
    /// The fault in one word.
    pub const fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The puzzle's first solution, if it has several or is not minimal.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_deref()
    }

    fn new(verdict: Verdict, detail: impl Into<String>) -> GridFault {
        GridFault { verdict, detail: detail.into(), solution: None }
    }

    pub(crate) fn gave_up() -> GridFault {
        GridFault::new(Verdict::GaveUp, "the search ran out of steps")
    }

    /// The verdict of a puzzle that has no solution, without the work of saying why.
    pub(crate) fn unexplained() -> GridFault {
        GridFault::new(Verdict::Unsolvable, "")
    }

    /// Whether the puzzle has exactly one solution all the same.
    pub(crate) fn is_of_a_unique_puzzle(&self) -> bool {
        self.verdict == Verdict::NotMinimal
    }

    /// The fault of a puzzle that has no solution.
    pub(crate) fn unsolvable(puzzle: &Grid) -> GridFault {
        let empty = (0..puzzle.values().len()).find(|&cell| puzzle.allowed(cell) == 0);
        let empty = empty.map(|cell| format!("{} has no candidate", puzzle.shape().name_of(cell)));
        let detail = empty.or_else(|| puzzle.clash());
        GridFault::new(
            Verdict::Unsolvable,
            detail.as_deref().unwrap_or("no solution, though no two clues clash"),
        )
    }

    pub(crate) fn multiple(first: Grid, second: &Grid) -> GridFault {
        let (a, b) = (first.values(), second.values());
        let mut differing = (0..a.len()).filter(|&cell| a[cell] != b[cell]);
        let shown = differing.by_ref().take(CELLS_SHOWN).map(|cell| {
            let [a, b] = [a[cell], b[cell]].map(|value| first.symbols().of_value(value));
            format!("{} ({a} or {b})", first.shape().name_of(cell))
        });
        let mut detail =
            format!("two solutions differ in {}", shown.collect::<Vec<_>>().join(", "));
        if let more @ 1.. = differing.count() {
            detail += &format!(" and {more} more");
        }
        GridFault { verdict: Verdict::Multiple, detail, solution: Some(Box::new(first)) }
    }

    pub(crate) fn not_minimal(solution: Grid, cell: usize) -> GridFault {
        let clue = solution.symbols().of_value(solution.values()[cell]);
        let detail = format!("the clue {clue} in {} is not needed", solution.shape().name_of(cell));
        GridFault { verdict: Verdict::NotMinimal, detail, solution: Some(Box::new(solution)) }
    }
}

impl Grid {
    /// Checks that `answer` is full, and keeps this puzzle's clues, pencilmarks and rules.
    ///
    /// ```
    /// use gridlane::Grid;
    ///
    /// let puzzle: Grid = "12.......3......".parse()?;
    /// assert!(puzzle.check(&"1234341223414123".parse()?).is_ok());
    /// let fault = puzzle.check(&"1234341223414132".parse()?).unwrap_err();
    /// assert_eq!(fault.to_string(), "3 appears twice in column 3 (r1c3, r4c3)");
    /// # Ok::<(), gridlane::GridError>(())
    /// ```
    pub fn check(&self, answer: &Grid) -> Result<(), GridFault> {
        self.first_slip(answer.values())
            .map_or(Ok(()), |slip| Err(GridFault::new(Verdict::WrongAnswer, slip)))
    }

    fn first_slip(&self, answer: &[u8]) -> Option<String> {
        let (shape, symbol) = (self.shape(), |value| self.symbols().of_value(value));
        if answer.len() != shape.cells() {
            return Some(format!("{} cells, expected {}", answer.len(), shape.cells()));
        }
        if let Some(cell) = answer.iter().position(|&value| value == 0) {
            return Some(format!("{} is blank", shape.name_of(cell)));
        }
        let is_ruled_out = |&cell: &usize| self.allowed(cell) >> (answer[cell] - 1) & 1 == 0;
        let Some(cell) = (0..answer.len()).find(is_ruled_out) else {
            return self.with_values(answer.into()).clash();
        };
        Some(match self.values()[cell] {
            0 => format!("{} is no candidate of {}", symbol(answer[cell]), shape.name_of(cell)),
            clue => format!("{} does not keep its clue {}", shape.name_of(cell), symbol(clue)),
        })
    }

    /// The first two clues that break the rules, in words.
    fn clash(&self) -> Option<String> {
        let (clash, turned) = (self.clash_under(self.rules())?, self.shape().turned());
        Some(if self.may_be_sound() {
            format!("{clash}; with {turned} boxes no clues clash")
        } else {
            clash
        })
    }

    /// Whether no two clues clash, with its boxes one way round or the other.
    pub(crate) fn may_be_sound(&self) -> bool {
        let turned = Rules { shape: self.shape().turned(), ..self.rules() };
        [self.rules(), turned].into_iter().any(|rules| self.clash_under(rules).is_none())
    }

    fn clash_under(&self, rules: Rules) -> Option<String> {
        rules.units().find_map(|unit| {
            let mut seen_in = [None; 26];
            unit.cells(rules.shape).find_map(|cell| {
                let value = Some(self.values()[cell]).filter(|&value| value != 0)?;
                let earlier = seen_in[usize::from(value)].replace(cell as u16)?;
                let [a, b] = [earlier.into(), cell].map(|cell| rules.shape.name_of(cell));
                Some(format!(
                    "{} appears twice in {unit} ({a}, {b})",
                    self.symbols().of_value(value)
                ))
            })
        })
    }
}
