use std::io::{BufRead, BufReader, Write};

use gridlane::{Backend, Solution};

use crate::run::*;

#[test]
fn answers_keep_their_order_on_any_threads_back_end_and_way_in() {
    let puzzles = [dataset("easy.txt"), dataset("minimal.txt"), text(&[TWO_WAYS; 50])].concat();
    let folder = Folder::new().with("p.txt", &puzzles);
    let expected = folder.run("solve -j 1 p.txt", &[]);
    assert_eq!((expected.code, expected.lines().len()), (0, puzzles.lines().count()));
    for (puzzle, grid) in puzzles.lines().zip(expected.lines()) {
        Solution::check(&puzzle.parse().unwrap(), &grid.parse().unwrap()).unwrap();
    }
    for args in ["solve -j 2 p.txt", "solve -j 7 p.txt", "solve --no-mmap p.txt", "solve -j 7"] {
        assert!(folder.run(args, &[puzzles.trim_end()]).out == expected.out, "{args}");
    }
    for backend in Backend::available() {
        assert!(folder.run(&format!("solve --backend {backend} p.txt"), &[]).out == expected.out);
    }
}

#[test]
fn bad_puzzles_keep_their_line_and_are_explained() {
    let run = gridlane("solve --unique", &[&PUZZLE[1..], CLASH, NO_SOLUTION, TWO_WAYS, PUZZLE]);
    assert_eq!(run.lines(), ["invalid", "unsolvable", "unsolvable", "multiple", SOLUTION]);
    run.ends(1, "<stdin>:1: 80 cells, expected 81\n")
        .ends(1, "<stdin>:2: 5 appears twice in row 1 (r1c1, r1c2)\n")
        .ends(1, "<stdin>:3: no solution")
        .ends(1, "<stdin>:4: more than one solution\n")
        .ends(1, "Solved 1 of 5 puzzles in ")
        .ends(1, "1 multiple, 2 unsolvable, 1 invalid");
}

#[test]
fn after_twenty_messages_the_rest_are_counted() {
    let run = gridlane("solve -q", &[CLASH; 500]);
    assert_eq!(run.ends(1, ":20: 5 appears").ends(1, "and 480 more").err.lines().count(), 21);
}

#[test]
fn each_format_has_its_shape() {
    let zeros = PUZZLE.replace('.', "0");
    let output = |format: &str| gridlane(&format!("solve --format {format}"), &[&zeros, CLASH]).out;
    let pairs = format!("{zeros},{SOLUTION}\n{CLASH},unsolvable\n");
    assert_eq!(output("pairs"), pairs);
    assert_eq!(output("golf"), format!("2\n{pairs}"));
    let rows = format!("<stdin>,1,{PUZZLE},solved,{SOLUTION}\n<stdin>,2,{CLASH},unsolvable,\n");
    assert_eq!(output("csv"), format!("file,line,puzzle,verdict,solution\n{rows}"));
    let objects: Vec<serde_json::Value> =
        output("jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects[0]["solution"], SOLUTION);
    let last =
        serde_json::json!({"file": "<stdin>", "line": 2, "puzzle": CLASH, "verdict": "unsolvable"});
    assert_eq!(objects[1], last);
}

#[test]
fn append_keeps_the_columns_and_their_separator() {
    let run = gridlane("solve --format append", &["id;Puzzle", &format!("\"a;b\";{PUZZLE}")]);
    assert_eq!(run.lines(), ["id;Puzzle;solution", &format!("\"a;b\";{PUZZLE};{SOLUTION}")]);
}

#[test]
fn append_pads_a_short_row_so_that_the_answer_is_in_its_column() {
    let run = gridlane("solve --format append", &["id,puzzle,note", &format!("\"a,b\",{PUZZLE}")]);
    assert_eq!(run.lines(), ["id,puzzle,note,solution", &format!("\"a,b\",{PUZZLE},,{SOLUTION}")]);
    let run =
        gridlane("solve --format append", &["note,puzzle,id", &format!("5\" card,{PUZZLE},1")]);
    assert_eq!(run.lines()[1], format!("5\" card,{PUZZLE},1,{SOLUTION}"));
}

#[test]
fn stats_hold_the_summary() {
    let folder = Folder::new().with("a", text(&[PUZZLE, CLASH])).with("b", PUZZLE);
    folder.run("solve -q -j 3 --backend portable --stats s.json a b", &[]).ends(1, "a:2: ");
    let stats = folder.json("s.json");
    let counts = ["puzzles", "failed", "skipped_lines", "threads"].map(|key| stats[key].as_u64());
    assert_eq!((counts, &stats["backend"]), ([3, 1, 0, 3].map(Some), &"portable".into()));
    assert!(stats["seconds"].is_f64() && stats["puzzles_per_second"].is_f64());
}

#[test]
fn what_cannot_be_read_ends_with_2_and_an_empty_input_with_0() {
    let folder = Folder::new().with("p.txt", PUZZLE);
    assert_eq!(folder.run("solve p.txt missing.txt", &[]).ends(2, "missing.txt: ").out, "");
    folder.run("solve --backend mmx", &[]).ends(2, "it has portable");
    folder.run("solve", &["Dear diary"]).ends(2, "<stdin>");
    folder.run("solve", &[]).ends(0, "Solved 0 of 0 puzzles");
}

#[test]
fn a_program_that_writes_one_puzzle_and_waits_gets_its_answer() {
    let folder = Folder::new();
    let mut child = folder.spawn("solve");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [(PUZZLE, SOLUTION), (CLASH, "unsolvable"), (PUZZLE, SOLUTION)] {
        writeln!(child.stdin.as_ref().unwrap(), "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    Run::of(child).ends(1, "Solved 2 of 3");
}
