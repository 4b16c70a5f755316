//! Tests of lists with a puzzle on each line.

use super::*;

#[test]
fn every_line_end_counts_as_one_line() {
    let outcome = read("{A}\n{B}\r\n{A}\r{B}\r\n\r\n# note\n{A}");
    assert_eq!(outcome.records, ["A", "B", "A", "B", "A"]);
    assert_eq!(outcome.lines, [1, 2, 3, 4, 7]);
}

#[test]
fn a_damaged_line_keeps_its_place_even_when_first_or_last() {
    check(
        "{a}\n{A}\n{B}5\n{B}\n53..",
        &[SHORT, "A", "82 cells, expected 81", "B", "4 cells, expected 81"],
    );
    check("{a}\n", &[SHORT]);
    check("{A}\n5", &["A", "1 cell, expected 81"]);
    check("k{a}\n{B}\n", &["'k' in r1c1 is neither a digit nor a blank", "B"]);
}

#[test]
fn a_count_line_is_checked() {
    assert_eq!(read("2\n{A}\n{B}\n").warnings, [""; 0]);
    assert_eq!(read("3\n{A}\n{B}\n").warnings, ["in:1: the count line says 3, but the file has 2"]);
    check("1\n{A}\n1\n{B}\n", &["A", "B"]);
    check("0\n", &[]);
}

#[test]
fn titles_are_skipped_and_counted() {
    let outcome = read("My puzzles\n----------\n{A}\n\nHard ones\n{B}\n#{A}\n");
    assert_eq!((outcome.records.len(), outcome.skipped, outcome.header), (2, 3, None));
}

#[test]
fn text_without_a_puzzle_is_an_error_but_empty_input_is_not() {
    assert_eq!(error_of("hello\n"), "in: no puzzle found; it was read as plain text");
    check("", &[]);
    check(" \n\n", &[]);
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    check("{a},{S}\n{A},{S}\n,{S}\n", &[&format!("{SHORT}+S"), "A+S", &format!("{MISSING}+S")]);
    check(",{S}\n{A},{S}\n", &[&format!("{MISSING}+S"), "A+S"]);
    check("puzzle,solution\noops,{S}\n{A},{S}\n", &[&format!("{TEXT}+S"), "A+S"]);
}

#[test]
fn every_line_of_answers_is_a_record() {
    let options = ReadOptions { answers: true, ..ReadOptions::default() };
    let answers = |template| read_with(template, &options).records;
    assert_eq!(answers("4\nno idea\n\n# note\n{S}\nunsolvable\n"), [TEXT, MISSING, "S", TEXT]);
    assert_eq!(answers("{B},unsolvable\n{A},{S}\n{A},{B}\n"), [TEXT, "S", "B"]);
    assert_eq!(
        answers("puzzle,verdict,solution\n{B},unsolvable,\n{A},solved,{S}\n"),
        [MISSING, "S"]
    );
}

#[test]
fn a_solution_that_moves_into_the_place_of_its_puzzle_is_noticed() {
    check("1 {A} {S}\n2 {S}\n", &["A+S", MISSING]);
    check("{A},{S}\n{S}\n", &["A+S", MISSING]);
    check("{A}\n,{S}\n{S}\n", &["A", MISSING, "S"]);
}

#[test]
fn what_is_left_of_a_record_is_not_a_title() {
    check("h1 N/A 7.2\nh2 {A} 7.2\nLevel 2\n", &[TEXT, "A"]);
    check("id,puzzle\n1,{A}\n2\n3,{B}\n", &["A", MISSING, "B"]);
    check(&format!("{}\n{B}\n", "a".repeat(81)), &[TEXT, "B"]);
    assert_eq!(read(&format!("{}\n{B}\n", A.replace('.', " "))).records.len(), 2);
}

#[test]
fn a_solution_that_is_cut_short_is_damaged_and_a_count_is_not() {
    check(
        "{A},{S}\n{A},53467\n{B},2\n{A},53",
        &["A+S", "A+5 cells, expected 81", "B", "A+2 cells, expected 81"],
    );
}

#[test]
fn a_line_of_blanks_one_cell_off_is_a_damaged_puzzle_between_puzzles() {
    for blank in ["_", "*", "x"] {
        let (short, long) = (blank.repeat(80), blank.repeat(82));
        check(&format!("{A}\n{short}\n{long}\n{B}\n"), &["A", SHORT, "82 cells, expected 81", "B"]);
    }
    check(&format!("{}\n{A}\n{}\n{B}\n", "*".repeat(80), "-".repeat(80)), &["A", "B"]);
}

#[test]
fn an_empty_quoted_cell_keeps_its_place_without_a_header() {
    check("\"\"\n{A}\n\"\"\n{B}\n", &[MISSING, "A", MISSING, "B"]);
}

#[test]
fn an_ellipsis_is_three_blanks() {
    check(&format!("{A}\n{B}\n").replace("...", "…"), &["A", "B"]);
    check(&board(B).replace("...", "…"), &["B"]);
}

#[test]
fn the_name_of_an_unnamed_series_is_no_count() {
    assert_eq!(read("0\n{A}\n{B}\n").warnings, [""; 0]);
}

#[test]
fn plain_text_after_utf16_stops_the_run() {
    for appended in [format!("{B}\n{B}\n"), board(B)] {
        let first = format!("\u{feff}{A}\n");
        let bytes = first.encode_utf16().flat_map(u16::to_le_bytes).chain(appended.bytes());
        let outcome = read_bytes(&bytes.collect::<Vec<u8>>(), &keeping_all());
        assert_eq!(outcome.records, ["A"]);
        assert!(outcome.error.unwrap().starts_with("in:2: the encoding changes here"));
    }
    check(&format!("# {}\n{A}\n", "†‰".repeat(30)), &["A"]);
}

#[test]
fn a_plus_marks_a_placed_digit() {
    let marked = A.replacen('3', "+3", 2).replacen('5', "+5", 1);
    check(&format!(":0100:1:{B}:::234:\n:0100:2:{marked}:::334:\n{marked}\n"), &["B", "A", "A"]);
}

#[test]
fn the_first_skipped_line_is_named() {
    let outcome = read("{A}\nERROR timeout\n{B}\nagain\n");
    assert_eq!(outcome.warnings, ["in:2: skipped this line, the first of 2 that hold no puzzle"]);
}

#[test]
fn a_quote_in_a_comment_swallows_no_puzzle() {
    check("{A} # \"Easter Monster\n{B} ED=11.6\n{A} # coloin\"\n", &["A", "B", "A"]);
}
