//! Tests the general engine against a naive solver that knows only which cells are peers.

use std::ops::ControlFlow::{Break, Continue};

use crate::grid::{Grid, Grids, Rules, Shape, Variant};
use crate::random::Rng;
use crate::solver::matching::{Geometry, Matcher};
use crate::solver::search::{Found, list};
use crate::testing::mixed_puzzles;
use crate::{Backend, Engine, Generator, Solver, Validator, Verdict};

/// Counting stops at this many solutions. It is more than the stronger solvers look for, so the
/// return to the lanes is tested too.
const LIMIT: usize = 12;

fn are_peers(grid: &Grid, a: usize, b: usize) -> bool {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let [(r1, c1), (r2, c2)] = [a, b].map(|cell| (cell / side, cell % side));
    let in_windows = [r1, c1, r2, c2].iter().all(|line| line % 4 != 0);
    let on_main_diagonal = r1 == c1 && r2 == c2;
    let on_other_diagonal = r1 + c1 == side - 1 && r2 + c2 == side - 1;
    let share_extra_unit = match grid.variant() {
        Variant::Classic => false,
        Variant::X => on_main_diagonal || on_other_diagonal,
        Variant::Windoku => in_windows && (r1 / 4, c1 / 4) == (r2 / 4, c2 / 4),
    };
    let share_box =
        (r1 / shape.rows(), c1 / shape.columns()) == (r2 / shape.rows(), c2 / shape.columns());
    let share_unit = r1 == r2 || c1 == c2 || share_box;
    a != b && (share_unit || share_extra_unit)
}

/// For each cell, its value and the digits that no peer has taken.
type Cells = Vec<(u8, u32)>;

/// A solver that guesses in the cell with the fewest fitting digits, and makes no deductions.
struct Naive {
    peers: Vec<Vec<usize>>,
}

impl Naive {
    fn for_grids_like(grid: &Grid) -> Naive {
        let cells = 0..grid.values().len();
        let peers_of = |cell| cells.clone().filter(|&other| are_peers(grid, cell, other)).collect();
        Naive { peers: cells.clone().map(peers_of).collect() }
    }

    fn solutions(&self, grid: &Grid) -> Vec<Vec<u8>> {
        let mut solutions = Vec::new();
        self.extend(
            (0..self.peers.len()).map(|cell| (0, grid.view().allowed(cell))).collect(),
            &mut solutions,
        );
        solutions
    }

    fn extend(&self, mut cells: Cells, solutions: &mut Vec<Vec<u8>>) {
        while solutions.len() < LIMIT {
            let blanks = (0..cells.len()).filter(|&cell| cells[cell].0 == 0);
            let forced = blanks.clone().find(|&cell| cells[cell].1.is_power_of_two());
            let Some(cell) =
                forced.or_else(|| blanks.min_by_key(|&cell| cells[cell].1.count_ones()))
            else {
                solutions.push(cells.iter().map(|cell| cell.0).collect());
                return;
            };
            if cells[cell].1 == 0 {
                return;
            }
            let digit = cells[cell].1.trailing_zeros();
            cells[cell].1 ^= 1 << digit;
            let others = (cells[cell].1 != 0).then(|| cells.clone());
            cells[cell].0 = digit as u8 + 1;
            self.peers[cell].iter().for_each(|&peer| cells[peer].1 &= !(1 << digit));
            if let Some(others) = others {
                self.extend(std::mem::replace(&mut cells, others), solutions);
            }
        }
    }
}

fn all_rules() -> impl Iterator<Item = Rules> {
    let turned = Shape::usual().map(Shape::turned).filter(|shape| shape.rows() != shape.columns());
    let with_variants =
        |shape| Variant::ALL.into_iter().filter_map(move |variant| Rules::new(shape, variant).ok());
    Shape::usual().chain(turned).flat_map(with_variants)
}

fn full_grid(rules: Rules) -> Grid {
    let generator = Generator::new(1).clues(rules.shape.cells()..=rules.shape.cells());
    generator.generate_grids(rules.shape, rules.variant, 1).unwrap().remove(0).1
}

/// Makes random puzzles. Every third has a changed clue. Every fourth has no clues of the digits 1
/// and 2, so that even a large grid has many solutions.
fn mixed_grids(rules: Rules) -> Vec<Grid> {
    let (full, side, cells) = (full_grid(rules), rules.shape.side(), rules.shape.cells());
    let (count, most_blanks) = match side {
        ..=6 => (280, 75),
        7..=9 => (24, 56),
        10..=16 => (9, 42),
        _ => (4, 30),
    };
    let make = |index: u64| {
        let (mut rng, mut values) = (Rng::new(2, index), full.shuffled(3, index).values().to_vec());
        let mut order = Vec::from_iter(0..cells);
        rng.shuffle(&mut order);
        order[..cells * (most_blanks - rng.below(15)) / 100]
            .iter()
            .for_each(|&cell| values[cell] = 0);
        if index % 4 == 1 {
            values.iter_mut().filter(|value| **value <= 2).for_each(|value| *value = 0);
        }
        if index % 3 == 2 {
            values[order[0]] = full.shuffled(3, index).values()[order[0]] % side as u8 + 1;
        }
        full.with_values(values.into())
    };
    (0..count).map(make).collect()
}

/// Makes random grids of pencilmarks. Every third may lack a candidate of its solution.
fn mixed_pencilmarks(variant: Variant) -> Vec<Grid> {
    let full = full_grid(Rules { variant, ..Rules::CLASSIC });
    let make = |index: u64| {
        let (mut rng, full) = (Rng::new(4, index), full.shuffled(5, index));
        let mut candidates = std::array::from_fn(|cell| {
            full.view().allowed(cell)
                | (rng.below(512) & rng.below(512)
                    | rng.below(512) & rng.below(512) & rng.below(512)) as u32
        });
        if index % 3 == 2 {
            candidates[rng.below(81)] = rng.below(512) as u32;
        }
        Grid::from_candidates(candidates).with_variant(variant).unwrap()
    };
    (0..40).map(make).collect()
}

fn listed(solver: &Solver, grids: &[Grid]) -> Vec<Vec<Vec<u8>>> {
    let mut found = vec![Vec::new(); grids.len()];
    list(
        solver,
        Grids::runs(grids)[0].all(),
        LIMIT as u64,
        &mut |Found { index, values, .. }| {
            assert_eq!(grids[index].view().first_mistake(values), None);
            assert!(!found[index].contains(&values.to_vec()), "no solution comes twice");
            found[index].push(values.to_vec());
            Continue(())
        },
    );
    found
}

fn count_by_matchings(grid: &Grid) -> usize {
    let (geometry, mut guesses) = (Geometry::new(grid.rules()), u64::MAX);
    let mut matcher = Matcher::new(&geometry, |cell| grid.view().allowed(cell));
    let solutions = std::iter::from_fn(|| matcher.take_solution(&mut guesses).ok().flatten());
    solutions
        .take(LIMIT)
        .filter(|solution| grid.check(&grid.with_values(solution.clone())).is_ok())
        .count()
}

/// Checks every solver and back end against the naive solver. Returns how many of the grids have no
/// solution, one solution, and several.
fn judge(grids: &[Grid]) -> [usize; 3] {
    let (found, mut kinds) = (listed(&Solver::new(), grids), [0; 3]);
    let judge = Naive::for_grids_like(&grids[0]);
    let by_sat = Solver::new().engine(Engine::Sat).unique(true).solve_grids(grids);
    for ((grid, found), by_sat) in grids.iter().zip(&found).zip(by_sat) {
        let naive = judge.solutions(grid);
        assert_eq!(found.len(), naive.len(), "{grid:?}");
        assert!(
            naive.len() == LIMIT || naive.iter().all(|solution| found.contains(solution)),
            "{grid:?}"
        );
        let expected = match &naive[..] {
            [] => Err(Verdict::Unsolvable),
            [only] => Ok(only.clone()),
            _ => Err(Verdict::Multiple),
        };
        assert_eq!(by_sat.map(|solution| solution.values().to_vec()), expected, "{grid:?}");
        assert_eq!(count_by_matchings(grid), naive.len(), "{grid:?}");
        kinds[naive.len().min(2)] += 1;
    }
    let counts: Vec<_> = found.iter().map(|solutions| Some(solutions.len() as u64)).collect();
    for backend in Backend::available() {
        let solver = Solver::new().backend(backend).unwrap();
        assert_eq!(listed(&solver, grids), found, "{backend}");
        assert_eq!(solver.count_grids(grids, LIMIT as u64), counts, "{backend}");
    }
    kinds
}

#[test]
fn every_size_variant_and_back_end_agrees_with_the_naive_solver() {
    for rules in all_rules() {
        let kinds = judge(&mixed_grids(rules));
        assert!(kinds.iter().all(|&count| count > 0), "{rules:?} has {kinds:?}");
    }
}

#[test]
fn pencilmarks_agree_with_the_naive_solver() {
    for variant in Variant::ALL {
        let kinds = judge(&mixed_pencilmarks(variant));
        assert!(kinds.iter().all(|&count| count > 0), "{variant} has {kinds:?}");
    }
}

#[test]
fn classic_puzzles_have_the_same_counts_on_both_engines() {
    let puzzles = mixed_puzzles(8, 400);
    // A classic grid would go to the classic engine, so each is written as pencilmarks.
    let marks = |&value: &u8| {
        (1..=9).map(move |digit| if value == 0 || value == digit { b'0' + digit } else { b'.' })
    };
    let as_pencilmarks = |puzzle| {
        let text: Vec<u8> = Grid::from(puzzle).values().iter().flat_map(marks).collect();
        String::from_utf8(text).unwrap().parse::<Grid>().unwrap()
    };
    let grids: Vec<Grid> = puzzles.iter().copied().map(as_pencilmarks).collect();
    assert!(grids.iter().all(|grid| grid.view().as_puzzle().is_none()));
    let counts: Vec<_> = Solver::new().count_all(&puzzles, 500).into_iter().map(Some).collect();
    assert_eq!(Solver::new().count_grids(&grids, 500), counts);
}

#[test]
fn the_empty_grids_have_their_known_numbers_of_solutions() {
    let empty = Grid::empty(Shape::new(2, 2).unwrap());
    let grids = [empty.clone(), empty.with_variant(Variant::X).unwrap()];
    assert_eq!(Solver::new().count_grids(&grids, 1000), [Some(288), Some(48)]);
}

/// Returns minimal 16x16 puzzles, which need a search. Each is followed by a copy with one clue
/// removed, which has many solutions.
fn large_grids() -> Vec<Grid> {
    let with_less = |line: &str| {
        let puzzle: Grid = line.parse().unwrap();
        let mut less = puzzle.clone();
        less.clear(puzzle.values().iter().position(|&value| value != 0).unwrap());
        [puzzle, less]
    };
    include_str!("minimal-16x16.txt").lines().flat_map(with_less).collect()
}

#[test]
fn a_long_search_depends_on_its_puzzle_alone() {
    let grids = large_grids();
    let together = listed(&Solver::new(), &grids);
    assert_eq!(
        Vec::from_iter(together.iter().map(|solutions| solutions.len().min(2))),
        [1, 2].repeat(4)
    );
    let portable = Solver::new().backend(Backend::Portable).unwrap();
    for (grid, found) in grids.chunks(1).zip(together) {
        assert_eq!(listed(&portable, grid), [found]);
    }
}

#[test]
fn past_its_budget_a_search_gives_up() {
    let empty = [Grid::empty(Shape::new(4, 4).unwrap())];
    for engine in [Engine::Lanes, Engine::Sat] {
        let solver = Solver::new().engine(engine);
        assert_eq!(solver.max_steps(10).solve_grids(&empty), [Err(Verdict::GaveUp)]);
        assert_eq!(empty[0].check(solver.solve_grids(&empty)[0].as_ref().unwrap()), Ok(()));
    }
    assert_eq!(Solver::new().max_steps(10).count_grids(&empty, 2), [None]);
    let fault = Validator::new().max_steps(10).validate_grids(&empty).remove(0).unwrap_err();
    assert_eq!(fault.verdict(), Verdict::GaveUp);
}

#[test]
fn breaking_ends_only_that_grid() {
    let (grids, mut seen) = (vec![Grid::empty(Shape::new(2, 2).unwrap()); 2], [0; 2]);
    list(&Solver::new(), Grids::runs(&grids)[0].all(), 1000, &mut |Found { index, .. }| {
        seen[index] += 1;
        if index == 0 && seen[0] == 3 { Break(()) } else { Continue(()) }
    });
    assert_eq!(seen, [3, 288]);
}

#[test]
fn made_and_minimized_puzzles_have_one_solution_and_no_spare_clue() {
    for rules in all_rules().filter(|rules| rules.shape.side() <= 8) {
        let mut puzzles = Solver::new().minimize_grids(&[full_grid(rules)], 1);
        let made = Generator::new(2).generate_grids(rules.shape, rules.variant, 2).unwrap();
        puzzles.extend(made.into_iter().map(|(puzzle, _)| Ok(puzzle)));
        let puzzles: Vec<Grid> = puzzles.into_iter().map(Result::unwrap).collect();
        assert!(Validator::new().minimal(true).validate_grids(&puzzles).iter().all(Result::is_ok));
        let naive = Naive::for_grids_like(&puzzles[0]);
        for puzzle in puzzles {
            assert_eq!(naive.solutions(&puzzle).len(), 1);
            for cell in (0..rules.shape.cells()).filter(|&cell| puzzle.values()[cell] != 0) {
                let mut less = puzzle.clone();
                less.clear(cell);
                assert!(naive.solutions(&less).len() > 1);
            }
        }
    }
}

#[test]
fn a_shuffled_solution_completes_the_shuffled_puzzle() {
    for rules in all_rules() {
        let (full, empty) =
            (full_grid(rules), Grid::empty(rules.shape).with_variant(rules.variant).unwrap());
        assert!((0..20).all(|index| empty.check(&full.shuffled(1, index)).is_ok()), "{rules:?}");
    }
    let grids = mixed_pencilmarks(Variant::X);
    let shuffled: Vec<Grid> = grids.iter().map(|grid| grid.shuffled(1, 1)).collect();
    assert_eq!(Solver::new().count_grids(&shuffled, 50), Solver::new().count_grids(&grids, 50));
}
