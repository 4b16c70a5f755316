//! Checks a solver's answers to the puzzles of one pass.

use super::sets::Portion;
use crate::Verdict;
use crate::cli::human::counted;
use crate::solver::Judged;

/// How a solver has done on a portion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// The answers that are wrong, missing or left over.
    pub wrong: usize,
    /// The puzzles on which the solver says that it got stuck or gave up.
    pub unfinished: usize,
    /// How many answers were given.
    pub answers: usize,
    /// The index of the first answer that is wrong.
    pub first_wrong: Option<usize>,
}

impl Marks {
    /// Says what is wrong with the answers to a `portion`, so that the user can try it again.
    pub fn mistakes(&self, portion: &Portion) -> Option<String> {
        let count = portion.puzzles.len();
        if self.answers == count {
            let puzzle = portion.puzzles.get(self.first_wrong?);
            return Some(format!("{} of {count} answers wrong, first to {puzzle}", self.wrong));
        }
        let hint = if self.answers > count { ", as each line of text counts as one" } else { "" };
        let (answers, puzzles) =
            (counted(self.answers as u64, "answer"), counted(count as u64, "puzzle"));
        Some(format!("wrong number of answers: {answers} for {puzzles}{hint}"))
    }
}

/// Checks a solver's answers one by one.
pub struct Marker<'a> {
    portion: &'a Portion<'a>,
    /// Whether the solver had to prove that a solution is the only one.
    unique: bool,
    marks: Marks,
}

impl<'a> Marker<'a> {
    pub fn new(portion: &'a Portion<'a>, unique: bool) -> Marker<'a> {
        Marker { portion, unique, marks: Marks::default() }
    }

    /// Checks the next answer. The verdict `Invalid` stands for any answer without a full grid,
    /// since each solver has its own way to say that there is none.
    pub fn mark(&mut self, answer: Judged) {
        let index = self.marks.answers;
        if self.is_done() || !self.is_right(index, answer) {
            self.marks.wrong += 1;
            self.marks.first_wrong.get_or_insert(index);
        }
        self.marks.unfinished += usize::from(matches!(answer.0, Verdict::Stuck | Verdict::GaveUp));
        self.marks.answers += 1;
    }

    /// Whether every puzzle has had its answer.
    pub fn is_done(&self) -> bool {
        self.marks.answers >= self.portion.puzzles.len()
    }

    pub fn finish(self) -> Marks {
        let missing = self.portion.puzzles.len().saturating_sub(self.marks.answers);
        Marks { wrong: self.marks.wrong + missing, ..self.marks }
    }

    /// A grid is checked against the rules. Any other claim is checked against the verdict on the
    /// puzzle's original.
    fn is_right(&self, index: usize, (claim, grid): Judged) -> bool {
        let Portion { set, puzzles, originals, .. } = self.portion;
        let truth = || set.verdicts()[originals[index] as usize];
        let must_say_multiple = || self.unique && truth() == Verdict::Multiple;
        match (claim, grid) {
            (_, Some(grid)) => {
                puzzles.get(index).is_completed_by(grid.values()) && !must_say_multiple()
            }
            (Verdict::Stuck | Verdict::GaveUp, None) => true,
            _ if truth() == Verdict::GaveUp => true,
            (Verdict::Invalid, None) => truth() == Verdict::Unsolvable || must_say_multiple(),
            (claim, None) => claim == truth(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::sets::{Copies, Set};
    use super::*;
    use crate::grid::{GridRef, GridSlice};
    use crate::{Generator, Puzzle};

    #[test]
    fn each_kind_of_wrong_answer_is_marked() {
        let [(puzzle, solution), (other, _)] = Generator::new(1).generate(2).unwrap()[..] else {
            panic!()
        };
        let unsolvable: Puzzle = format!("12345678.........9{}", ".".repeat(63)).parse().unwrap();
        let marks = |puzzle: Puzzle, unique, answers: &[Judged]| {
            let set = Set::new(String::new(), GridSlice::from(&[puzzle][..]).to_grids());
            let mut copies = Copies::new(&set, None);
            let portion = copies.portion(0..1);
            let mut marker = Marker::new(&portion, unique);
            answers.iter().for_each(|&answer| marker.mark(answer));
            marker.finish().wrong
        };
        let (solved, no_grid) =
            ((Verdict::Solved, Some(GridRef::from(&solution))), (Verdict::Invalid, None));
        for (puzzle, unique, answers, wrong) in [
            (puzzle, true, &[solved][..], 0),
            (puzzle, true, &[], 1),
            (puzzle, true, &[solved, solved], 1),
            (other, false, &[solved], 1),
            (puzzle, false, &[no_grid], 1),
            (puzzle, true, &[(Verdict::Multiple, None)], 1),
            (puzzle, false, &[(Verdict::Unsolvable, None)], 1),
            (unsolvable, false, &[no_grid], 0),
            (Puzzle::EMPTY, false, &[solved], 0),
            (Puzzle::EMPTY, false, &[no_grid], 1),
            (Puzzle::EMPTY, true, &[solved], 1),
            (Puzzle::EMPTY, true, &[no_grid], 0),
        ] {
            assert_eq!(marks(puzzle, unique, answers), wrong, "{puzzle} {unique} {answers:?}");
        }
    }
}
