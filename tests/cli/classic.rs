//! The other engines, ratings, boards and CNF.

use crate::run::*;

/// Arto Inkala's puzzle of 2012.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn engines_that_cannot_finish_say_so() {
    assert_eq!(gridlane("solve --engine sat", &[PUZZLE]).lines(), [SOLUTION]);
    let logic = gridlane("solve --engine logic", &[PUZZLE, INKALA]);
    assert_eq!(logic.ends(1, ":2: stuck").lines(), [SOLUTION, "stuck"]);
    let hasty = gridlane("solve --engine backtrack --max-steps 50", &[PUZZLE]);
    assert_eq!(hasty.ends(1, "--max-steps").lines(), ["gave-up"]);
}

#[test]
fn rate_gives_a_rating_or_a_depth_or_the_verdict() {
    let hard = dataset("hard.txt");
    let puzzles = [PUZZLE, hard.lines().next().unwrap(), INKALA, TWO_WAYS];
    assert_eq!(
        gridlane("rate", &puzzles).ends(1, ">4.4  2  #").lines(),
        ["1.2", ">4.4", ">4.4", "multiple"]
    );
    assert_eq!(gridlane("rate --depth", &puzzles).lines(), ["0", "1", "2", "multiple"]);
}

#[test]
fn generated_puzzles_have_the_rating_asked_for() {
    let made = gridlane("generate -n 5 --seed 1 --rating 2.6", &[]);
    assert_eq!(gridlane("rate", &made.lines()).lines(), ["2.6"; 5]);
    gridlane("generate --rating 2.1-2.2", &[]).ends(2, "no puzzle has a rating");
    gridlane("generate --rating 1.9", &[]).ends(2, "no puzzle has a rating");
}

#[test]
fn boards_read_back_as_what_they_show() {
    let shown = gridlane(&format!("show {PUZZLE} {PUZZLE}. {CLASH}"), &[]);
    assert!(shown.out.contains("| 5 3 . | . 7 . | . . . |") && !shown.out.contains('\x1b'));
    assert_eq!(gridlane("solve", &shown.lines()).lines(), [SOLUTION, "invalid", "unsolvable"]);
    for command in ["show --solve", "solve --format grid"] {
        assert_eq!(
            gridlane("dedup --exact --format csv", &gridlane(command, &[PUZZLE]).lines())
                .out
                .matches(SOLUTION)
                .count(),
            1
        );
    }
}

#[test]
fn steps_place_every_blank() {
    let run = gridlane("show --steps", &[PUZZLE]);
    assert!(
        run.out.contains("\n 51. ") && !run.out.contains(" 52. ") && run.out.contains("Solved:")
    );
}

#[test]
fn an_image_holds_all_boards_up_to_its_limit() {
    let image = gridlane("show --svg", &[PUZZLE; 3]).out;
    let document = roxmltree::Document::parse(&image).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("text")).count(), 90);
    assert_eq!(gridlane("show --svg", &[PUZZLE; 500]).ends(2, "100").out, "");
}

#[test]
fn the_solution_satisfies_the_cnf_and_another_grid_does_not() {
    let cnf = gridlane("cnf", &[PUZZLE]).out;
    let clauses: Vec<&str> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).collect();
    assert!(cnf.contains(&format!("\np cnf 729 {}\n", clauses.len())));
    let satisfies = |grid: &str| {
        let holds = |variable: usize| {
            usize::from(grid.as_bytes()[(variable - 1) / 9] - b'1') == (variable - 1) % 9
        };
        let is_true =
            |literal: isize| literal != 0 && holds(literal.unsigned_abs()) == (literal > 0);
        clauses
            .iter()
            .all(|clause| clause.split(' ').any(|literal| is_true(literal.parse().unwrap())))
    };
    assert!(satisfies(SOLUTION) && !satisfies(&SOLUTION.replacen('4', "1", 1)));
    assert_eq!(gridlane("cnf", &[PUZZLE; 200]).ends(2, ":2: a second puzzle").out, "");
}
