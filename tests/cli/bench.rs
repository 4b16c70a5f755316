use crate::run::*;

#[test]
fn json_has_a_row_for_each_setting_and_serves_as_a_baseline() {
    let folder = Folder::new().with("p", text(&[PUZZLE, TWO_WAYS, CLASH, NO_SOLUTION]));
    let timed = "bench p --seconds 0 --no-shuffle --unique";
    folder.run(&format!("{timed} --json -j 1,2 --engine lanes,logic -o old.json"), &[]).ends(0, "");
    let rows = folder.json("old.json");
    assert_eq!(rows.as_array().unwrap().len(), 4);
    let (lanes, logic) = (&rows[1], &rows[2]);
    assert_eq!(
        (&lanes["dataset"], &lanes["puzzles"], &lanes["threads"]),
        (&"p".into(), &4.into(), &2.into())
    );
    assert_eq!(
        (&lanes["guesses_per_puzzle"], &lanes["no_guess_share"]),
        (&0.25.into(), &0.75.into())
    );
    assert_eq!((&logic["engine"], &logic["unfinished_share"]), (&"logic".into(), &0.25.into()));
    let table = folder.run(&format!("{timed} -j 1,3 --baseline old.json"), &[]);
    assert!(table.lines()[3].ends_with('%') && table.lines()[4].ends_with("new"), "{table:?}");
}

#[test]
fn the_footer_counts_the_rows_and_their_answers() {
    let folder = Folder::new().with("p", text(&[PUZZLE, TWO_WAYS]));
    let run = folder.run("bench p --seconds 0 --no-shuffle -j 1,2", &[]);
    assert!(run.err.starts_with("Timed 2 rows and checked 12 answers in "), "{run:?}");
    assert!(!run.err.contains("puzzles/s") && !run.err.contains("thread"), "{run:?}");
}

#[test]
fn a_set_that_cannot_be_timed_is_refused() {
    let folder = Folder::new().with("empty", "").with("damaged", text(&[PUZZLE, &PUZZLE[1..]]));
    folder.run("bench empty", &[]).ends(2, "no puzzles");
    folder.run("bench damaged", &[]).ends(2, "damaged:2: 80 cells");
    folder.run("bench --baseline damaged", &[]).ends(2, "not the output of bench --json");
}
