//! Other sizes, variants and pencilmarks, through every command.

use crate::run::*;

const SMALL: &str = ".321..3..4..21..";
const SOLVED: &str = "4321123434122143";
const EMPTY: &str = "................";
/// Its clues keep the rules of 3x2 boxes, and clash in 2x3 boxes.
const TALL: &str = "1.......1...........................";

#[test]
fn each_verdict_keeps_its_line() {
    let run = gridlane("solve --unique", &[SMALL, EMPTY, "11..............", &SMALL[1..], SMALL]);
    assert_eq!(run.lines(), [SOLVED, "multiple", "unsolvable", "invalid", SOLVED]);
    run.ends(1, ":3: 1 appears twice in row 1 (r1c1, r1c2)").ends(1, ":4: 15 cells, expected 16");
    assert_eq!(gridlane(&format!("solve --engine sat {SMALL}"), &[]).lines(), [SOLVED]);
}

#[test]
fn a_clash_names_the_boxes_that_would_fit() {
    gridlane("solve", &[TALL]).ends(1, "with 3x2 boxes no clues clash");
    gridlane("solve --box 3x2", &[TALL]).ends(0, "");
}

#[test]
fn solutions_are_counted_and_listed_under_a_variant() {
    assert_eq!(gridlane("count", &[EMPTY, SMALL]).lines(), ["288", "1"]);
    let listed = gridlane("count --list", &[EMPTY]);
    assert_eq!(gridlane("dedup --exact", &listed.lines()).lines().len(), 288);
    assert_eq!(gridlane("validate --variant x --keep good", &listed.lines()).lines().len(), 48);
    assert_eq!(gridlane("count --variant windoku", &[PUZZLE]).lines(), ["0"]);
    gridlane("count --variant windoku", &[SMALL]).ends(2, "windoku is for 9x9 grids");
}

#[test]
fn past_the_budget_a_grid_gets_gave_up() {
    for command in ["solve", "count", "count --list", "minimize"] {
        let run = gridlane(&format!("{command} --max-steps 10"), &[&".".repeat(256)]);
        assert_eq!(run.ends(1, "raise --max-steps").lines(), ["gave-up"]);
    }
}

#[test]
fn stored_solutions_and_answers_are_checked() {
    let wrong = "4321123434122134";
    let stored = gridlane(
        "validate",
        &["puzzle,solution", &format!("{SMALL},{SOLVED}"), &format!("{SMALL},{wrong}")],
    );
    assert!(
        stored.out.ends_with(":3: wrong-answer: 3 appears twice in column 3 (r2c3, r4c3)\n"),
        "{stored:?}"
    );
    let answers = text(&["no idea", &format!("It is {SOLVED}."), wrong, "1234341221434321"]);
    let run = Folder::new()
        .with("a", answers)
        .run("validate --answers a --scores -f csv", &[SMALL, SMALL, SMALL, EMPTY]);
    let ends = [",false,9,0", ",true,9,9", ",false,9,7", ",true,16,16"];
    assert!(
        run.lines().len() == 5
            && run.lines()[1..].iter().zip(ends).all(|(row, end)| row.ends_with(end)),
        "{run:?}"
    );
}

#[test]
fn grids_come_back_from_every_kind_of_file() {
    for shape in ["2x2", "2x3", "4x4 --clues 150"] {
        let folder = Folder::new();
        let made = folder.run(&format!("generate -n 3 --seed 1 --box {shape}"), &[]).out;
        let kinds = ["a.npy", "a.csv", "a.jsonl", "a.parquet"].into_iter();
        for name in kinds.filter(|name| cfg!(feature = "parquet") || !name.ends_with("parquet")) {
            folder.run(&format!("convert -o {name}"), &Vec::from_iter(made.lines())).ends(0, "");
            assert_eq!(folder.run(&format!("convert {name}"), &[]).out, made, "{name}");
        }
        let drawn = folder.run("show", &Vec::from_iter(made.lines()));
        assert_eq!(folder.run("convert", &drawn.lines()).out, made);
    }
}

#[test]
fn an_array_holds_one_size_and_no_pencilmarks() {
    let folder = Folder::new()
        .with("small", SMALL)
        .with("classic", PUZZLE)
        .with("marks", "123456789".repeat(81));
    folder.run("solve -o a.npy small classic", &[]).ends(2, "16 and 81 cells");
    folder.run("convert -o a.npy marks", &[]).ends(2, "not pencilmarks");
    assert_eq!(folder.run("solve small classic", &[]).lines(), [SOLVED, SOLUTION]);
}

#[test]
fn drawn_candidates_read_back_as_pencilmarks() {
    let drawn = gridlane("show --candidates", &[PUZZLE, PUZZLE]);
    assert_eq!(gridlane("solve --unique", &drawn.lines()).lines(), [SOLUTION; 2]);
    assert_eq!(gridlane("convert", &drawn.lines()).lines()[0].len(), 729);
}

#[test]
fn made_shuffled_and_minimized_puzzles_keep_their_rules() {
    for rules in ["--box 3x2", "--box 2x4 --variant x", "--variant x", "--variant windoku"] {
        let made = gridlane(&format!("generate -n 5 --seed 1 {rules}"), &[]);
        assert_eq!(
            gridlane(&format!("generate -n 5 --seed 1 -j 1 --backend portable {rules}"), &[]).out,
            made.out
        );
        let pairs = gridlane(&format!("shuffle --copies 4 -f pairs {rules}"), &made.lines());
        gridlane(&format!("validate --minimal {rules}"), &pairs.lines())
            .ends(0, "20 with one solution");
        let full = gridlane(&format!("solve {rules}"), &made.lines());
        let small = gridlane(&format!("minimize {rules}"), &full.lines());
        gridlane(&format!("validate --minimal {rules}"), &small.lines())
            .ends(0, "5 with one solution");
    }
}

#[test]
fn shuffling_keeps_a_records_own_fields() {
    let row = r#"{"id":7,"puzzle":[[0,3,2,1],[0,0,3,0],[0,4,0,0],[2,1,0,0]],"solution":"4321123434122143"}"#;
    let shuffled = gridlane("shuffle --seed 1 -f append", &[row]);
    assert!(
        shuffled.out.starts_with(r#"{"id":7,"puzzle":[["#)
            && shuffled.lines()[0].len() == row.len()
            && shuffled.lines()[0] != row
    );
    gridlane("validate", &shuffled.lines()).ends(0, "1 with one solution");
}

#[test]
fn the_other_commands_serve_them() {
    assert!(gridlane("cnf", &[SMALL]).out.contains("\np cnf 64 "));
    assert!(gridlane("inspect", &[SMALL]).out.contains("4x4 grids, with 2x2 boxes"));
    assert!(gridlane("show --svg --variant x", &[SMALL]).out.contains("scale(2.25)"));
    gridlane("bench --seconds 0.01 --unique -", &[SMALL, EMPTY]).ends(0, "Timed 1 row");
}

#[test]
fn any_other_use_is_refused_by_name() {
    for command in ["rate", "steps", "neighbours", "show --steps", "minimize --all"] {
        gridlane(command, &[SMALL])
            .ends(2, &format!("it holds 4x4 grids, which {command} does not serve"));
        gridlane(&format!("{command} --variant x"), &[PUZZLE])
            .ends(2, "does not serve --variant x");
    }
    gridlane("canon", &[&".".repeat(256)]).ends(2, "16x16 grids, which canon does not serve");
    gridlane("dedup --variant x", &[SMALL]).ends(2, "dedup without --exact");
    gridlane("solve --engine logic", &[SMALL]).ends(2, "--engine logic");
    gridlane("shuffle", &[&"123456789".repeat(81)]).ends(2, "pencilmark grids, which shuffle");
    gridlane("generate --box 2x3 --rating 2.0", &[]).ends(2, "only classic");
    gridlane("generate --box 5x5", &[]).ends(2, "clues or more");
}
