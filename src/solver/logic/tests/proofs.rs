//! Checks each inference of each chain on the board, as a reader of its words would.

use super::full::PATHS;
use crate::grid::{Cell, Digit};
use crate::solver::logic::advance::Grounds;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::chains::{Form, Inference, Proof, Reason, Subject};
use crate::solver::logic::deduction::Effect;
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::set::Set;
use crate::solver::logic::*;

/// A candidate: a digit in a cell.
type Mark = (Cell, Digit);

fn marks_of(state: &Candidates, subject: Subject) -> Vec<Mark> {
    match subject {
        Subject::Cell(cell) => state.of(cell).map(|digit| (cell, digit)).collect(),
        Subject::Unit(unit, digit) => {
            (*state.homes(digit) & Cells::unit(unit)).iter().map(|cell| (cell, digit)).collect()
        }
    }
}

fn are_rivals(a: Mark, b: Mark) -> bool {
    if a.0 == b.0 { a.1 != b.1 } else { a.1 == b.1 && Cells::peers(a.0).contains(b.0) }
}

fn fact(inference: &Inference) -> (Mark, bool) {
    ((inference.cell, inference.digit), inference.holds)
}

fn check_branch(state: &Candidates, way: &[Inference]) {
    assert_eq!(
        way.iter().filter(|inference| matches!(inference.reason, Reason::Assumed)).count(),
        1
    );
    for (nth, inference) in way.iter().enumerate() {
        let (mark, holds) = fact(inference);
        let (earlier, mut left) = (Vec::from_iter(way[..nth].iter().map(fact)), state.clone());
        for &((cell, digit), _) in earlier.iter().filter(|&&(other, holds)| !holds && other != mark)
        {
            left.apply(&Effect::Remove(Cells::of(cell), Set::of(digit)));
        }
        let follows = match &inference.reason {
            Reason::Assumed => true,
            Reason::Rival(cell) => {
                !holds
                    && earlier
                        .iter()
                        .any(|&(other, holds)| holds && other.0 == *cell && are_rivals(other, mark))
            }
            Reason::Last(choice) => holds && marks_of(&left, choice.subject()) == [mark],
            Reason::Pattern(..) => !holds && is_refuted_by_a_pattern(&left, mark),
            Reason::Chain(inner) => !holds && shows(&left, inner, (mark, false)),
        };
        assert!(follows, "inference {nth}, on {mark:?}");
    }
}

fn is_refuted_by_a_pattern(state: &Candidates, (cell, digit): Mark) -> bool {
    use Technique::*;
    let all = [Pointing, Claiming, HiddenPair, NakedPair, XWing]
        .map(|technique| super::basic::deductions(technique, state));
    all.iter().flatten().any(|deduction| match deduction.effect {
        Effect::Remove(cells, digits) => {
            cells.contains(cell) && digits.iter().any(|removed| removed == digit)
        }
        Effect::Place(..) => false,
    })
}

/// Whether the proof is valid, and shows either this fact or, for a false fact, that a rival is
/// true.
fn shows(state: &Candidates, proof: &Proof, (mark, holds): (Mark, bool)) -> bool {
    proof.branches.iter().for_each(|way| check_branch(state, way));
    let gives = |(other, other_holds): (Mark, bool)| {
        (other, other_holds) == (mark, holds) || other_holds && !holds && are_rivals(other, mark)
    };
    let assumed = |way: &Vec<Inference>| {
        way.iter().find(|inference| matches!(inference.reason, Reason::Assumed)).map(fact).unwrap()
    };
    let assumed = Vec::from_iter(proof.branches.iter().map(assumed));
    let all_end_in_it = proof.branches.iter().all(|way| gives(fact(&way[way.len() - 1])));
    let first = Vec::from_iter(proof.branches[0].iter().map(fact));
    let last = first[first.len() - 1];
    match proof.form {
        Form::Contradiction => {
            first.contains(&(last.0, !last.1)) && gives((assumed[0].0, !assumed[0].1))
        }
        Form::Cycle => {
            let is_seen =
                |side| first.iter().any(|&(other, holds)| holds == side && are_rivals(other, mark));
            first[0] == last && is_seen(true) && is_seen(false)
        }
        Form::Double => all_end_in_it && assumed == [true, false].map(|side| (assumed[0].0, side)),
        Form::Cases(choice) => {
            all_end_in_it
                && marks_of(state, choice.subject())
                    .into_iter()
                    .map(|case| (case, true))
                    .eq(assumed)
        }
    }
}

#[test]
fn every_chain_can_be_followed_on_the_board() {
    let mut checked = 0;
    for step in PATHS.iter().flat_map(|path| &path.steps) {
        let Grounds::Chain(chain) = &step.advance.grounds else { continue };
        let proof = chain.proof(&Pencil::new(&step.before));
        let placed = step.placed().into_iter().map(|mark| (mark, true));
        for fact in placed.chain(step.removed().into_iter().map(|mark| (mark, false))) {
            assert!(shows(&step.before, &proof, fact), "{step}");
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}
