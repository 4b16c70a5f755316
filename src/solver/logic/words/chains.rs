//! Chains in words. A chain within a chain stands in square brackets.

use super::list::list;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::chains::{Form, Inference, Proof, Reason, Subject};
use crate::solver::logic::deduction::Pattern;
use crate::solver::logic::technique::Technique;

/// Describes each branch of a proof, and then what the branches show together.
pub fn reason(proof: &Proof) -> String {
    let branches = Vec::from_iter(proof.branches.iter().map(|way| branch(way))).join("; ");
    match proof.form {
        Form::Contradiction => {
            let Inference { cell, digit, .. } = proof.branches[0].last().expect("it has a clash");
            format!("{branches}; {cell} cannot be both {digit} and not {digit}")
        }
        Form::Cycle => {
            let way = &proof.branches[0][1..];
            let [these, those] = [true, false].map(|holds| {
                let side = way.iter().filter(|step| step.holds == holds);
                list(side.map(|step| format!("{} is {}", step.cell, step.digit)), "and")
            });
            format!("{branches}; the ring closes, and either {these}, or else {those}")
        }
        Form::Double => format!("{branches}; both cases end alike"),
        Form::Cases(choice) => match choice.subject() {
            Subject::Cell(cell) => format!("{branches}; {cell} has no other candidate"),
            Subject::Unit(unit, digit) => {
                format!("{branches}; {unit} has no other place for {digit}")
            }
        },
    }
}

/// Describes one branch: `if r1c1 is 5, then r1c7 is not 5, r1c7 is 8 (its last candidate), ...`.
fn branch(way: &[Inference]) -> String {
    let (assumed, rest): (Vec<_>, Vec<_>) =
        (0..way.len()).partition(|&at| matches!(way[at].reason, Reason::Assumed));
    let words = |at: usize| inference(&way[at], at.checked_sub(1).map(|before| &way[before]));
    let assumed = format!("if {}", list(assumed.into_iter().map(words), "and"));
    if rest.is_empty() {
        return assumed + ", that is so already";
    }
    format!("{assumed}, then {}", Vec::from_iter(rest.into_iter().map(words)).join(", "))
}

/// Describes one fact and its reason. The reason is left out if it is the true rival just `before`.
fn inference(inference: &Inference, before: Option<&Inference>) -> String {
    let Inference { cell, digit, holds, reason: why } = inference;
    let fact = format!("{cell} is {}{digit}", if *holds { "" } else { "not " });
    match why {
        Reason::Assumed => fact,
        Reason::Rival(rival) if before.is_some_and(|last| last.holds && last.cell == *rival) => {
            fact
        }
        Reason::Rival(rival) if rival == cell => format!("{fact} (it is filled)"),
        Reason::Rival(rival) => format!("{fact} ({rival} is)"),
        Reason::Last(choice) => match choice.subject() {
            Subject::Cell(_) => format!("{fact} (its last candidate)"),
            Subject::Unit(unit, _) => format!("{fact} (the last place in {unit})"),
        },
        &Reason::Pattern(technique, pattern) => format!("{fact} ({})", helper(technique, pattern)),
        Reason::Chain(proof) => format!("{fact} [{}]", reason(proof)),
    }
}

/// Describes a pattern that a chain uses: `naked pair of 2 and 5 in r1c1 and r1c7`.
fn helper(technique: Technique, pattern: Pattern) -> String {
    match pattern {
        Pattern::Locked { digit, base, cover } => format!("{base} has its {digit} in {cover}"),
        Pattern::Hidden { unit, digits } => {
            format!("hidden pair of {} in {unit}", list(digits.iter(), "and"))
        }
        Pattern::Naked { unit, places, digits } => {
            let cells = list(Cells::at(unit, places).iter(), "and");
            format!("naked pair of {} in {cells}", list(digits.iter(), "and"))
        }
        Pattern::Fish { digit, bases, .. } => {
            format!("X-wing of {digit} in {}", list(bases.iter(), "and"))
        }
        _ => technique.to_string(),
    }
}
