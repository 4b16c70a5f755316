//! Tests of the classic lane engine, run on every back end that this CPU has. They also run with
//! 512 lanes emulated on narrower vectors, which covers AVX-512's lane count on CPUs without it.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::LazyLock;

use fearless_simd::{SimdBase, u8x64};

use super::lane_set::LaneSet;
use super::node::{Node, triads_of};
use super::planes::Planes;
use super::search::Search;
use super::transpose::{to_nodes, to_planes};
use super::*;
use crate::grid::{Cell, Digit, Puzzle, Solution};
use crate::random::Rng;
use crate::symmetry::Transform;
use crate::testing::{mixed_puzzles, naive_solutions, worst_cases};

const LIMIT: usize = 40;

/// Puzzles, each with up to [`LIMIT`] solutions by the naive solver.
static CASES: LazyLock<(Vec<Puzzle>, Vec<Vec<Puzzle>>)> = LazyLock::new(|| {
    let puzzles = mixed_puzzles(1, 1100);
    let solutions = puzzles.iter().map(|puzzle| naive_solutions(puzzle, LIMIT)).collect();
    (puzzles, solutions)
});

#[derive(Clone, Copy, Debug)]
enum Vector {
    Of(Backend),
    /// 512 lanes, emulated on narrower vectors.
    Emulated512,
}

fn vectors() -> impl Iterator<Item = Vector> {
    Backend::available().map(Vector::Of).chain([Vector::Emulated512])
}

/// Works like `with_backend!`, for any [`Vector`].
macro_rules! with_vector {
    ($vector:expr, $none:ident => $body:expr) => {
        match $vector {
            Vector::Of(backend) => with_backend!(backend, $none => $body),
            Vector::Emulated512 => Some(widest()).map(|$none| $body).unwrap(),
        }
    };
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

fn solutions(vector: Vector, puzzles: &[Puzzle], wanted: Wanted) -> Vec<Vec<Puzzle>> {
    let mut solutions = vec![Vec::new(); puzzles.len()];
    let report = |Found { root, nth, solution }: Found| {
        assert_eq!(nth, solutions[root].len() as u64);
        assert_eq!(Solution::check(&puzzles[root], solution.as_puzzle()), Ok(solution));
        solutions[root].push(*solution.as_puzzle());
        Continue(())
    };
    with_vector!(vector, none => search_on(none, puzzles, wanted, report));
    solutions
}

#[test]
fn the_cases_include_puzzles_with_no_one_two_and_many_solutions() {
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
    let expected = solutions(Vector::Of(Backend::Portable), &puzzles, Wanted::First(LIMIT as u64));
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
    let alone =
        |puzzle| solutions(Vector::Of(Backend::detect()), &[puzzle], Wanted::First(2)).remove(0);
    let expected: Vec<_> = puzzles.iter().copied().map(alone).collect();
    assert!(expected.iter().map(|found| found.len() as u64).eq(counts));
    assert_eq!(solutions(Vector::Of(Backend::Portable), &puzzles, Wanted::First(2)), expected);
}

/// If this fails, the engine has become strong enough to solve these cases without the fallback,
/// and the fallback's tests need harder ones.
#[test]
fn the_first_worst_cases_use_up_the_budget() {
    for (puzzle, _) in worst_cases().take(12) {
        let work = search(Backend::detect(), &[puzzle], Wanted::First(1), |_| Continue(()));
        assert!(work.guesses as usize > search::BUDGET / 4, "{puzzle}: {work:?}");
    }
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
    for (stack, kept) in [(vec![dead, alive, dead, dead], 2), (vec![dead; 3], 0), (vec![alive], 1)]
    {
        assert_eq!(stack.len() - fallback::dead_branch(&stack), kept);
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
        search.stack.push(&solved);
        search.stack.push(&node_of(&dead));
        let mut reporter = Reporter::new(Wanted::First(2), |report: Found| {
            found.push(*report.solution.as_puzzle());
            Continue(())
        });
        let (board, work) = (&mut Board::new(none), &mut Work::default());
        vectorized!(none, tail::run(none, board, &[dead], vec![search], &mut reporter, work));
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
    vectors().for_each(|vector| with_vector!(vector, none => check_transpose(none)));
}

fn check_transpose<P: Plane>(none: P) {
    let mut rng = Rng::new(2, 0);
    let nodes: Vec<_> =
        (0..P::LANES).map(|_| Node(std::array::from_fn(|_| rng.below(256) as u8))).collect();
    let mut planes = Planes::new(none);
    nodes.iter().enumerate().for_each(|(lane, node)| *planes.node(lane) = *node);
    to_planes(&mut planes, P::LANES);
    for (lane, node) in nodes.iter().enumerate() {
        for (cell, digit) in
            Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)))
        {
            let [row, column] = triads_of(cell).map(|triad| planes[digit.index()][triad]);
            assert_eq!(LaneSet::of(row & column).contains(lane), node.allows(cell, digit));
        }
    }
    to_nodes(&mut planes, P::LANES);
    assert!((0..P::LANES).map(|lane| *planes.node(lane)).eq(nodes));
}

#[test]
fn fresh_nodes_get_the_triads_of_their_clues_and_others_stay() {
    vectors().for_each(|vector| with_vector!(vector, none => check_fresh(none)));
}

fn check_fresh<P: Plane>(none: P) {
    let (puzzles, mut planes) = (&CASES.0[..P::LANES], Planes::new(none));
    for (lane, puzzle) in puzzles.iter().enumerate() {
        *planes.node(lane) = node_of(puzzle);
        if lane % 3 > 0 {
            planes.node(lane).load_fresh(none, puzzle);
        }
    }
    to_planes(&mut planes, P::LANES);
    clues::place_clues(&mut planes, &mut [[none; 9]; 9]);
    to_nodes(&mut planes, P::LANES);
    assert!((0..P::LANES).map(|lane| *planes.node(lane)).eq(puzzles.iter().map(node_of)));
}

#[test]
fn a_fresh_node_is_never_taken_for_a_dead_branch() {
    let mut fresh = Node::DEAD;
    fresh.load_fresh(widest(), &Puzzle::EMPTY);
    assert_eq!(fallback::dead_branch(&[fresh, Node::DEAD]), 1);
}

/// Grids with few enough clues that they take several guesses, nearly all of them right.
fn open_puzzles() -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng::new(4, 0);
    CASES.1.iter().flatten().map(move |&grid| {
        let mut puzzle = grid;
        Cell::all().filter(|_| rng.below(3) > 0).for_each(|cell| puzzle.set(cell, None));
        puzzle
    })
}

#[test]
fn dives_find_what_the_depth_first_search_finds_first() {
    // Unsolvable and hard puzzles come among the others, and then enough to end the diving.
    let mut puzzles: Vec<Puzzle> = open_puzzles().take(7000).collect();
    puzzles.iter_mut().step_by(40).zip(&CASES.0).for_each(|(puzzle, case)| *puzzle = *case);
    puzzles.extend(bundled(include_str!("../../../datasets/hard.txt")));
    let mut expected = solutions(Vector::Of(Backend::detect()), &puzzles, Wanted::First(2));
    expected.iter_mut().for_each(|solutions| solutions.truncate(1));
    for vector in vectors() {
        assert!(solutions(vector, &puzzles, Wanted::First(1)) == expected, "{vector:?}");
    }
}

/// Diving shows in the order of the reports: a root whose dive died waits until all others have
/// begun.
#[test]
fn a_long_batch_of_open_puzzles_dives_and_counts_each_puzzle_once() {
    let puzzles: Vec<Puzzle> = open_puzzles().take(7000).collect();
    let mut order = Vec::new();
    let mut guessed_puzzles = |puzzles| {
        let report = |found: Found| {
            order.push(found.root);
            Continue(())
        };
        search(Backend::Portable, puzzles, Wanted::First(1), report).guessed_puzzles
    };
    assert_eq!(guessed_puzzles(&puzzles), puzzles.chunks(1000).map(guessed_puzzles).sum::<u64>());
    let late = order[6000..7000].iter().filter(|&&root| root < 3000).count();
    assert!(late > 50, "{late}");
}

fn bundled(set: &str) -> Vec<Puzzle> {
    set.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_tough_set_takes_nine_guesses_a_puzzle_however_it_is_shuffled() {
    let shuffle = |(index, puzzle)| Transform::random(7, index).apply(&puzzle);
    let tough = bundled(include_str!("../../../datasets/tough.txt"));
    let tough: Vec<Puzzle> = (0..5000).zip(tough.into_iter().cycle()).map(shuffle).collect();
    let work = search(Backend::detect(), &tough, Wanted::First(1), |_| Continue(()));
    assert!(work.guesses >= 9 * 5000, "{work:?}");
}

/// Proving uniqueness visits the whole tree, so the count depends on the rules and the choice of
/// cells alone. A change that only makes the engine faster leaves it as it is.
#[test]
fn the_guess_count_signature_holds() {
    let hard = bundled(include_str!("../../../datasets/hard.txt"));
    for backend in Backend::available() {
        assert_eq!(search(backend, &hard, Wanted::Any(2), |_| Continue(())).guesses, 7078);
    }
}
