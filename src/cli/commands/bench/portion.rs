//! The puzzles of one pass, and the check of a solver's answers to them.

use std::ops::Range;

use super::sets::Set;
use crate::cli::human::counted;
use crate::executor::{batch_size, for_each_batch};
use crate::grid::GridSlice;
use crate::solver::{Answers, Checked, Checks, Judged};
use crate::{Engine, Solver, Verdict};

/// So many of a set's unsolvable puzzles are confirmed by the SAT engine, which is slow.
const CONFIRMED: usize = 100;

/// Some consecutive copies of a set's puzzles.
pub struct Portion<'a> {
    pub set: &'a Set,
    /// Where they stand among all copies.
    pub range: Range<usize>,
    pub puzzles: GridSlice<'a>,
    /// For each puzzle, the index of its original in the set.
    pub originals: &'a [u32],
}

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

/// The validator's verdict on each puzzle. Its solutions are checked against the rules, and the
/// first of the puzzles that it calls unsolvable are given to the SAT engine.
pub fn true_verdicts(puzzles: GridSlice) -> Vec<Verdict> {
    let batches = Vec::from_iter(puzzles.chunks(batch_size(puzzles.len())));
    let verdicts = for_each_batch(batches.into_iter(), |batch| {
        let checks = Checks::of(&Solver::new(), batch, false);
        assert!(checks.iter().all(has_true_solutions), "the validator gave a wrong solution");
        Vec::from_iter(checks.iter().map(Checked::verdict))
    });
    let (verdicts, sat) = (verdicts.concat(), Solver::new().engine(Engine::Sat));
    let unsolvable = (0..verdicts.len()).filter(|&index| verdicts[index] == Verdict::Unsolvable);
    for index in unsolvable.filter(|&index| puzzles.get(index).may_be_valid()).take(CONFIRMED) {
        let answers = Answers::of(&sat, puzzles.slice(index..index + 1));
        assert!(answers.iter().all(|(_, grid)| grid.is_none()), "the validator missed a solution");
    }
    verdicts
}

fn has_true_solutions(checked: Checked) -> bool {
    let (first, second) = (checked.first_solution(), checked.second_solution());
    let mut solutions = first.into_iter().chain(second);
    (first.is_none() || first != second)
        && solutions.all(|solution| checked.puzzle().is_completed_by(solution.values()))
}

#[cfg(test)]
mod tests {
    use super::super::sets::Copies;
    use super::*;
    use crate::grid::GridRef;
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
