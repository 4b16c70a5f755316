//! A finding's reasoning in full, inference by inference.

use std::rc::Rc;

use super::choice::Choice;
use super::graph::{Fact, Graph};
use super::helpers;
use crate::grid::{Cell, Digit};
use crate::solver::logic::deduction::Pattern;
use crate::solver::logic::masks::FULL;
use crate::solver::logic::technique::Technique;

/// The reasoning of a finding, as one or more branches of inferences.
pub struct Proof {
    pub form: Form,
    /// The inferences of each branch. A branch starts with its assumption.
    pub branches: Vec<Vec<Inference>>,
    /// A hash of the facts in the branches, by which a repeated inner chain is recognized.
    pub fingerprint: u64,
}

/// The way in which the branches of a proof lead to its conclusion.
#[derive(Clone, Copy)]
pub enum Form {
    /// One branch, which ends in the opposite of one of its own facts.
    Contradiction,
    /// One branch, which ends where it starts.
    Cycle,
    /// Two branches from opposite assumptions, which end in the same fact.
    Double,
    /// A branch for each candidate of the choice. All end in the same fact.
    Cases(Choice),
}

/// One fact of a proof, and the reason for it.
pub struct Inference {
    pub cell: Cell,
    pub digit: Digit,
    pub holds: bool,
    pub reason: Reason,
}

pub enum Reason {
    Assumed,
    /// A rival in this cell is true.
    Rival(Cell),
    /// All other candidates of this choice are false.
    Last(Choice),
    /// This pattern rules the candidate out.
    Pattern(Technique, Pattern),
    /// This inner chain rules the candidate out.
    Chain(Rc<Proof>),
}

impl Inference {
    pub fn new<const W: usize>(graph: &Graph<W>, fact: Fact, reason: Reason) -> Inference {
        let candidate = graph.candidate(fact.id);
        Inference { cell: candidate.cell, digit: candidate.digit, holds: fact.holds, reason }
    }

    /// Returns a number that identifies the fact, for the fingerprint.
    fn number(&self) -> u64 {
        (2 * (9 * self.cell.index() + self.digit.index()) + usize::from(self.holds)) as u64
    }
}

impl Proof {
    pub fn new(form: Form, branches: Vec<Vec<Inference>>) -> Proof {
        let mix = |sum: u64, next: &Inference| (sum ^ next.number()).wrapping_mul(0x100_0000_01b3);
        let fingerprint = branches.iter().flatten().fold(0xcbf2_9ce4_8422_2325, mix);
        Proof { form, branches, fingerprint }
    }

    /// Visits the choices that the proof depends on, each with the places whose loss matters.
    pub fn for_each_premise(&self, marks: &[u16], visit: &mut dyn FnMut(Choice, u16)) {
        if let Form::Cases(choice) = self.form {
            visit(choice, FULL);
        }
        for inference in self.branches.iter().flatten() {
            match &inference.reason {
                Reason::Assumed | Reason::Rival(_) => {}
                &Reason::Last(choice) => visit(choice, FULL),
                &Reason::Pattern(_, pattern) => {
                    helpers::for_each_premise(pattern, marks, &mut *visit)
                }
                Reason::Chain(inner) => inner.for_each_premise(marks, visit),
            }
        }
    }
}
