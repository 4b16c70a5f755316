//! Finds the canonical form by branch and bound over lines and labels.
//!
//! The search starts breadth first, which wastes no work below a row that is later beaten, and for
//! most puzzles it ends that way too. Once the queue is full it goes depth first. That needs no
//! memory, and can skip the branches that a symmetry of the puzzle makes equivalent.

use fearless_simd::Simd;

use super::columns::Columns;
use super::labels::Labels;
use super::lines::{Lines, bits};
use super::node::Node;
use super::row::Row;
use crate::grid::Puzzle;

/// How many nodes may be queued in one search.
const MOST_QUEUED: usize = 96;

pub struct Search<'a, S: Simd> {
    lines: &'a Lines<S>,
    /// The smallest row found so far at each depth. The entries after a [`Row::WORST`] are out of
    /// date.
    best: [Row; 10],
    /// How often `best` has changed.
    improvements: u64,
    /// The nodes that wait to be expanded, each with its last row.
    queue: Vec<(Node<S>, Row)>,
}

/// How the search of a branch ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    /// The branch was searched, or is queued to be.
    Covered,
    /// The branch reached the best form a second time. So the puzzle has a symmetry that turns this
    /// branch into the one that got there first, and the rest of it can hold nothing new.
    Repeat,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    pub fn new(lines: &'a Lines<S>) -> Self {
        Search {
            lines,
            best: [Row::WORST; 10],
            improvements: 0,
            queue: Vec::with_capacity(MOST_QUEUED),
        }
    }

    /// Returns the smallest form. The search starts from the `openings` of a solved grid, whose top
    /// row is already placed, or from no rows at all if there are none.
    #[inline(always)]
    pub fn run(mut self, openings: &[Node<S>]) -> Puzzle {
        let simd = self.lines.simd;
        if openings.is_empty() {
            self.try_lines(&Node::root(Columns::all_tied(simd), Labels::none(simd)));
        }
        for opening in openings {
            self.best[0] = Row::ASCENDING;
            self.try_lines(opening);
        }
        self.work_through_queue();
        self.form()
    }

    #[inline(always)]
    fn work_through_queue(&mut self) {
        let mut done = 0;
        while let Some(&(node, row)) = self.queue.get(done) {
            if row == self.best[node.depth - 1] {
                self.try_lines(&node);
            }
            done += 1;
        }
    }

    #[inline(always)]
    fn form(&self) -> Puzzle {
        let mut values = [0; 81];
        for (cells, row) in values.as_chunks_mut::<9>().0.iter_mut().zip(&self.best) {
            *cells = std::array::from_fn(|place| row.cell(place));
        }
        Puzzle::from_trusted(values)
    }

    /// Branches on which line makes the next row.
    #[inline(always)]
    fn try_lines(&mut self, node: &Node<S>) -> Branch {
        let lines = node.promising(self.lines, self.best[node.depth]);
        self.try_each(lines, |search, line| search.place(*node, line))
    }

    /// Branches on which of `digits` in `line` gets the next label.
    #[inline(always)]
    fn try_digits(&mut self, node: Node<S>, line: usize, digits: u32) -> Branch {
        self.try_each(
            digits,
            #[inline(always)]
            |search, digit| {
                let mut child = node;
                child.labels = node.labels.with(digit as u8);
                search.place(child, line)
            },
        )
    }

    /// Tries each set bit of `choices`. A [`Branch::Repeat`] ends the loop and is passed up, until
    /// it reaches the loop during which the best form was found.
    #[inline(always)]
    fn try_each(&mut self, choices: u32, try_one: impl Fn(&mut Self, usize) -> Branch) -> Branch {
        let before = self.improvements;
        for choice in bits(choices) {
            if try_one(self, choice) == Branch::Repeat && self.improvements == before {
                return Branch::Repeat;
            }
        }
        Branch::Covered
    }

    /// Makes `line` the next row. The search recurses through here, so it cannot be inlined.
    #[inline]
    fn place(&mut self, node: Node<S>, line: usize) -> Branch {
        self.lines.simd.vectorize(
            #[inline(always)]
            || self.sort_and_label(node, line),
        )
    }

    #[inline(always)]
    fn sort_and_label(&mut self, mut node: Node<S>, line: usize) -> Branch {
        let values = self.lines.get(line);
        let mut row = node.sort_by(values);
        if !self.lines.clashes(line) {
            row = node.label_untied(values, row);
        }
        if row.filled_with(node.labels.next()) > self.best[node.depth] {
            return Branch::Covered;
        }
        match row.first_unlabelled() {
            Some(place) => self.try_digits(node, line, node.contenders(values, place)),
            None => self.finish_row(node.after(line), row),
        }
    }

    /// Records `row`, the last row of `node`, which is at least as small as the best at its depth.
    /// Then it queues the node, or expands it at once if the queue is full.
    #[inline(always)]
    fn finish_row(&mut self, node: Node<S>, row: Row) -> Branch {
        let improves = row < self.best[node.depth - 1];
        if improves {
            self.best[node.depth - 1..=node.depth].copy_from_slice(&[row, Row::WORST]);
            self.improvements += 1;
        }
        match node.depth {
            9 if improves => Branch::Covered,
            9 => Branch::Repeat,
            _ if self.queue.len() == MOST_QUEUED => self.try_lines(&node),
            _ => {
                self.queue.push((node, row));
                Branch::Covered
            }
        }
    }
}
