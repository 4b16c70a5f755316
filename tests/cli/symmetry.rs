use crate::run::*;

fn disguises(copies: usize, line: &str) -> Run {
    gridlane(&format!("shuffle --seed 5 --copies {copies}"), &[line])
}

#[test]
fn disguises_differ_and_share_one_canonical_form() {
    let copies = disguises(30, PUZZLE);
    assert_eq!(gridlane("dedup --exact", &copies.lines()).lines().len(), 30);
    assert_eq!(gridlane("canon", &copies.lines()).out, gridlane("canon", &[PUZZLE; 30]).out);
}

#[test]
fn a_shuffle_is_the_same_on_any_threads() {
    let puzzles = dataset("easy.txt");
    let on = |threads| {
        gridlane(&format!("shuffle --seed 1 --copies 2 -j {threads}"), &[puzzles.trim()]).out
    };
    assert!(on(1) == on(7));
}

#[test]
fn a_solution_column_gets_the_same_transform() {
    let pairs = disguises(3, &format!("{PUZZLE},{SOLUTION}"));
    assert_eq!(pairs.out, gridlane("solve --format pairs", &disguises(3, PUZZLE).lines()).out);
    assert_eq!(pairs.out, gridlane("shuffle --seed 5 --copies 3 --format pairs", &[PUZZLE]).out);
    let table = ["id,puzzle,solution", &format!("a,{PUZZLE},{SOLUTION}")];
    let kept = gridlane("shuffle --seed 5 --format append", &table);
    assert_eq!(kept.lines(), [table[0], &format!("a,{}", pairs.lines()[0])]);
}

#[test]
fn dedup_keeps_the_first_of_each_kind_and_says_what_the_rest_repeat() {
    let disguised = disguises(1, PUZZLE).out;
    let lines = [TWO_WAYS, PUZZLE, disguised.trim(), &PUZZLE[1..], PUZZLE];
    let run = gridlane("dedup --explain", &lines);
    assert_eq!(run.lines(), [TWO_WAYS, PUZZLE, &PUZZLE[1..]]);
    run.ends(1, "<stdin>:3: repeats <stdin>:2\n<stdin>:5: repeats <stdin>:2\n")
        .ends(1, "Kept 3 of 5");
}

#[test]
fn dedup_marks_instead_of_dropping_only_when_asked_and_says_so() {
    let run = gridlane("dedup --format csv", &[PUZZLE, PUZZLE]);
    assert_eq!(run.ends(0, "Compared 2 puzzles (1 to keep)").lines().len(), 3);
}

#[test]
fn a_format_that_has_no_place_for_the_answer_is_refused() {
    for command in ["dedup -f pairs", "dedup -f grid", "rate -f grid"] {
        gridlane(command, &[PUZZLE]).ends(2, "use --format csv");
    }
}

#[test]
fn dedup_against_a_training_set_finds_leaks() {
    let folder = Folder::new().with("train", text(&[CLASH, CLASH, PUZZLE]));
    let run = folder.run(
        "dedup --against train --explain",
        &[disguises(1, PUZZLE).out.trim(), TWO_WAYS, TWO_WAYS],
    );
    run.ends(0, "<stdin>:1: repeats train:3").ends(0, "1 duplicate, 1 found in the --against");
    assert_eq!(run.lines(), [TWO_WAYS]);
}

#[test]
fn dedup_by_solution_keeps_and_reports_what_has_no_single_one() {
    let run =
        gridlane("dedup --by solution", &[PUZZLE, disguises(1, SOLUTION).out.trim(), TWO_WAYS]);
    assert_eq!(run.ends(1, ":3: more than one solution").lines(), [PUZZLE, TWO_WAYS]);
}
