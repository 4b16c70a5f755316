//! Describes what is wrong with a grid or with an answer to it. None of this uses an engine.

use std::fmt;

use super::{Grid, GridRef, Rules, Verdict};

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

    pub(crate) fn new(verdict: Verdict, detail: String, solution: Option<GridRef>) -> GridFault {
        GridFault { verdict, detail, solution: solution.map(|grid| Box::new(grid.into())) }
    }
}

impl Grid {
    /// Checks that `answer` solves this puzzle: it has no blanks, and it agrees with the puzzle's
    /// clues, pencilmarks and rules. The error describes the first mistake.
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
        let mistake = self.view().first_mistake(answer.values());
        mistake.map_or(Ok(()), |mistake| Err(GridFault::new(Verdict::WrongAnswer, mistake, None)))
    }
}

impl GridRef<'_> {
    /// Describes the first reason why `answer` does not solve this puzzle, such as `r1c2 is blank`.
    /// Returns `None` if it does solve it.
    pub fn first_mistake(self, answer: &[u8]) -> Option<String> {
        let (shape, symbol) = (self.shape(), |value| self.symbols.of_value(value));
        if answer.len() != shape.cells() {
            return Some(format!("{} cells, expected {}", answer.len(), shape.cells()));
        }
        if let Some(cell) = answer.iter().position(|&value| value == 0) {
            return Some(format!("{} is blank", shape.name_of(cell)));
        }
        let is_ruled_out = |&cell: &usize| self.allowed(cell) >> (answer[cell] - 1) & 1 == 0;
        let Some(cell) = (0..answer.len()).find(is_ruled_out) else {
            return GridRef::new(self.notation(), answer).clash();
        };
        Some(match self.values[cell] {
            0 => format!("{} is no candidate of {}", symbol(answer[cell]), shape.name_of(cell)),
            clue => format!("{} does not keep its clue {}", shape.name_of(cell), symbol(clue)),
        })
    }

    /// Whether `answer` solves this puzzle. It is faster than [`GridRef::first_mistake`], since it
    /// rejects most wrong answers without building a message.
    pub fn is_completed_by(self, answer: &[u8]) -> bool {
        let keeps = |(&clue, &given): (&u8, &u8)| (given != 0) & ((clue == 0) | (clue == given));
        self.values.iter().zip(answer).all(keeps) && self.first_mistake(answer).is_none()
    }

    /// Explains why this puzzle, which is known to be unsolvable, has no solution.
    pub fn why_unsolvable(self) -> String {
        let empty = self.pencilmarks.and_then(|cells| cells.iter().position(|&digits| digits == 0));
        (empty.map(|cell| format!("{} has no candidate", self.shape().name_of(cell))))
            .or_else(|| self.clash())
            .unwrap_or_else(|| "no solution, though no two clues clash".to_owned())
    }

    /// Whether the clues are free of clashes, either with the grid's boxes or with those turned on
    /// their side (`3x2` for `2x3`).
    pub fn may_be_valid(self) -> bool {
        let turned = Rules { shape: self.shape().turned(), ..self.rules };
        [self.rules, turned]
            .into_iter()
            .any(|rules| GridRef { rules, ..self }.first_clash().is_none())
    }

    /// Describes the first two clues that clash, and says so if none would with the boxes turned.
    fn clash(self) -> Option<String> {
        let (clash, turned) = (self.first_clash()?, self.shape().turned());
        let is_mended = turned != self.shape() && self.may_be_valid();
        Some(if is_mended { format!("{clash}; with {turned} boxes no clues clash") } else { clash })
    }

    fn first_clash(self) -> Option<String> {
        if let Some(puzzle) = self.as_puzzle() {
            return puzzle.clash().map(|clash| clash.to_string());
        }
        self.rules.units().find_map(|unit| {
            let mut seen_in = [None; 26];
            unit.cells(self.shape()).find_map(|cell| {
                let value = Some(self.values[cell]).filter(|&value| value != 0)?;
                let earlier = seen_in[usize::from(value)].replace(cell as u16)?;
                let [a, b] = [earlier.into(), cell].map(|cell| self.shape().name_of(cell));
                Some(format!("{} appears twice in {unit} ({a}, {b})", self.symbols.of_value(value)))
            })
        })
    }
}

/// Two solutions of one puzzle. They print as
/// `two solutions differ in r1c2 (3 or 5), r1c7 (5 or 3) and 9 more`.
pub struct Differences<'a>(pub [GridRef<'a>; 2]);

impl fmt::Display for Differences<'_> {
    /// Builds the text by hand, since `write!` would take longer than finding the solutions did.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([a, b], side) = (self.0.map(GridRef::values), self.0[0].shape().side());
        let symbol = |value: u8| self.0[0].symbols.alphabet()[usize::from(value)];
        let differing = (0..a.len()).filter(|&cell| a[cell] != b[cell]);
        let mut list = smallvec::SmallVec::<[u8; 128]>::new();
        for cell in differing.take(CELLS_SHOWN) {
            for (prefix, number) in [(&b", r"[..], cell / side + 1), (b"c", cell % side + 1)] {
                let digits = [b'0' + number as u8 / 10, b'0' + number as u8 % 10];
                list.extend_from_slice(prefix);
                list.extend_from_slice(&digits[usize::from(number < 10)..]);
            }
            let [a, b] = [a[cell], b[cell]].map(symbol);
            list.extend_from_slice(&[b' ', b'(', a, b' ', b'o', b'r', b' ', b, b')']);
        }
        f.write_str("two solutions differ in")?;
        f.write_str(str::from_utf8(&list).expect("symbols are ASCII").trim_start_matches(','))?;
        match a.iter().zip(b).filter(|(a, b)| a != b).count().saturating_sub(CELLS_SHOWN) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differences(first: &str, second: &str) -> String {
        let [first, second]: [Grid; 2] = [first, second].map(|text| text.parse().unwrap());
        Differences([first.view(), second.view()])
            .to_string()
            .replace("two solutions differ in ", "")
    }

    #[test]
    fn differences_name_the_first_six_cells_and_count_the_rest() {
        let first =
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
        assert_eq!(
            differences(first, &first.replace("761423426853791", "763421426851793")),
            "r4c6 (1 or 3), r4c9 (3 or 1), r5c6 (3 or 1), r5c9 (1 or 3)"
        );
        assert_eq!(
            differences(first, &first.replace('1', "x").replace('9', "1").replace('x', "9")),
            "r1c7 (9 or 1), r1c8 (1 or 9), r2c4 (1 or 9), r2c5 (9 or 1), r3c1 (1 or 9), \
             r3c2 (9 or 1) and 12 more"
        );
        let large = |last: &str| format!("{last:1>144}");
        assert_eq!(differences(&large("A"), &large("C")), "r12c12 (A or C)");
    }
}
