//! Tests of delimited tables, such as CSV.

use super::*;

fn in_column(template: &str, column: &str) -> Outcome {
    read_with(template, &ReadOptions { column: Some(column.to_owned()), ..keeping_all() })
}

/// The cells of `grid`, with `separator` between them.
fn spread(grid: &str, separator: &str) -> String {
    grid.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

#[test]
fn columns_are_found_by_what_they_hold() {
    check("{S};7;{A}\n{S};8;{B}\n", &["A+S", "B+S"]);
    check("clues,board,x\n30,{S},{A}\n", &["A+S"]);
    check("Easter Monster {A} 9.0\nx1 {B}\n{A}#note\n", &["A", "B", "A"]);
    check("{B}:0\n{A}:1:{S}\n{B}:2\n", &["B", "A+S", "B"]);
    check(&format!("{},{A},0.123456789012345678\n", "0123456789abcdef".repeat(4)), &["A"]);
    check("| id | puzzle |\n|---|---|\n| 1 | `{A}` |\n", &["A"]);
}

#[test]
fn the_header_is_found_under_a_title_and_skipped_when_it_comes_again() {
    let outcome = read(
        "My set;;\n;;\nID;Quizzes;Solutions\n1;{A};{S}\n;;\n\u{feff}id;quizzes;solutions\n2;{B};\n",
    );
    assert_eq!(outcome.records, ["A+S", "B"]);
    assert_eq!(outcome.header.unwrap(), "ID;Quizzes;Solutions");
    assert_eq!((outcome.separator, outcome.skipped), (Some(';'), 1));
}

#[test]
fn a_joined_table_with_other_columns_never_gives_a_solution_for_a_puzzle() {
    let joined = read("puzzle,solution\n{A},{S}\nsolution,puzzle\n{S},{A}\n");
    assert_eq!(joined.records, ["A+S"]);
    assert!(joined.error.unwrap().starts_with("in:3: a header with other columns"));
    assert!(error_of("puzzle,solution\n{A},{S}\nid;answer\n1;{S}\n").contains("a header"));
    check("{A},1\n2,{B}\n{S},{A}\n", &["A", "B", "A+S"]);
}

#[test]
fn an_empty_puzzle_cell_is_a_damaged_record_even_when_first() {
    check("id,puzzle\n1,\n2,N/A\n3,{A}\n4,\n5", &[MISSING, TEXT, "A", MISSING, MISSING]);
    check("one,\ntwo,{A}\nthree,\n", &[MISSING, "A", MISSING]);
    check("puzzle\n\"\"\n{A}\n#N/A\n", &[MISSING, "A", TEXT]);
    check("{A}\nunsolvable\n{B}\n", &["A", TEXT, "B"]);
}

#[test]
fn quoted_fields_may_hold_separators_and_line_breaks() {
    let outcome = read("note,puzzle\n\"a, \"\"b\"\"\n\n# c\",\"{A}\"\n\"was {S}\",{B}\n");
    assert_eq!((outcome.records, outcome.lines), (vec!["A".into(), "B".into()], vec![2, 5]));
    check(&format!("id,puzzle\n1,\"{}\"\n2,\"{}\"\n", board(A), spread(B, ", ")), &["A", "B"]);
}

#[test]
fn a_stray_quote_swallows_no_puzzle() {
    const QUOTE: &str = "a quote is not closed";
    check("{B},\"z\n{A},\"w\"\n", &[QUOTE, "A"]);
    check("\"{A}\n\"{B}\n\"{A}\"\n", &[QUOTE, QUOTE, "A"]);
    check("puzzle,note\n{A},\"open\n{B},5\" wide\n{A},\"end\n{B},\n", &[QUOTE, "B", QUOTE, "B"]);
    let endless = format!("puzzle,note\n{A},\"open\n{}", fill("{B},\n").repeat(13_000));
    assert!(
        Outcome::of(reader(endless.as_bytes(), 9999, &keeping_all()), 99)
            .error
            .unwrap()
            .starts_with("in:2: a quote opens")
    );
}

#[test]
fn valid_quoting_is_always_honoured() {
    check("{A},\"open\n{B},x\n{A},y\"\n{B},z\n", &["A", "B"]);
    let outcome = read("id,prompt,puzzle\n1,\"Try\n{B}\nor\",{A}\n2,\"{A}\n\",{B}\n");
    assert_eq!((outcome.records, outcome.lines), (vec!["A".into(), "B".into()], vec![2, 5]));
    assert_eq!(outcome.texts[1], fill("2,\"{A}\n\",{B}"));
    check(&format!("notes,puzzle\n\"{}\",{A}\n", "a \"\"b\"\"\n".repeat(20_000)), &["A"]);
}

#[test]
fn two_columns_of_puzzles_need_a_name_or_a_choice() {
    assert_eq!(error_of("{A},{B}\n"), "in:1: columns 1 and 2 both hold puzzles");
    check("minlex,puzzle\n{A},{B}\n{A},\n", &["B", MISSING]);
    check("{A} # from {B}\n", &["A"]);
    assert_eq!(in_column("{A},{B}\n{A},\n", "2").records, ["B", MISSING]);
    assert_eq!(in_column("a,b\n{A},{B}\n", "B").records, ["B"]);
    assert_eq!(in_column("puzzle,solution\n{A},{S}\n", "solution").records, ["S"]);
    for absent in ["c", "3", "0"] {
        assert!(
            in_column("a,b\n{A},{B}\n", absent)
                .error
                .unwrap()
                .contains("no puzzle found in column")
        );
    }
}

#[test]
fn a_grid_may_have_a_field_for_each_cell() {
    let (a, b, s) = (spread(A, ","), spread(B, ","), spread(S, ","));
    check(
        &format!("{a}\n{}\n{a},1\n{}\n{b}\n", &a[2..], b.replace('.', "")),
        &["A", SHORT, "82 cells, expected 81", "B", "B"],
    );
    check(&format!("{a},{s}\n"), &["A+S"]);
    check(&format!("first {}\n", spread(A, " ")), &["A"]);
    check(&format!("{}\n", board(A).trim().replace('\n', " ")), &["A"]);
    let names: String = (0..81).map(|cell| format!(",{cell}")).collect();
    check(&format!("{names}\n0,{a}\n1,{b}\n10,{a}\n"), &["A", "B", "A"]);
    check(&format!("{}\n{b}\n", &a[2..].replacen('7', "10", 1)), &[SHORT, "B"]);
    check(&format!("{b}\n{},\n", &a[2..]), &["B", SHORT]);
}

#[test]
fn known_kinds_of_damage_are_named() {
    assert!(error_of("q,s\n4.30021E+78,8.64371E+80\n").contains("spreadsheet"));
    assert!(error_of("Puzzle\tSolution\n0321003004002100\t4321123434122143\n").contains("4x4"));
    assert!(error_of(&"1.....".repeat(6)).contains("6x6"));
    assert!(error_of(&"1..A..F....3..C.".repeat(16)).contains("16x16"));
    assert!(error_of(&"123456789".repeat(81)).contains("pencilmark"));
    let lost = B.replace('.', "0");
    let records = read(&format!("{}\n{A}\n4,30021E+78\n", lost.trim_start_matches('0'))).records;
    assert!(records[0].starts_with("74 cells, expected 81; a number column"));
    assert!(records[2].contains("spreadsheet"));
}

#[test]
fn grids_are_replaced_in_place() {
    let replaced = |template: &str| {
        let (mut batch, mut out) = (Batch::default(), Vec::new());
        reader(fill(template).as_bytes(), 999, &keeping_all())
            .unwrap()
            .read(&mut batch, 1)
            .unwrap();
        let record = batch.records().next().unwrap();
        let [puzzle, ones]: [crate::Puzzle; 2] =
            [B, &"1".repeat(81)].map(|text| text.parse().unwrap());
        let grids = ((&puzzle).into(), record.stored_solution().map(|_| (&ones).into()));
        write_typed(record, Some(grids), &mut out);
        String::from_utf8(out).unwrap().replace(&"1".repeat(81), "{1}")
    };
    assert_eq!(replaced("é; \"{S}\";{A};x"), fill("é; \"{1}\";{B};x"));
    assert_eq!(replaced(&A.replace('.', "0")), B.replace('.', "0"));
    assert_eq!(replaced(&format!("a {}", spread(A, " "))), format!("a {}", spread(B, " ")));
    assert_eq!(replaced(&spread(A, ",").replace('.', "")), spread(B, ",").replace('.', "0"));
    assert_eq!(replaced(&board(A)), board(B).trim());
    assert_eq!(
        replaced(r#"{"puzzle": "{A}", "solution": "{S}"}"#),
        fill(r#"{"puzzle": "{B}", "solution": "{1}"}"#)
    );
}

#[test]
fn a_row_of_words_is_not_taken_for_another_header() {
    check(
        "kind,puzzle,level\nsudoku,{A},easy\nsudoku,,easy\nsudoku,{B},hard\n",
        &["A", MISSING, "B"],
    );
}

#[test]
fn a_solution_column_is_known_by_its_name_unless_it_holds_counts() {
    check("puzzle,solution\n{B},oops\n{A},{S}\n", &[&format!("B+{TEXT}"), "A+S"]);
    check("puzzle,solutions\n{B},1000+\n{A},1\n", &["B", "A"]);
}

#[test]
fn a_second_puzzle_on_a_line_makes_it_invalid() {
    const TWO: &str = "two puzzles on one line; a line end may be missing";
    for template in [
        "{A},{S}\n{A},{S}{B},{S}\n{B}\n",
        "puzzle,solution\n{A},{S}\n{A},{S}{A},{S}\n{B},\n",
        "1,{A},easy\n2,{A},easy3,{B},easy\n4,{B},easy\n",
        "{A} easy\n{A} easy{B} easy\n{B} easy\n",
        "{A}\n{A},{B}\n{B}\n",
        "{A}\nx,{A},{B}\n{B}\n",
        "puzzle,minlex\n{A},{B}\n{A},{B}{B},{A}\n{B},{A}\n",
    ] {
        assert_eq!(
            read_with(template, &ReadOptions::default()).records,
            ["A", TWO, "B"],
            "{template}"
        );
        assert_eq!(read(template).records[1], TWO, "{template}");
    }
}

#[test]
fn rows_may_carry_a_second_grid_in_a_column_or_a_comment() {
    check("puzzle,parent\n{A},\n{B},{A}\n", &["A", "B"]);
    check("{A}\n{B} # from {A}\n", &["A", "B"]);
    assert_eq!(in_column("{A},{B}\n{B},{A}\n{A},{B},note\n", "1").records, ["A", "B", "A"]);
}

#[test]
fn a_row_under_a_header_may_start_like_a_comment() {
    check("name,puzzle\n#1,{A}\n# a note, too\n#2,{B}\n//3,{a}\n", &["A", "B", SHORT]);
    check("file,line,puzzle,verdict,solution\n#a.txt,1,{A},solved,{S}\n", &["A+S"]);
    check("puzzle,solution\n#{A},{S}\n{B},\n#{A},{S}\n", &["B"]);
    check("1,{A}\n#2,{B}\n", &["A"]);
}

#[test]
fn the_errors_of_spreadsheets_are_damaged_records() {
    for error in ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"] {
        check(&format!("{error}\n{A}\n{error}\n{B}\n"), &[TEXT, "A", TEXT, "B"]);
    }
}

#[test]
fn a_header_without_rows_is_an_empty_input() {
    for header in ["puzzle,solution\n", "file,line,puzzle,verdict,solution\n\n", "Set 1\npuzzle"] {
        check(header, &[]);
        let answers = read_with(header, &ReadOptions { answers: true, ..keeping_all() });
        assert_eq!(answers.records, [""; 0]);
    }
    assert_eq!(error_of("name,age\n"), "in: no puzzle found; it was read as plain text");
}

#[test]
fn a_dash_under_a_header_is_a_missing_puzzle_and_an_underline_is_not() {
    check("puzzle\n------\n-\n{A}\n-\n{B}\n", &[MISSING, "A", MISSING, "B"]);
    check("id\tpuzzle\n1\t{A}\n-\t-\n", &["A", MISSING]);
    check("{A}\n-\n{B}\n", &["A", "B"]);
}

#[test]
fn an_unknown_column_is_answered_with_those_that_exist() {
    for absent in ["board", "1", "3"] {
        let error = in_column("id,puzzle\n1,{A}\n", absent).error.unwrap();
        assert!(error.ends_with(r#"; the input has "id", "puzzle""#), "{error}");
    }
}

#[test]
fn a_grid_with_a_field_for_each_cell_may_stand_beside_a_whole_one() {
    let (a, s) = (spread(A, ","), spread(S, ","));
    check(&format!("{a},{S}\n{a},{S}\n"), &["A+S", "A+S"]);
    check(&format!("{S},{a}\n{S},{a}\n"), &["A+S", "A+S"]);
    check(&format!("{A},{s}\n{B},{s}\n"), &["A+S", "B+S"]);
    check(&format!("{} {S}\n", board(A).trim().replace('\n', " ")), &["A+S"]);
    let names: String = (0..81).map(|cell| format!("{cell},")).collect();
    check(&format!("{names}solution\n{a},{S}\n"), &["A+S"]);
    check(&format!("{S}{}\n", ",1".repeat(30)), &["S"]);
    check(&format!("{S}{}\n", ",0,1,0".repeat(27)), &["S"]);
    check(&format!("{A}{}\n", ",2,1,4".repeat(27)), &["A"]);
}

#[test]
fn a_solution_does_not_stand_in_for_a_first_puzzle_that_is_mostly_gone() {
    for header in ["", "x,y\n"] {
        let table = format!("{header}{},{S}\n{A},{S}\n", &A[..30]);
        check(&table, &["30 cells, expected 81+S", "A+S"]);
    }
}

#[test]
fn a_named_solution_may_be_a_list_with_a_fault() {
    let table = format!("puzzle,solution\n\"[{}]\",\"[{}]\"\n", spread(A, ", "), spread(B, ", "));
    check(&table, &["A+B"]);
}

#[test]
fn cells_may_be_written_as_numpy_and_r_write_them() {
    let float = |cell: char| format!("{}.000000000000000000e+00", cell.to_digit(10).unwrap_or(0));
    let floats = |cells: &str| cells.chars().map(float).collect::<Vec<_>>().join(" ") + "\n";
    check(&(floats(A) + &floats(B)), &["A", "B"]);
    check(&board(A).lines().map(floats).collect::<String>(), &["A"]);
    let (with_na, with_0) = (spread(A, ",").replace('.', "NA"), spread(A, ",").replace('.', "0"));
    check(
        &format!("{with_na}\n{}\nNA{}\n", ["NA"; 81].join(","), &with_0[1..]),
        &["A", MISSING, SHORT],
    );
    check(&format!("{with_0},NA\n"), &["A"]);
    check(&format!("{with_0},4.00\n"), &["A"]);
    check(&floats(A).replacen("5.0", "5.5", 1), &[SHORT]);
}

#[test]
fn a_row_is_never_a_new_header() {
    check("id,puzzle,source\na,{A},forum\nb,TODO,game\nc,{B},forum\n", &["A", TEXT, "B"]);
}

#[test]
fn numbered_columns_are_a_header() {
    let names = |prefix: &str, first: usize| {
        (first..first + 81).map(|number| format!("{prefix}{number}")).collect::<Vec<_>>().join(",")
    };
    let (a, b) = (spread(A, ",").replace('.', "0"), spread(B, ",").replace('.', "0"));
    check(&format!("{},level\n{a},3\n{b},1\n", names("", 0)), &["A", "B"]);
    check(&format!("id,{}\n1,{a}\n2,{b}\n{b}\n", names("V", 1)), &["A", "B", SHORT]);
    check(
        &format!("id,{},level\n1,{a},3\n2,{b}\n", names("c", 1)),
        &["A", "82 fields, but the header has 83"],
    );
    check(",0,1\n0,{A},{S}\n", &["A+S"]);
    check("\"puzzle\" \"level\"\n\"1\" \"{A}\" 3\n", &["A"]);
}

#[test]
fn a_decimal_comma_is_no_separator() {
    let decimals = |cells: &str| {
        cells
            .replace('.', "0")
            .chars()
            .map(|digit| format!("{digit},0"))
            .collect::<Vec<_>>()
            .join(";")
            + "\n"
    };
    let names: Vec<String> = (0..81).map(|number| number.to_string()).collect();
    check(&format!("{}\n{}", names.join(";"), decimals(A)), &["A"]);
    check(&(decimals(A) + &decimals(B)), &["A", "B"]);
    check(&board(A).lines().map(decimals).collect::<String>(), &["A"]);
}

#[test]
fn a_puzzle_may_stand_in_a_prompt_or_a_link() {
    let zeros = A.replace('.', "0");
    check(&format!("prompt,answer\n\"Solve:\n{}Thanks\",It is {S}.\n", board(A)), &["A+S"]);
    check(
        &format!(
            "id,url\n1,https://example.org/play?bd={zeros}&x=1\n2,https://example.org/?{zeros}\n"
        ),
        &["A", "A"],
    );
    check(
        "prompt\n\"Solve {A}, not {B}\"\n\"Solve {B}, please\"\n",
        &["the text holds several puzzles", "B"],
    );
}

#[test]
fn a_flat_array_may_be_wrapped_as_numpy_prints_it() {
    let cells: Vec<String> = A.replace('.', "0").chars().map(String::from).collect();
    let lines: Vec<String> = cells.chunks(37).map(|chunk| chunk.join(" ")).collect();
    check(&format!(",puzzle\n0,\"[{}]\"\n", lines.join("\n ")), &["A"]);
}
