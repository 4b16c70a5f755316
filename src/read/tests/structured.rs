//! Tests of JSON and XML.

use super::*;

fn flat(grid: &str) -> String {
    format!("{:?}", grid.bytes().map(|byte| byte.saturating_sub(b'0')).collect::<Vec<_>>())
}

fn nested(rows: &str) -> String {
    format!("[{}]", rows.lines().map(flat).collect::<Vec<_>>().join(",\n"))
}

#[test]
fn a_puzzle_is_found_at_any_depth() {
    check(r#"["{A}", "{B}"]"#, &["A", "B"]);
    check(
        r#"{"game": "sudoku", "levels": [{"list": ["{A}"]}, {"list": [{"q": "{B}"}]}]}"#,
        &["A", "B"],
    );
    check("{\n\"easy\": \"{A}\",\n\"hard\": \"{B}\"\n}", &["A", "B"]);
    check(&format!("[{},\n{}]", flat(A), nested(&board(B))), &["A", "B"]);
    check(&format!("{:?}", board(A).lines().collect::<Vec<_>>()), &["A"]);
    check(&flat(A).replace('0', "null"), &["A"]);
    check("[]", &[]);
}

#[test]
fn a_solution_belongs_to_its_puzzle() {
    check(r#"{"solution": "{S}", "clues": 30, "puzzle": "{A}"}"#, &["A+S"]);
    check(
        r#"[{"b": "{S}", "a": "{A}"}, {"b": "{S}", "a": null}]"#,
        &["A+S", &format!("{MISSING}+S")],
    );
    check(r#"[[1, "{A}", "{S}"], [2, "{B}", null]]"#, &["A+S", "B"]);
    check(r#"{"puzzle": {"grid": "{A}"}, "solution": {"grid": "{S}"}}"#, &["A+S"]);
}

#[test]
fn other_grids_of_a_record_are_not_records() {
    for count in [2, 600] {
        let list = |grid| format!("{:?}", vec![grid; count]);
        check(
            &format!(r#"[{{"puzzle": "{A}", "steps": {}}}, {{"puzzle": "{B}"}}]"#, list(B)),
            &["A", "B"],
        );
        check(
            &format!(r#"{{"solutions": {}, "puzzles": {}}}"#, list(S), list(A)),
            &vec!["A+S"; count],
        );
        let map =
            |grid| (0..count).map(|i| format!(r#""{i}": "{grid}""#)).collect::<Vec<_>>().join(",");
        check(
            &format!(r#"{{"puzzle": {{{}}}, "solution": {{{}}}}}"#, map(A), map(S)),
            &vec!["A+S"; count],
        );
    }
}

#[test]
fn an_element_without_a_puzzle_keeps_its_place() {
    check(r#"[null, "{A}", "oops", "{a}", "{B}"]"#, &[MISSING, "A", TEXT, SHORT, "B"]);
    check(
        r#"[{"id": 1}, {"puzzle": "{A}"}, {"puzzle": ""}, {"solution": "{S}"}]"#,
        &[MISSING, "A", MISSING, MISSING],
    );
    check(
        &format!("[{},{}]", nested(&board(A)[10..]), nested(&board(B))),
        &["8 rows, expected 9", "B"],
    );
    check(
        &format!("{}\n{}\n", flat(&A[1..]), flat(B).replacen('0', "10", 1)),
        &[SHORT, "10 in r1c1 is not from 0 to 9"],
    );
    let many = format!("[null, {}null]", fill("\"{A}\", ").repeat(255));
    check(&many, &[&[MISSING][..], &["A"; 255], &[MISSING]].concat());
}

#[test]
fn a_broken_line_of_json_lines_is_only_a_damaged_record() {
    let (good, broken) = (r#"{"puzzle": "{A}"}"#, "the line is not valid JSON");
    let outcome = read(&format!("{{\"puzzle\": \"53..\n{good}\n\n{good}\n{{\"puz"));
    assert_eq!(outcome.records, [broken, "A", "A", broken]);
    assert_eq!(outcome.lines, [1, 2, 4, 5]);
}

#[test]
fn a_broken_document_is_an_error_after_its_records() {
    let outcome = read("[\n\"{A}\",\n\"{B}\",\n\"53");
    assert_eq!(outcome.records, ["A", "B"]);
    assert!(outcome.error.unwrap().starts_with("in:4: not valid JSON"));
    assert!(error_of(&"[".repeat(200)).contains("128"));
    assert_eq!(error_of(r#"{"name": "none"}"#), "in: no puzzle found; it was read as JSON Lines");
}

#[test]
fn two_keys_with_puzzles_need_a_choice() {
    let text = r#"[{"raw": "{A}", "minlex": "{B}"}]"#;
    assert!(error_of(text).contains(r#"columns "raw" and "minlex" both hold puzzles"#));
    let choose =
        |key: &str| read_with(text, &ReadOptions { column: Some(key.into()), ..keeping_all() });
    assert_eq!(choose("MinLex").records, ["B"]);
    assert_eq!(
        choose("other").error.unwrap(),
        r#"in: no puzzle found in column "other"; the input has "raw", "minlex""#
    );
}

#[test]
fn answers_in_json_lines_are_the_solutions() {
    let text = "{\"puzzle\":\"{B}\",\"verdict\":\"unsolvable\"}\n\
                {\"puzzle\":\"{A}\",\"solution\":\"{S}\"}\n{\"solution\":\"no idea\"}\noops\n";
    let records = read_with(text, &ReadOptions { answers: true, ..ReadOptions::default() }).records;
    assert_eq!(records, [MISSING, "S", TEXT, "the line is not valid JSON"]);
}

#[test]
fn brackets_alone_do_not_make_json() {
    check(&format!("[Puzzle]\n{}", board(A)), &["A"]);
    check("[1] {A}\n[2] {B}\n", &["A", "B"]);
    check(&nested(&board(A)).replace(',', ""), &["A"]);
    check(&board(A).lines().map(|row| flat(row) + "\n").collect::<String>(), &["A"]);
}

#[test]
fn opensudoku_games_are_records() {
    let outcome = read(
        "<?xml version=\"1.0\"?>\n<opensudoku><name>a > b</name>\n<!-- <game data=\"{S}\"/> -->\n\
         <game note='>' data='{A}'/><game/>\r\n<game data=\"{a}\"></game>\n</opensudoku>\n",
    );
    assert_eq!((outcome.error, outcome.lines), (None, vec![4, 4, 5]));
    assert_eq!(outcome.records, ["A", MISSING, SHORT]);
}

#[test]
fn broken_xml_is_an_error() {
    assert!(error_of("<opensudoku><game data=\"{A}\"/>").ends_with("cut short"));
    assert!(
        error_of("<opensudoku><game data=\"{A}\"<game data=\"{B}\"/></opensudoku>")
            .ends_with("not closed")
    );
}

#[test]
fn a_list_that_is_not_read_draws_one_warning() {
    let warnings = |text| read(text).warnings.len();
    assert_eq!(warnings(r#"{"puzzles": ["{A}"], "spares": ["{B}", "{B}"]}"#), 1);
    assert_eq!(warnings(r#"{"puzzle": "{A}", "solutions": ["{S}"]}"#), 0);
}

#[test]
fn a_hole_in_a_map_of_puzzles_keeps_its_place() {
    check(
        r#"{"puzzle": {"0": null, "1": "{A}", "2": ""}, "rating": {"0": null}}"#,
        &[MISSING, "A", MISSING],
    );
}

#[test]
fn a_non_grid_under_a_solution_key_is_a_damaged_solution() {
    let solved_by = |rest: &str| read(&format!(r#"{{"puzzle": "{A}", {rest}}}"#)).records.concat();
    assert_eq!(solved_by(r#""solution": "5346789126""#), "A+10 cells, expected 81");
    assert_eq!(solved_by(r#""solution": "abc""#), format!("A+{TEXT}"));
    assert_eq!(solved_by(r#""answer": [1, 2, 3]"#), "A+3 cells, expected 81");
    for rest in [
        r#""solution": null"#,
        r#""solution": "multiple""#,
        r#""solutions": 2"#,
        r#""solved": true"#,
    ] {
        assert_eq!(solved_by(rest), "A");
    }
}

#[test]
fn a_boolean_is_no_cell() {
    check(&flat(A).replacen('3', "true", 1), &["r1c2 holds no whole number"]);
}

#[test]
fn a_row_of_values_is_one_record_whatever_its_fault() {
    let (blanked, short) = (S.replacen('4', "0", 1), &S[1..]);
    let rows = format!(r#"[["{A}","{S}"],[null,"{S}"],["{A}","{blanked}"],["{A}","{short}"]]"#);
    let faults =
        [format!("{MISSING}+S"), format!("A+{}", blanked.replace('0', ".")), format!("A+{SHORT}")];
    check(&rows, &["A+S", &faults[0], &faults[1], &faults[2]]);
    let rows = format!(r##"[["#REF!","{S}"],["{}","{S}"]]"##, &A[..30]);
    check(&rows, &[&format!("{TEXT}+S"), "30 cells, expected 81+S"]);
}

#[test]
fn a_damaged_first_puzzle_in_a_map_keeps_its_place() {
    for (first, cause) in [(&A[..30], "30 cells, expected 81"), ("nan", TEXT)] {
        check(
            &format!(r#"{{"puzzle":{{"0":"{first}","1":"{A}","2":"{B}"}}}}"#),
            &[cause, "A", "B"],
        );
    }
}

#[test]
fn a_damaged_solution_needs_no_known_key() {
    let lines =
        format!("{{\"x\":\"{A}\",\"y\":\"{S}\"}}\n{{\"x\":\"{A}\",\"y\":\"{}\"}}\n", &S[1..]);
    check(&lines, &["A+S", &format!("A+{SHORT}")]);
    check(&format!(r#"{{"puzzle":"{A}","current":"{}"}}"#, A.replacen('.', "4", 1)), &["A"]);
}

#[test]
fn a_python_list_need_not_be_json() {
    check(&nested(&board(A)).replace("]]", "],\n]"), &["A"]);
    check(&format!("{}\n", flat(A).replace('0', "None")), &["A"]);
    check("['{A}', '{B}']\n", &["A", "B"]);
    check(
        "{'puzzle': '{A}', 'solution': '{S}'}\n{'puzzle': '{B}', 'solution': None}\n",
        &["A+S", "B"],
    );
}

#[test]
fn nan_is_a_number_and_among_cells_a_blank() {
    check("{\"puzzle\": \"{A}\", \"rating\": NaN}\n", &["A"]);
    check("[\n{\"rating\": -Infinity, \"puzzle\": \"{A}\"}\n]", &["A"]);
    check(&format!("{{\"puzzle\": {}}}\n", flat(A).replace('0', "NaN")), &["A"]);
}

#[test]
fn a_line_with_one_unsolved_grid_is_one_record() {
    let prompt = format!("{:?}", format!("Solve:\n{}Thanks", board(A)));
    let message =
        |role: &str, content: &str| format!(r#"{{"role": "{role}", "content": {content}}}"#);
    let chat = [
        message("system", "\"Be brief\""),
        message("user", &prompt),
        message("assistant", "\"It is {S}.\""),
    ];
    for line in [
        format!(r#"{{"question": {prompt}, "answer": {:?}}}"#, board(S)),
        format!(
            r#"{{"question": {prompt}, "metadata": {{"puzzle": {}, "solution": "{S}"}}}}"#,
            flat(A)
        ),
        format!(r#"{{"messages": [{}]}}"#, chat.join(", ")),
    ] {
        check(&format!("{line}\n{line}\n"), &["A+S", "A+S"]);
    }
}

#[test]
fn large_and_small_documents_give_the_same_records() {
    for count in [3, 14_000] {
        let rows = fill(r#"{"id": 1, "puzzle": "{A}"}, "#).repeat(count);
        let text =
            format!(r#"{{"ids": [1, 2], "cases": [{{"id": 0}}, {rows}null], "by": ["Ann"]}}"#);
        let records =
            Outcome::of(reader(text.replace("[{", "[\n{").as_bytes(), 9999, &keeping_all()), 500)
                .records;
        assert!(records == [vec![MISSING], vec!["A"; count], vec![MISSING]].concat(), "{count}");
    }
}

#[test]
fn an_exported_game_gives_its_clues_and_not_the_player_s_digits() {
    let cell =
        |(clue, digit)| if clue == '.' { format!("{digit}|0|1|") } else { format!("{clue}|0|0|") };
    let cells: String = A.chars().zip(S.chars()).map(cell).collect();
    check(
        &format!(
            "<opensudoku><folder><game data=\"version: 3&#10;{cells}\"/></folder></opensudoku>"
        ),
        &["A"],
    );
}

#[test]
fn a_chat_is_one_record_whose_puzzle_is_the_users() {
    let say = |role: &str, text: &str| format!(r#"{{"role": "{role}", "content": "{text}"}}"#);
    let (example, task) = (say("system", "Like {B}"), say("user", "Solve {A}"));
    for line in [
        format!(r#"{{"messages": [{task}], "answer": "{{S}}"}}"#),
        format!(r#"{{"prompt": [{example}, {task}], "reward": {{"truth": "{{S}}"}}}}"#),
        format!(r#"{{"messages": [{task}, {}]}}"#, say("assistant", "First {B} then {S}")),
    ] {
        check(&format!("{line}\n").repeat(3), &["A+S"; 3]);
    }
    let two = format!(r#"{{"messages": [{task}, {}]}}"#, say("user", "And {B}"));
    check(
        &format!("{{\"messages\": [{task}]}}\n{two}\n"),
        &["A", "the text holds several puzzles"],
    );
}

#[test]
fn an_object_on_one_line_is_a_document_if_it_has_several_puzzles() {
    check(r#"{"0": {"puzzle": "{A}"}, "1": {"puzzle": "{B}"}}"#, &["A", "B"]);
    check(r#"{"daily": "{A}", "archive": [{"puzzle": "{B}"}]}"#, &["A", "B"]);
    check(r#"{"puzzles": [{"q": "{A}"}], "bonus": [{"q": "{B}"}], "by": [{"a": 1}]}"#, &["A", "B"]);
}
