//! Tests of boards, which are grids drawn in rows.

use super::*;

const EIGHT: &str = "8 rows, expected 9";

/// `grid` in nine lines, less the row at `index`.
fn without_row(grid: &str, index: usize) -> String {
    let mut text = board(grid);
    text.replace_range(10 * index..10 * index + 10, "");
    text
}

/// The lines of `board` with `gap` after the third and the sixth.
fn banded(board: &str, gap: &str) -> String {
    let lines = board.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| [if index == 3 || index == 6 { gap } else { "" }, line].concat())
        .collect()
}

/// `grid` as CSV with empty fields for blanks.
fn sheet(grid: &str) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
    board(grid).lines().map(row).collect::<String>().replace('.', "")
}

#[test]
fn a_board_with_eight_rows_keeps_its_place_whatever_sets_boards_apart() {
    for between in
        ["\n", "Grid 02\n", "# next\n", "=========\n", "---------\n", "\n2\n", "2024-01-15\n"]
    {
        for band_gap in ["", "---+---+---\n", "\n"] {
            let [a, b, short] =
                [board(A), board(B), without_row(A, 4)].map(|b| banded(&b, band_gap));
            let Outcome { records, error, .. } =
                read(&[&*short, &b, &short, &a, &short].join(between));
            // A number or a date beside a short board may be taken for its damaged row.
            let is_short = |record: &String| {
                record == EIGHT || between.contains('2') && record.starts_with("row ")
            };
            let records: Vec<&str> = records
                .iter()
                .map(|record| if is_short(record) { EIGHT } else { record })
                .collect();
            assert_eq!(
                (records, error),
                (vec![EIGHT, "B", EIGHT, "A", EIGHT], None),
                "{between:?} {band_gap:?}"
            );
        }
    }
}

#[test]
fn a_missing_band_or_an_extra_row_is_one_damaged_board() {
    let rule = "---+---+---\n";
    let (two_bands, b) = (banded(&board(A)[..60], rule), banded(&board(B), rule));
    check(&format!("{two_bands}\n{b}"), &["6 rows, expected 9", "B"]);
    let ten = board(A) + "123456789\n";
    check(&format!("{ten}\n{}", board(B)), &["10 rows, expected 9", "B"]);
    check(&format!("{}\n{b}", banded(&ten, rule)), &["10 rows, expected 9", "B"]);
}

#[test]
fn a_damaged_row_is_not_a_title() {
    let with_row = |row| format!("{}\n{}", board(A).replace("4..8.3..1", row), board(B));
    check(&with_row("4..8.3.."), &["row 5 has 8 cells, expected 9", "B"]);
    check(&with_row("4."), &["row 5 has 2 cells, expected 9", "B"]);
    check(&with_row("4..8k3..1"), &["'k' in r5c5 is neither a digit nor a blank", "B"]);
    check(&with_row("abcdefghi"), &["'a' in r5c1 is neither a digit nor a blank", "B"]);
    check(&with_row("4 10 8 . 3 . . 1"), &["row 5 has 8 cells, expected 9", "B"]);
    check(&(board(B) + "\n53"), &["B", "2 cells, expected 81"]);
}

#[test]
fn boards_with_nothing_between_them_must_divide_by_nine() {
    check(&(board(A) + &board(B)).repeat(25), &["A", "B"].repeat(25));
    check(&banded(&board(A), "-----------\n").repeat(3), &["A"; 3]);
    let uneven = read(&(without_row(A, 2) + &board(B)));
    assert_eq!(uneven.records, [""; 0]);
    assert!(uneven.error.unwrap().starts_with("in:17: boards with nothing between them"));
    assert!(error_of(&(board(A).repeat(30) + &without_row(B, 0))).contains("divide by 9"));
    let spaced = [banded(&board(A)[..60], "\n"), banded(&board(B), "\n")].join("\n");
    assert!(error_of(&spaced).contains("divide by 9"));
}

#[test]
fn nine_empty_fields_are_a_row_inside_a_board_and_a_gap_between_boards() {
    let hollow =
        format!("{:.>81}", &A[18..72].to_owned().chars().chain(['.'; 9]).collect::<String>());
    check(&sheet(&hollow), &[&hollow]);
    check(&(sheet(A) + &sheet(&hollow)), &["A", &hollow]);
    for count in [2, 10, 25] {
        check(&vec![sheet(A); count].join(",,,,,,,,\n"), &vec!["A"; count]);
    }
    check(&format!("Title,,,,,,,,\n,,,,,,,,\n{}", sheet(B)), &["B"]);
}

#[test]
fn dashes_alone_are_a_rule_unless_they_are_spaced_like_the_blanks() {
    check(&banded(&board(S), "---|---|---\n"), &["S"]);
    check(&format!("---|---|---\n{}", banded(&board(A), "---|---|---\n")), &["A"]);
    check(&banded(&board(A).replace('.', "-"), "---------\n"), &["A"]);
    let hollow = format!("{:.>81}", &A[9..]);
    check(
        &board(&hollow).replace('.', " - ").replace(|c: char| c.is_ascii_digit(), "7 "),
        &[&hollow.replace(|c: char| c.is_ascii_digit(), "7")],
    );
    check(&format!("{}\n{A}\n", "-".repeat(81)), &["A"]);
}

#[test]
fn boards_and_lines_may_share_a_file() {
    check(&format!("{A}\n{}{A}\n\n{}", board(B), board(S)), &["A", "B", "A", "S"]);
    check(&format!("{}{A}\n", board(B)), &["B", "A"]);
}

#[test]
fn a_board_has_its_title_and_rules_in_its_text() {
    let text = format!("Grid 01\n+---+\n{}+---+", banded(&board(A), "+---+\n"));
    let outcome = read(&format!("{text}\n"));
    assert_eq!((outcome.texts, outcome.typed), (vec![text], vec![A.to_owned()]));
    assert_eq!((outcome.lines, outcome.separator), (vec![3], None));
}

#[test]
fn other_sizes_and_pencilmarks_are_named() {
    assert!(error_of("1..4\n.3..\n..2.\n4..1\n").contains("4x4"));
    assert!(error_of(&"1 0 0 | 4 0 6\n".repeat(6)).contains("6x6"));
    assert!(error_of(&"0,12,0,0,0,0,0,0,5,0,13,10,0,14,2,15\n".repeat(16)).contains("16x16"));
    assert!(error_of(&"1..A..F....3..C.\n".repeat(16)).contains("16x16"));
    assert!(error_of(&format!("{}25\n", "0 ".repeat(24)).repeat(25)).contains("25x25"));
    assert!(error_of(&"| 12 3 456 | 7 89 1 | 2 34 5 |\n".repeat(9)).contains("pencilmark"));
}

#[test]
fn a_sheet_may_have_trailing_separators_or_a_word_for_a_cell() {
    check(&sheet(A).replace('\n', ",\n"), &["A"]);
    for word in ["n/a", "#VALUE!"] {
        let damaged = sheet(A).replace("4,,,8,,3,,,1", &format!("4,{word},,8,,3,,,1"));
        let records = read(&format!("{damaged}\n{}", sheet(B))).records;
        assert!(records[0].contains("r5c2") || records[0].contains("row 5"), "{records:?}");
        assert_eq!(records[1..], ["B"]);
    }
}

#[test]
fn a_data_frame_loses_its_header_and_its_index() {
    let no_top = ".".repeat(9) + &A[9..];
    for grid in [A, B, &no_top] {
        let name = grid.replace(A, "A").replace(B, "B");
        let zeros = board(grid).replace('.', "0");
        let zeros = zeros
            .lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n");
        for rows in [sheet(grid), zeros.collect()] {
            let indexed = rows.lines().enumerate().map(|(index, row)| format!("{index},{row}\n"));
            check(&format!("0,1,2,3,4,5,6,7,8\n{rows}").repeat(2), &[&name, &name]);
            check(&format!(",0,1,2,3,4,5,6,7,8\n{}", indexed.collect::<String>()), &[&name]);
        }
    }
}

#[test]
fn a_sheet_with_trailing_separators_may_have_a_full_row() {
    let grid = [&S[..9], &A[9..]].concat();
    check(&sheet(&grid).replace('\n', ",\n"), &[&grid]);
}

#[test]
fn a_sheet_may_have_spare_empty_rows_or_a_short_last_board() {
    let (a, b, gap) = (sheet(A), sheet(B), ",,,,,,,,\n");
    check(&format!("{a}{gap}{b}{gap}{gap}"), &["A", "B"]);
    check(&format!("Puzzles,,,,,,,,\n{gap}{a}{gap}{b}{gap}"), &["A", "B"]);
    let short = b.split_once('\n').unwrap().1;
    check(&format!("{a}{gap}{b}{gap}{short}"), &["A", "B", EIGHT]);
    let open_ended = sheet(&format!("{}.........", &A[..72]));
    check(&format!("{gap}{gap}{open_ended}"), &["11 rows, expected 9"]);
}

#[test]
fn titles_and_dividers_may_look_a_little_like_rows() {
    for title in
        ["S U D O K U 0 0 1", &". ".repeat(18), "***** 20240111 *****", "Sudoku [[2024-01-11]]"]
    {
        check(&format!("{title}\n{}{title}\n{}", board(A), board(B)), &["A", "B"]);
    }
}

#[test]
fn a_row_with_many_letters_or_joined_to_the_next_spoils_only_its_board() {
    let lettered = sheet(A).replace("4,,,8,,3,,,1", "4,o,o,8,o,3,o,o,1");
    let sheets = format!("{},,,,,,,,\n", sheet(B)).repeat(5) + &lettered;
    check(&sheets, &["B", "B", "B", "B", "B", "'o' in r5c2 is neither a digit nor a blank"]);
    for row in [0, 1, 3, 4, 6, 7] {
        let line = format!("{}\n", &A[9 * row..][..9]);
        let joined = banded(&board(A), "\n").replace(&line, line.trim());
        let whole = banded(&board(B), "\n");
        check(&format!("{whole}\n\n{joined}\n\n{whole}"), &["B", EIGHT, "B"]);
    }
}

#[test]
fn rows_may_have_numbers_or_a_variable_in_front() {
    for blank in ["0", "NA"] {
        let row = |(number, row): (u8, &str)| {
            let cells: String = row.chars().map(|cell| format!(",{cell}")).collect();
            format!("\"{number}\"{}\n", cells.replace('.', blank))
        };
        let rows: String = (1..).zip(board(A).lines()).map(row).collect();
        let names: String = (1..10).map(|number| format!(",\"V{number}\"")).collect();
        check(&format!("\"\"{names}\n{rows}"), &["A"]);
    }
    let lists = board(A)
        .replace('.', "0")
        .lines()
        .map(|row| format!("{:?}", row.bytes().map(|b| b - b'0').collect::<Vec<_>>()))
        .collect::<Vec<_>>();
    check(&format!("board = np.array([{}])\n", lists.join(",\n ")), &["A"]);
}

#[test]
fn spaces_may_be_the_blanks() {
    for grid in [A, B] {
        let name = grid.replace(A, "A").replace(B, "B");
        let rows = board(grid).replace('.', " ");
        let spaced = |cells: &str| cells.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let each = |draw: &dyn Fn(&str) -> String| {
            rows.lines().map(|row| draw(row) + "\n").collect::<String>()
        };
        let boxes = |row: &str| {
            format!("{} | {} | {}", spaced(&row[..3]), spaced(&row[3..6]), spaced(&row[6..]))
        };
        let rule = "+-------+-------+-------+\n";
        for drawn in [
            rows.clone(),
            each(&|row| row.trim_end().to_owned()),
            each(&|row| spaced(row).trim_end().to_owned()),
            banded(&each(&|row| boxes(row).trim_end().to_owned()), &rule[2..]),
            format!("{rule}{}{rule}", banded(&each(&|row| format!("| {} |", boxes(row))), rule)),
        ] {
            check(&format!("{drawn}\n{drawn}"), &[&name, &name]);
        }
    }
}

#[test]
fn rows_and_columns_may_have_labels() {
    let spaced =
        |row: &str, between: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
    for labels in ["ABCDEFGHI", "123456789"] {
        let rows = |draw: &dyn Fn(char, &str) -> String| {
            labels
                .chars()
                .zip(board(A).lines())
                .map(|(label, row)| draw(label, row))
                .collect::<String>()
        };
        let table = rows(&|label, row| format!("| {label} | {} |\n", spaced(row, " | ")));
        let head = format!("|   | {} |\n{}|\n", spaced("123456789", " | "), "|---".repeat(10));
        check(&format!("{head}{table}\n{head}{}", table.replace('.', " ")), &["A", "A"]);
        let plain = rows(&|label, row| format!("{label}  {}\n", spaced(row, " ")));
        check(&format!("   {}\n{plain}", spaced("123456789", " ")), &["A"]);
    }
}

#[test]
fn a_solution_under_its_puzzle_is_no_second_puzzle() {
    let (a, b, s) = (board(A), board(B), board(S));
    for record in [
        format!("Puzzle:\n{a}Solution:\n{s}\n"),
        format!("## Puzzle 1\n\n```\n{a}```\n\nHere is the answer:\n\n```\n{s}```\n"),
        fill("puzzle: {A}\nsolution: {S}\n"),
        fill("- puzzle: '{A}'\n  level: 3\n  solution: '{S}'\n"),
        fill("```json\n{\n  \"puzzle\": \"{A}\",\n  \"solution\": \"{S}\"\n}\n```\n"),
        fill("  add([\n    '{A}',\n    '{S}'\n  ]);\n"),
        fill("  ('{A}', '{S}'),\n"),
    ] {
        check(&record.repeat(40), &["A+S"; 40]);
    }
    check(&format!("[Puzzle]\n{a}[State]\n{b}"), &["A"]);
    check(&format!("{a}\n{s}\nSolution 2\n{s}"), &["A", "S", "S"]);
    check("puzzle: {A}\nsolution: {a}\n", &[&format!("A+{SHORT}")]);
    check("puzzles = [\n  '{A}', '{B}',\n  '{S}',\n]\n", &["A", "B", "S"]);
}

#[test]
fn a_stray_grid_among_sheets_does_not_shift_them_in_silence() {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
    let sheet = board(A).lines().map(row).collect::<String>().replace('.', "") + ",,,,,,,,\n";
    let text = sheet.replacen("6,", "{S},", 1) + &sheet.repeat(9);
    assert!(error_of(&text).contains("don't divide by 9"));
}

#[test]
fn a_solution_is_known_by_the_names_and_brackets_of_code() {
    let rows = |grid: &str, blank: &str| -> Vec<String> {
        let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(", ");
        board(grid).lines().map(|row| format!("[{}]", cells(row).replace('.', blank))).collect()
    };
    let (a, s) = (rows(A, "0"), rows(S, "0"));
    for record in [
        fill("Input: {A}\nOutput: {S}\n"),
        fill("const board = \"{A}\";\nconst solvedBoard = \"{S}\";\n"),
        fill("- Puzzle: {A}\n- Solution: {S}\n"),
        format!("case = ([{}],\n [{}])\n", a.join(",\n  "), s.join(",\n  ")),
        format!("{{'id': 7, 'puzzle': [{}], 'solution': [{}]}}\n", a.join(", "), s.join(", ")),
        format!("- puzzle:\n  - {}\n  solution:\n  - {}\n", a.join("\n  - "), s.join("\n  - ")),
    ] {
        check(&record.repeat(12), &["A+S"; 12]);
    }
    check(&format!("b = [{}]\n", rows(A, "None").join(",\n ")), &["A"]);
}

#[test]
fn a_solution_goes_with_the_puzzle_of_its_own_item_or_number() {
    check(&"- answer: '{S}'\n  id: 7\n  question: '{A}'\n".repeat(12), &["A+S"; 12]);
    let (a, b, s) = (board(A), board(B), board(S));
    check(&format!("Puzzle 1\n{a}Puzzle 2\n{b}Solution 1\n{s}"), &["A", "B", "S"]);
}
