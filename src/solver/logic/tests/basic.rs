//! Checks the techniques up to 4.4 against the backtracking solver.

use crate::grid::{Cell, Digit, Puzzle, Solution, Unit};
use crate::random::Rng;
use crate::solver::backtrack;
use crate::solver::logic::basic::apply_all;
use crate::solver::logic::deduction::{Deduction, Effect};
use crate::solver::logic::*;

/// For each technique that can be needed, a puzzle that needs it and its first use there.
fn examples() -> impl Iterator<Item = (Puzzle, &'static str)> {
    let lines = include_str!("basic.txt").lines().map(|line| line.split_once(' ').unwrap());
    lines.map(|(puzzle, sentence)| (puzzle.parse().unwrap(), sentence))
}

pub fn solution_of(puzzle: &Puzzle) -> Option<Solution> {
    backtrack::solve(puzzle, 1, u64::MAX).first
}

/// Makes a random full grid. The three boxes of a diagonal share no unit, so they are filled
/// freely, and the backtracker does the rest.
fn random_solution(rng: &mut Rng) -> Solution {
    let (mut start, mut digits) = (Puzzle::EMPTY, Vec::from_iter(Digit::all()));
    for block in [0, 4, 8].map(Unit::Box) {
        rng.shuffle(&mut digits);
        (0..9).for_each(|place| start.set(block.cell(place), Some(digits[place])));
    }
    solution_of(&start).unwrap()
}

/// Blanks the cells of a random grid in random order. A cell stays blank only if the backtracker
/// soon shows that the solution is still unique.
fn random_puzzle(rng: &mut Rng) -> (Puzzle, Solution) {
    let (solution, mut cells) = (random_solution(rng), Vec::from_iter(Cell::all()));
    rng.shuffle(&mut cells);
    let mut puzzle = *solution.as_puzzle();
    for cell in cells {
        puzzle.set(cell, None);
        let search = backtrack::solve(&puzzle, 2, 10_000);
        if search.solutions > 1 || search.gave_up {
            puzzle.set(cell, Some(solution.get(cell)));
        }
    }
    (puzzle, solution)
}

/// The examples and some random puzzles, each with its only solution.
pub fn proper_puzzles() -> &'static [(Puzzle, Solution)] {
    static PUZZLES: std::sync::LazyLock<Vec<(Puzzle, Solution)>> = std::sync::LazyLock::new(|| {
        let examples = examples().map(|(puzzle, _)| (puzzle, solution_of(&puzzle).unwrap()));
        examples.chain((0..100).map(|index| random_puzzle(&mut Rng::new(6, index)))).collect()
    });
    &PUZZLES
}

/// The state before each step, and after the last.
fn states(puzzle: &Puzzle) -> Vec<Candidates> {
    let mut state = Candidates::new(puzzle);
    let mut states = vec![state.clone()];
    for step in steps(puzzle).0 {
        state.apply(&step.advance.effects[0]);
        states.push(state.clone());
    }
    states
}

pub fn deductions(technique: Technique, state: &Candidates) -> Vec<Deduction> {
    let mut deductions = Vec::new();
    technique.search(state, |deduction| deductions.push(*deduction));
    deductions
}

/// Whether the effect agrees with the solution.
pub fn keeps(solution: &Solution, effect: Effect) -> bool {
    match effect {
        Effect::Place(cell, digit) => solution.get(cell) == digit,
        Effect::Remove(cells, digits) => {
            cells.iter().all(|cell| digits.iter().all(|digit| solution.get(cell) != digit))
        }
    }
}

#[test]
fn every_deduction_makes_progress_and_none_removes_a_solutions_digit() {
    for technique in Technique::basic() {
        let mut checked = 0;
        for (puzzle, solution) in proper_puzzles() {
            for state in states(puzzle) {
                for deduction in deductions(technique, &state) {
                    assert!(keeps(solution, deduction.effect), "{puzzle}: {deduction:?}");
                    let mut after = state.clone();
                    after.apply(&deduction.effect);
                    assert_ne!(after, state, "{puzzle}: {deduction:?}");
                    checked += 1;
                }
            }
        }
        assert!(checked >= 20, "{technique} was checked only {checked} times");
    }
}

/// Whether the techniques that pass `allowed` fill the grid.
fn suffice(puzzle: &Puzzle, allowed: impl Fn(&Technique) -> bool) -> bool {
    let mut state = Candidates::new(puzzle);
    while Technique::basic()
        .filter(&allowed)
        .any(|technique| apply_all(technique, &state.clone(), &mut state))
    {}
    state.blanks().is_empty()
}

#[test]
fn each_technique_but_direct_claiming_has_a_puzzle_that_needs_it() {
    let techniques = Vec::from_iter(
        Technique::basic().filter(|&technique| technique != Technique::DirectClaiming),
    );
    assert_eq!(examples().count(), techniques.len());
    for ((puzzle, sentence), technique) in examples().zip(techniques) {
        assert!(!suffice(&puzzle, |&other| other < technique), "{technique}");
        assert!(suffice(&puzzle, |&other| other <= technique), "{technique}");
        assert_eq!(rate(&puzzle), technique.rating());
        let first_use = steps(&puzzle).0.into_iter().find(|step| step.technique() == technique);
        assert_eq!(first_use.unwrap().to_string(), sentence);
    }
}

/// Say that row 1 claims a digit in box 1, which leaves row 2 one cell for it, in box 2. Then box 3
/// has it in row 3 and points, which leaves box 2 that same cell.
#[test]
fn direct_claiming_places_only_what_easier_techniques_do() {
    let effects = |technique, state: &Candidates| {
        deductions(technique, state).into_iter().map(|deduction| deduction.effect)
    };
    for state in proper_puzzles().iter().flat_map(|(puzzle, _)| states(puzzle)) {
        let easier = [Technique::HiddenSingleInBlock, Technique::DirectPointing];
        let easier =
            Vec::from_iter(easier.into_iter().flat_map(|technique| effects(technique, &state)));
        assert!(effects(Technique::DirectClaiming, &state).all(|effect| easier.contains(&effect)));
    }
}

#[test]
fn direct_claiming_is_needed_where_direct_pointing_is_not_allowed() {
    let (puzzle, _) = examples().nth(Technique::DirectPointing as usize).unwrap();
    let is_single = |technique: &Technique| *technique <= Technique::HiddenSingleInLine;
    assert!(!suffice(&puzzle, is_single));
    assert!(suffice(&puzzle, |technique| is_single(technique)
        || *technique == Technique::DirectClaiming));
}

#[test]
fn techniques_are_listed_by_rating_and_an_agenda_forgets_no_general_one() {
    assert!(Technique::all().enumerate().all(|(index, technique)| technique as usize == index));
    assert!(Technique::all().map(Technique::rating).is_sorted());
    let is_special = |technique: &Technique| {
        *technique == Technique::LastCell || technique.name().starts_with("Direct")
    };
    let mut agenda = Vec::from_iter(Technique::XyzWing.agenda());
    agenda.sort();
    assert_eq!(
        agenda,
        Vec::from_iter(Technique::basic().filter(|technique| !is_special(technique)))
    );
}

#[test]
fn solving_rating_and_explaining_agree() {
    for (puzzle, solution) in proper_puzzles() {
        let (steps, outcome) = steps(puzzle);
        assert_eq!(solve(puzzle), outcome, "{puzzle}");
        let hardest = steps.iter().map(|step| step.technique().rating()).max();
        if rate(puzzle) == Rating::BEYOND {
            assert!(matches!(outcome, Outcome::Stuck(_)), "{puzzle}");
        } else {
            assert_eq!((Some(rate(puzzle)), outcome), (hardest, Outcome::Solved(*solution)));
        }
    }
}

#[test]
fn a_changed_clue_never_gives_a_wrong_answer() {
    let mut rng = Rng::new(7, 0);
    for &(mut puzzle, _) in proper_puzzles().iter().cycle().take(600) {
        puzzle.set(Cell::at(rng.below(81)), Digit::new(rng.below(10) as u8));
        let truth = backtrack::solve(&puzzle, 2, u64::MAX);
        match solve(&puzzle) {
            Outcome::Solved(only) => assert_eq!((truth.first, truth.solutions), (Some(only), 1)),
            Outcome::Stuck(so_far) => assert_eq!(solution_of(&so_far), truth.first, "{puzzle}"),
            Outcome::Contradiction => assert_eq!(truth.solutions, 0, "{puzzle}"),
        }
        assert_eq!(steps(&puzzle).1, solve(&puzzle), "{puzzle}");
    }
}

#[test]
fn clashing_clues_are_a_contradiction_before_any_step() {
    for text in [format!("{:.<81}", "55"), "1".repeat(81), "123456789".repeat(9)] {
        let puzzle = text.parse().unwrap();
        assert_eq!(solve(&puzzle), Outcome::Contradiction);
        assert_eq!(steps(&puzzle), (vec![], Outcome::Contradiction));
    }
}

#[test]
fn a_full_grid_rates_lowest_and_an_empty_one_is_stuck() {
    let full = random_solution(&mut Rng::new(8, 0));
    assert_eq!(rate(full.as_puzzle()).to_string(), "1.0");
    assert_eq!(steps(full.as_puzzle()), (vec![], Outcome::Solved(full)));
    assert_eq!(solve(&Puzzle::EMPTY), Outcome::Stuck(Puzzle::EMPTY));
}

#[test]
fn a_cells_candidates_are_the_digits_that_its_peers_lack() {
    let puzzle = format!("{:.<81}", "1.......2..3................4").parse().unwrap();
    let candidates = Candidates::new(&puzzle);
    assert_eq!(candidates.of(Cell::at(0)).count(), 0);
    assert_eq!(Vec::from_iter(candidates.of(Cell::at(1))), Vec::from_iter(Digit::all().skip(4)));
}
