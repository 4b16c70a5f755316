use crate::run::*;

/// The solution of `TWO_WAYS` that is not `SOLUTION`.
fn other_solution() -> String {
    let listed = gridlane("count --list", &[TWO_WAYS]);
    listed.lines().into_iter().find(|&grid| grid != SOLUTION).unwrap().to_owned()
}

#[test]
fn each_fault_gets_a_line_with_its_place_and_cause() {
    let run = gridlane("validate", &[PUZZLE, CLASH, NO_SOLUTION, TWO_WAYS, &PUZZLE[1..], SOLUTION]);
    let lines = run.ends(1, "2 with one solution and no fault").lines();
    assert_eq!(lines[0], "<stdin>:2: unsolvable: 5 appears twice in row 1 (r1c1, r1c2)");
    assert_eq!(lines[1], "<stdin>:3: unsolvable: no solution, though no two clues clash");
    assert!(lines[2].starts_with("<stdin>:4: multiple: two solutions differ in r4c6 ("));
    assert_eq!(lines[3..], ["<stdin>:5: invalid: 80 cells, expected 81"]);
}

#[test]
fn a_solution_column_is_checked_unasked() {
    let rows = [SOLUTION, &other_solution(), &SOLUTION[1..]].map(|grid| format!("{PUZZLE},{grid}"));
    let run = gridlane("validate", &["puzzle,solution", &rows[0], &rows[1], &rows[2]]);
    let unreadable = "<stdin>:4: wrong-answer: the answer is no grid: 80 cells, expected 81";
    assert_eq!(run.lines(), ["<stdin>:3: wrong-answer: r4c9 does not keep its clue 3", unreadable]);
}

#[test]
fn minimal_names_a_clue_that_could_go() {
    let run =
        gridlane("validate --minimal", &[dataset("minimal.txt").lines().next().unwrap(), PUZZLE]);
    assert_eq!(run.lines(), ["<stdin>:2: not-minimal: the clue 5 in r1c1 is not needed"]);
}

#[test]
fn keep_passes_records_on_unchanged_under_their_header() {
    let (header, good, bad) = ("id\tquiz", format!("a b\t{PUZZLE}"), format!("c\t{TWO_WAYS}"));
    for (keep, kept) in [("good", &good), ("bad", &bad)] {
        let run = gridlane(&format!("validate --keep {keep}"), &[header, &bad, &good]);
        assert_eq!(run.ends(1, ":2: multiple").lines(), [header, kept]);
    }
}

#[test]
fn answers_are_scored_and_any_completion_is_exact() {
    let slip = SOLUTION.replacen('4', "1", 1);
    let answers = text(&[SOLUTION, &other_solution(), SOLUTION, "unsolvable", &slip]);
    let folder = Folder::new().with("answers", answers);
    let puzzles = [TWO_WAYS, TWO_WAYS, PUZZLE, PUZZLE, PUZZLE];
    folder
        .run("validate --answers answers --stats s.json", &puzzles)
        .ends(1, "3 of 5 answers exact");
    let stats = folder.json("s.json");
    assert_eq!((&stats["answers"], &stats["exact"]), (&5.into(), &3.into()));
    let expected = (4.0 + 4.0 + 51.0 + 0.0 + 50.0) / (2.0 * 4.0 + 3.0 * 51.0);
    assert!((stats["cell_accuracy"].as_f64().unwrap() - expected).abs() < 1e-12);
    folder
        .run("validate --answers answers", &[PUZZLE; 4])
        .ends(2, "more answers than the 4 puzzles");
    folder.run("validate --answers answers", &[PUZZLE; 600]).ends(2, "only 5 answers");
}

#[test]
fn each_row_gets_its_score_on_request() {
    let slip = SOLUTION.replacen('4', "1", 1);
    let folder = Folder::new().with("answers", text(&[SOLUTION, &slip, "no idea", SOLUTION]));
    let puzzles = [PUZZLE, PUZZLE, PUZZLE, &PUZZLE[..80]];
    let run = folder.run("validate --answers answers --scores -f csv", &puzzles);
    let rows = run.ends(1, "1 of 4 answers exact").lines();
    let ends =
        ["exact,blanks,right_blanks", "true,51,51", "false,51,50", "false,51,0", "false,0,0"];
    assert_eq!(rows.len(), ends.len());
    for (row, end) in rows.iter().zip(ends) {
        assert!(row.ends_with(end), "{row}");
    }
    folder
        .run("validate --answers answers --scores", &puzzles)
        .ends(2, "needs --format append, csv");
}

#[test]
fn a_spare_clue_does_not_spoil_the_score() {
    let folder = Folder::new().with("answers", SOLUTION);
    folder.run("validate --minimal --answers answers", &[PUZZLE]).ends(1, "1 of 1 answer exact");
}

#[test]
fn every_answer_is_judged_before_the_end_of_too_few() {
    let folder = Folder::new().with("answers", text(&["wrong"; 100]));
    assert_eq!(
        folder.run("validate --answers answers", &[PUZZLE; 900]).ends(2, "only 100").lines().len(),
        100
    );
}

#[test]
fn counts_stop_at_the_limit_and_none_is_no_fault() {
    let run = gridlane("count --limit 500", &[PUZZLE, TWO_WAYS, CLASH, &".".repeat(81)]);
    assert_eq!(
        run.ends(0, "503 solutions; 1 puzzle reached the limit").lines(),
        ["1", "2", "0", "500+"]
    );
}

#[test]
fn a_list_is_the_same_however_much_of_it_is_asked_for() {
    let empty = ".".repeat(81);
    let list = |limit: usize| {
        gridlane(&format!("count --list --format pairs --limit {limit}"), &[&empty, PUZZLE])
    };
    let (long, short) = (list(30_000), list(10));
    assert_eq!(long.lines()[..10], short.lines()[..10]);
    assert_eq!(long.lines()[30_000..], [format!("{PUZZLE},{SOLUTION}")]);
    assert_eq!(long.lines().into_iter().collect::<std::collections::HashSet<_>>().len(), 30_001);
}
