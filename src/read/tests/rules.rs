//! Tests that the reader never guesses wrong in silence. Those for answers and for pipes are in
//! `answers.rs` and `bytes.rs`.

use super::*;
use crate::read::{Accepted, GridOptions};

/// More rows than a head has.
const MANY: usize = 300;

fn last_record(template: &str) -> String {
    let mut outcome = read(template);
    assert_eq!(outcome.error, None);
    outcome.records.pop().unwrap()
}

fn naming_solutions(column: &str) -> ReadOptions {
    ReadOptions { solution_column: Some(column.into()), ..keeping_all() }
}

#[test]
fn a_named_column_keeps_its_role_however_long_it_is_empty() {
    let late_solution = format!("puzzle,solution\n{}{A},{S}\n", "{A},\n".repeat(MANY));
    assert_eq!(last_record(&late_solution), "A+S");
    let late_puzzle = read(&format!("puzzle,solution\n{}{A},{S}\n", ",{S}\n".repeat(MANY)));
    assert_eq!(late_puzzle.records[0], format!("{MISSING}+S"));
    assert_eq!(late_puzzle.records[MANY], "A+S");
}

#[test]
fn a_solution_may_appear_in_a_field_that_the_head_did_not_rule_out() {
    for (header, early, late) in [
        ("puzzle,x\n", "{A},\n", "{A},{S}\n"),
        ("puzzle,solution\n", "{A},0\n", "{A},{S}\n"),
        (
            "",
            "{\"puzzle\":\"{A}\",\"solution\":false}\n",
            "{\"puzzle\":\"{A}\",\"solution\":\"{S}\"}\n",
        ),
        ("", "{A}\n", "{A},{S}\n"),
        ("", "{\"puzzle\":\"{A}\"}\n", "{\"puzzle\":\"{A}\",\"x\":\"{S}\"}\n"),
        ("", "{\"puzzle\":\"{A}\"}\n", "{\"answer\":\"{S}\",\"puzzle\":\"{A}\"}\n"),
    ] {
        assert_eq!(last_record(&[header, &early.repeat(MANY), late].concat()), "A+S", "{late}");
    }
}

#[test]
fn a_contradiction_stops_the_run_at_its_line() {
    let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
    let options = ReadOptions { grids, ..keeping_all() };
    let small_boards = ".321\n..3.\n.4..\n21..\n\n".repeat(5);
    let outcome = read_with(&format!("{small_boards}{A}\n"), &options);
    assert!(outcome.error.unwrap().starts_with("in:26: this looks like a 9x9 grid"));
    assert_eq!(outcome.remedy, Some(Remedy::Shape));
    assert!(error_of("{\n\"{A}\": \"{S}\"\n}").contains("a key is itself a grid"));
}

#[test]
fn two_columns_of_solutions_need_a_choice() {
    let other = S.chars().rev().collect::<String>();
    let table = format!("puzzle,x,y\n{A},{other},{S}\n");
    assert_eq!(read(&table).remedy, Some(Remedy::SolutionColumn));
    assert_eq!(read_with(&table, &ReadOptions::default()).records, ["A"], "none is needed");
    for (column, record) in [("y", "A+S"), ("3", "A+S"), ("none", "A")] {
        assert_eq!(read_with(&table, &naming_solutions(column)).records, [record]);
    }
    assert!(read_with(&table, &naming_solutions("z")).error.unwrap().contains("column \"z\""));
}

#[test]
fn solutions_that_cannot_be_paired_stop_a_run_that_needs_them() {
    let lists = r#"{"puzzles": ["{A}", "{B}"], "solutions": ["{S}"]}"#;
    assert_eq!(read(lists).remedy, Some(Remedy::SolutionColumn));
    assert_eq!(read_with(lists, &naming_solutions("none")).records, ["A", "B"]);
}

#[test]
fn a_hash_inside_quotes_starts_no_comment() {
    check("note,puzzle\n\"one\n# two\",{A}\n#7,{B}\n# a remark\n", &["A", "B"]);
}

#[test]
fn a_json_number_is_never_a_grid() {
    let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
    let timed = r#"{"seconds": 0.12341234123412, "results": [{"puzzle": "{A}"}]}"#;
    assert_eq!(read_with(timed, &ReadOptions { grids, ..keeping_all() }).records, ["A"]);
}

#[test]
fn puzzles_that_alternate_with_their_solutions_are_pairs() {
    check("{A}\n{S}\n{A}\n{S}\n", &["A+S", "A+S"]);
    check("{B}\n{S}\n{B}\n{S}\n", &["B", "S", "B", "S"]);
}

#[test]
fn minus_one_is_a_blank_among_values_set_apart() {
    let cells = A.chars().map(|cell| cell.to_string().replace('.', "-1"));
    check(&Vec::from_iter(cells).join(" "), &["A"]);
}

#[test]
fn a_solution_stored_as_a_json_number_is_a_damaged_one() {
    let number = "A+a number where a grid should be; store the grid as a string";
    check("{\"puzzle\":\"{A}\",\"solution\":{S}}\n", &[number]);
}

#[test]
fn the_true_solution_is_not_scored_in_place_of_answers_that_look_like_numbers() {
    let json = |own: &str| format!("{{\"puzzle\":\"{A}\",\"solution\":\"{S}\",\"gpt\":{own}}}\n");
    for template in [
        json(S),
        json("-1").repeat(MANY) + &json("\"{S}\""),
        format!("puzzle,solution,gpt\n{}{A},{S},{S}\n", "{A},{S},0\n".repeat(MANY)),
    ] {
        let outcome = read_with(&template, &ReadOptions { answers: true, ..keeping_all() });
        assert_eq!(outcome.remedy, Some(Remedy::AnswersColumn));
    }
}

#[test]
fn a_file_whose_puzzles_are_all_in_comments_is_refused() {
    for count in [3, MANY] {
        assert!(error_of(&"#1 {A}\n".repeat(count)).contains("no puzzle found"));
    }
}
