//! Tests of the canonical form, mostly against a brute force.

use std::array::from_fn;
use std::cmp::Ordering;

use fearless_simd::Fallback;

use super::*;
use crate::grid::{Cell, Solution};
use crate::random::Rng;
use crate::symmetry::Transform;
use crate::symmetry::transform::line_order;

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The solved grid with the largest form. Its second row cannot start with `456789` or `457189`.
const LAST_SOLVED: &str =
    "123456789457893612986217354274538196531964827698721435342685971715349268869172543";

/// Tries all 3,359,232 arrangements.
fn brute_force(puzzle: &Puzzle) -> Puzzle {
    let orders: Vec<[usize; 9]> = (0..1296).map(|n| line_order(n).map(usize::from)).collect();
    let mut best = [10; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let source = |cell: usize| rows[cell / 9] * down + columns[cell % 9] * across;
                keep_if_smaller(&mut best, (0..81).map(|cell| puzzle.values()[source(cell)]));
            }
        }
    }
    Puzzle::from_values(best).unwrap()
}

/// Labels `values` in order of appearance, which gives the smallest result, and stores that in
/// `best` if it is smaller.
fn keep_if_smaller(best: &mut [u8; 81], values: impl Iterator<Item = u8>) {
    let (mut labels, mut given, mut order) = ([0; 10], 0, Ordering::Equal);
    for (kept, value) in best.iter_mut().zip(values.map(usize::from)) {
        if value != 0 && labels[value] == 0 {
            given += 1;
            labels[value] = given;
        }
        order = order.then(labels[value].cmp(kept));
        if order.is_gt() {
            return;
        }
        *kept = labels[value];
    }
}

fn grid_from_fn(value: impl Fn(usize, usize) -> usize) -> Puzzle {
    Puzzle::from_values(from_fn(|cell| value(cell / 9, cell % 9) as u8)).unwrap()
}

/// A solved grid with 648 symmetries.
fn regular() -> Puzzle {
    grid_from_fn(|row, column| (row + column / 3) % 3 * 3 + (column + row / 3) % 3 + 1)
}

/// Returns a random solved grid. It swaps two digits many times, each time in a connected set of
/// cells, so that the grid stays valid.
fn solved(rng: &mut Rng) -> Puzzle {
    let mut values = *SOLVED.parse::<Puzzle>().unwrap().values();
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    let are_peers = |a, b| units(a).iter().zip(units(b)).any(|(&a, b)| a == b);
    for _ in 0..100 {
        let mut chain = vec![rng.below(81)];
        let digits = [values[chain[0]], rng.below(9) as u8 + 1];
        let holders: Vec<usize> = (0..81).filter(|&cell| digits.contains(&values[cell])).collect();
        while let Some(&cell) = holders
            .iter()
            .find(|&cell| !chain.contains(cell) && chain.iter().any(|&at| are_peers(at, *cell)))
        {
            chain.push(cell);
        }
        chain.iter().for_each(|&cell| values[cell] ^= digits[0] ^ digits[1]);
    }
    *Solution::check(&Puzzle::EMPTY, &Puzzle::from_trusted(values)).unwrap().as_puzzle()
}

/// Keeps `clues` random cells of `grid`, and blanks the rest.
fn thinned(mut grid: Puzzle, clues: usize, rng: &mut Rng) -> Puzzle {
    let mut cells: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| grid.set(cell, None));
    grid
}

/// A full grid of the first few digits, with no regard for the rules.
fn noise(digits: usize, rng: &mut Rng) -> Puzzle {
    Puzzle::from_trusted(from_fn(|_| rng.below(digits) as u8 + 1))
}

fn symmetric_grids() -> Vec<Puzzle> {
    vec![
        regular(),
        grid_from_fn(|row, column| if row == column { row + 1 } else { 0 }),
        grid_from_fn(|row, column| if row == column { 2 } else { 1 }),
        grid_from_fn(
            |row, column| if row / 3 == column / 3 { row % 3 * 3 + column % 3 + 1 } else { 0 },
        ),
        grid_from_fn(|row, column| (row + column) % 9 + 1),
        grid_from_fn(|row, column| (row + column) % 3),
    ]
}

/// Grids of every kind and density, more than a brute force has time for.
fn assortment() -> impl Iterator<Item = Puzzle> {
    let symmetric = symmetric_grids();
    (0..600).map(move |index| {
        let rng = &mut Rng::new(1, index);
        let grid = match index % 3 {
            0 => solved(rng),
            1 => noise(1 + rng.below(9), rng),
            _ => symmetric[rng.below(symmetric.len())],
        };
        thinned(grid, [81, 81 - rng.below(9), rng.below(81), rng.below(20)][rng.below(4)], rng)
    })
}

fn assert_equals_brute_force(puzzles: impl IntoIterator<Item = Puzzle>) {
    for (index, puzzle) in (0..).zip(puzzles) {
        let shuffled = Transform::random(2, index).apply(&puzzle);
        assert_eq!(canonical(&shuffled), brute_force(&puzzle), "{shuffled}");
    }
}

#[test]
fn puzzles_equal_brute_force() {
    let rng = &mut Rng::new(3, 0);
    assert_equals_brute_force([4, 9, 17, 25, 40, 78].map(|clues| thinned(solved(rng), clues, rng)));
}

#[test]
fn solved_grids_equal_brute_force() {
    let rng = &mut Rng::new(4, 0);
    assert_equals_brute_force([solved(rng), solved(rng), LAST_SOLVED.parse().unwrap()]);
}

#[test]
fn clashing_grids_equal_brute_force() {
    let rng = &mut Rng::new(5, 0);
    let kinds = [(1, 30), (2, 12), (2, 81), (3, 50), (4, 81), (9, 25), (9, 81)];
    assert_equals_brute_force(kinds.map(|(digits, clues)| thinned(noise(digits, rng), clues, rng)));
}

#[test]
fn a_new_label_breaks_a_tie_of_stacks_before_the_cells_after_it() {
    let text = ".12.12.12111432334324221224223414442442233244233234213141331331124231112144412443";
    assert_equals_brute_force([text.parse().unwrap()]);
}

#[test]
fn symmetric_grids_equal_brute_force() {
    assert_equals_brute_force(symmetric_grids());
}

#[test]
fn grids_of_equal_lines_have_the_obvious_form() {
    assert_eq!(canonical(&Puzzle::EMPTY), Puzzle::EMPTY);
    assert_eq!(canonical(&grid_from_fn(|_, _| 7)), grid_from_fn(|_, _| 1));
    assert_eq!(canonical(&grid_from_fn(|_, column| 9 - column)), grid_from_fn(|row, _| row + 1));
}

#[test]
fn no_transform_changes_the_form() {
    for (seed, puzzle) in (0..).zip(assortment()) {
        let form = canonical(&puzzle);
        assert_eq!(canonical(&form), form, "{puzzle}");
        for shuffled in (0..4).map(|index| Transform::random(seed, index).apply(&puzzle)) {
            assert_eq!(canonical(&shuffled), form, "{shuffled}");
            assert!(form <= shuffled, "{shuffled}");
        }
    }
}

#[test]
fn the_short_cut_for_solved_grids_equals_the_whole_search() {
    for grid in (0..20).map(|index| solved(&mut Rng::new(6, index))) {
        let lines = Lines::of(Fallback::new(), &grid);
        assert!(!solved::openings(&lines).is_empty(), "{grid}");
        assert_eq!(canonical(&grid), Search::new(&lines).run(&[]), "{grid}");
    }
}

#[test]
fn a_cpu_without_vectors_gets_the_same_form() {
    for puzzle in assortment().take(150) {
        assert_eq!(minlex(Fallback::new(), &puzzle), canonical(&puzzle), "{puzzle}");
    }
}
