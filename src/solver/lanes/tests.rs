//! One set of properties, run on every back end that this CPU has. They also run 512 lanes wide
//! on narrower vectors, which covers AVX-512's lane count where no CPU has the instructions.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::LazyLock;

use fearless_simd::{SimdBase, u8x64};

use super::node::{NODE_BYTES, Node, triads_of};
use super::search::Search;
use super::transpose::{to_nodes, to_planes};
use super::*;
use crate::grid::{Cell, Digit, Puzzle, Solution};
use crate::random::Rng;
use crate::testing::{mixed_puzzles, naive_solutions, worst_cases};

const LIMIT: usize = 40;

/// Puzzles, each with up to [`LIMIT`] solutions by the naive solver.
static CASES: LazyLock<(Vec<Puzzle>, Vec<Vec<Puzzle>>)> = LazyLock::new(|| {
    let puzzles = mixed_puzzles(1, 1100);
    let solutions = puzzles.iter().map(|puzzle| naive_solutions(puzzle, LIMIT)).collect();
    (puzzles, solutions)
});

/// A back end, or with `None` the stand-in vector of 512 lanes.
fn vectors() -> impl Iterator<Item = Option<Backend>> {
    Backend::available().map(Some).chain([None])
}

fn widest() -> impl Plane {
    #[cfg(target_arch = "x86_64")]
    let simd = fearless_simd::Level::new().as_sse2().unwrap();
    #[cfg(target_arch = "aarch64")]
    let simd = fearless_simd::Level::new().as_neon().unwrap();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let simd = fearless_simd::Fallback::new();
    u8x64::splat(simd, 0)
}

fn solutions(vector: Option<Backend>, puzzles: &[Puzzle], wanted: Wanted) -> Vec<Vec<Puzzle>> {
    let mut solutions = vec![Vec::new(); puzzles.len()];
    let report = |Found { root, nth, solution }: Found| {
        assert_eq!(nth, solutions[root].len() as u64);
        assert_eq!(Solution::check(&puzzles[root], solution.as_puzzle()), Ok(solution));
        solutions[root].push(*solution.as_puzzle());
        Continue(())
    };
    match vector {
        Some(backend) => search(backend, puzzles, wanted, report),
        None => search_on(widest(), puzzles, wanted, report),
    };
    solutions
}

#[test]
fn the_cases_have_no_one_and_many_solutions() {
    let with = |count: usize| CASES.1.iter().filter(|found| found.len() == count).count();
    assert!([0, 1, 2, LIMIT].into_iter().all(|count| with(count) > 50));
}

#[test]
fn every_back_end_agrees_with_the_naive_solver_at_every_batch_size() {
    for vector in vectors() {
        for size in [0, 1, 2, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1100] {
            let found = solutions(vector, &CASES.0[..size], Wanted::Any(LIMIT as u64));
            for (mut found, mut expected) in found.into_iter().zip(CASES.1.clone()) {
                found.sort();
                found.dedup();
                expected.sort();
                assert_eq!(found.len(), expected.len(), "{vector:?}, {size} puzzles");
                assert!(found.len() == LIMIT || found == expected);
            }
        }
    }
}

#[test]
fn the_order_of_solutions_depends_on_the_puzzle_alone() {
    let puzzles = [&CASES.0[..700], &[Puzzle::EMPTY]].concat();
    let expected = solutions(Some(Backend::Portable), &puzzles, Wanted::First(LIMIT as u64));
    for vector in vectors() {
        for (limit, range) in [(1, 0..701), (2, 600..701), (LIMIT, 690..701), (7, 700..701)] {
            let found = solutions(vector, &puzzles[range.clone()], Wanted::First(limit as u64));
            for (found, expected) in found.iter().zip(&expected[range]) {
                assert_eq!(found, &expected[..limit.min(expected.len())], "{vector:?}");
            }
        }
    }
}

#[test]
fn worst_cases_get_the_same_solutions_whenever_the_fallback_steps_in() {
    let (puzzles, counts): (Vec<Puzzle>, Vec<u64>) = worst_cases().step_by(5).unzip();
    let alone = |puzzle| solutions(Some(Backend::detect()), &[puzzle], Wanted::First(2)).remove(0);
    let expected: Vec<_> = puzzles.iter().copied().map(alone).collect();
    assert!(expected.iter().map(|found| found.len() as u64).eq(counts));
    assert_eq!(solutions(Some(Backend::Portable), &puzzles, Wanted::First(2)), expected);
}

#[test]
fn no_worst_case_takes_many_guesses() {
    for (puzzle, _) in worst_cases().step_by(3) {
        let work = search(Backend::detect(), &[puzzle], Wanted::Any(2), |_| Continue(()));
        assert!(work.guesses < 300_000, "{puzzle}: {work:?}");
    }
}

fn node_of(puzzle: &Puzzle) -> Node {
    let mut node = Node::DEAD;
    node.load(widest(), puzzle);
    node
}

#[test]
fn dropping_a_dead_branch_keeps_every_node_with_a_solution() {
    let (alive, _) = worst_cases().find(|&(_, solutions)| solutions == 2).unwrap();
    let (dead, _) = worst_cases().find(|&(_, solutions)| solutions == 0).unwrap();
    let (alive, dead) = (node_of(&alive), node_of(&dead));
    for (mut stack, kept) in
        [(vec![dead, alive, dead, dead], 2), (vec![dead; 3], 0), (vec![alive], 1)]
    {
        fallback::drop_dead_branch(&mut stack);
        assert_eq!(stack.len(), kept);
    }
}

#[test]
fn a_solution_that_waits_under_a_dropped_branch_is_reported() {
    Backend::available().for_each(|backend| with_backend!(backend, none => check_waiting(none)));
}

fn check_waiting<P: Plane>(none: P) {
    let grid = CASES.1.iter().flatten().next().unwrap();
    for (dead, _) in worst_cases().filter(|&(_, solutions)| solutions == 0).take(4) {
        let (mut search, mut solved, mut found) = (Search::default(), node_of(grid), Vec::new());
        solved.mark_solved();
        search.stack.push(solved);
        search.stack.push(node_of(&dead));
        let mut reporter = Reporter::new(Wanted::First(2), |it: Found| {
            found.push(*it.solution.as_puzzle());
            Continue(())
        });
        let (board, work) = (&mut Board::new(none), &mut Work::default());
        vectorized!(none, tail::run(board, vec![search], &mut reporter, work));
        assert_eq!(found, [*grid]);
    }
}

#[test]
fn a_report_can_end_its_search() {
    let mut reports = 0;
    search(Backend::detect(), &[Puzzle::EMPTY], Wanted::First(u64::MAX), |found| {
        reports += 1;
        if found.nth < 999 { Continue(()) } else { Break(()) }
    });
    assert_eq!(reports, 1000);
}

#[test]
fn the_transpose_puts_each_candidate_in_its_lane_and_back() {
    Backend::available().for_each(|backend| with_backend!(backend, none => check_transpose(none)));
    check_transpose(widest());
}

fn check_transpose<P: Plane>(none: P) {
    let mut rng = Rng::new(2, 0);
    let nodes: Vec<_> =
        (0..P::LANES).map(|_| Node(std::array::from_fn(|_| rng.below(256) as u8))).collect();
    let (mut stripe, mut planes) = ([[none; 8]; 16], [[none; 9]; NODE_BYTES]);
    to_planes(&nodes, &mut stripe, &mut planes);
    for (lane, node) in nodes.iter().enumerate() {
        for (cell, digit) in
            Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)))
        {
            let [row, column] = triads_of(cell).map(|triad| planes[triad][digit.index()]);
            assert_eq!((row & column).contains(lane), node.allows(cell, digit));
        }
    }
    let mut back = vec![Node::DEAD; P::LANES];
    to_nodes(&mut planes, &mut stripe, &mut back);
    assert_eq!(back, nodes);
}

/// Proving uniqueness visits the whole tree, so the count depends on the rules and the choice of
/// cells alone. A change that only makes the engine faster leaves it as it is.
#[test]
fn the_guess_count_signature_holds() {
    let hard = include_str!("../../../datasets/hard.txt").lines().map(|line| line.parse().unwrap());
    let hard: Vec<Puzzle> = hard.collect();
    for backend in Backend::available() {
        assert_eq!(search(backend, &hard, Wanted::Any(2), |_| Continue(())).guesses, 8049);
    }
}
