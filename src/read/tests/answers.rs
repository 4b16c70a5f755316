//! Tests of reading answers that are to be scored.

use super::*;
use crate::read::answer_in;

fn answers(template: &str, column: Option<&str>) -> Outcome {
    let column = column.map(str::to_owned);
    read_with(template, &ReadOptions { answers: true, column, ..ReadOptions::default() })
}

#[test]
fn the_prediction_is_the_answer_and_never_the_true_solution_beside_it() {
    for (truth, own) in [
        ("solution", "prediction"),
        ("answer", "model_output"),
        ("solution", "gridlane_solution"),
        ("output", "response"),
        ("target", "completion"),
    ] {
        let table = format!("puzzle,{truth},{own}\n{A},{S},oops\n{A},{S},{B}\n{A},{S},\n");
        assert_eq!(answers(&table, None).records, [TEXT, "B", MISSING], "{own}");
        let line = |own: String| format!("{{\"puzzle\":\"{A}\",{own}\"{truth}\":\"{S}\"}}\n");
        let lines = [format!("\"{own}\":\"oops\","), format!("\"{own}\":\"{B}\","), String::new()];
        assert_eq!(answers(&lines.map(line).concat(), None).records, [TEXT, "B", MISSING], "{own}");
    }
}

#[test]
fn the_answer_in_a_reply_is_its_last_full_grid_in_any_markup() {
    let rows = |cell: &str, between: &str, row: &str| -> String {
        let cells: Vec<_> = S.chars().map(|digit| cell.replace('#', &digit.to_string())).collect();
        cells.chunks(9).map(|cells| row.replace('#', &cells.join(between))).collect()
    };
    let board = rows("#", " ", "#\n");
    let first: String = S.chars().rev().collect();
    for reply in [
        format!("It is {S}."),
        format!("It is ${S}$."),
        format!("答案是{S}。"),
        format!("<answer>{}</answer>", board.trim()),
        format!("{board}{}", "Let me check that.\n".repeat(200)),
        format!("Hence: r1c1 is 5, so 1 2 3.\n{board}Check: 4 5 6 fit."),
        format!("{board}Once more, {A} has it."),
        rows("#", " ", "#\\n"),
        rows("**#**", " ", "- #\n"),
        rows("#", " & ", "# \\\\\n  \\hline\n"),
        rows("\\mathbf{#}", " & ", "# \\\\ \\hline\n"),
        format!("[\n{}]", rows("    #", ",\n", "  [\n#\n  ],\n")),
    ] {
        for thoughts in [0, 200] {
            let text = format!("{first}\n{}No:\n{reply}", "Is r1c3 a 4?\n".repeat(thoughts));
            assert_eq!(answer_in(&text), Ok(S.parse().unwrap()), "{reply}");
        }
    }
    let unfinished = format!("{}.", &S[..80]);
    assert_eq!(answer_in(&format!("I have {unfinished}")), Ok(unfinished.parse().unwrap()));
}

#[test]
fn two_possible_answers_need_a_choice() {
    for (template, names) in [
        ("{A},{S},{S}\n", "columns 2 and 3"),
        ("{A},{S},{a}\n", "columns 2 and 3"),
        ("puzzle,solution,mine\n{A},{S},\n{A},{S},{S}\n", r#""solution" and "mine""#),
        ("puzzle,target,output\n{A},{S},oops\n", r#""target" and "output""#),
        ("puzzle,solution,mine\n{A},{S},I give up\n", r#""solution" and "mine""#),
        ("puzzle,pred,response\n{A},{S},\n", r#""pred" and "response""#),
        (r#"{"puzzle":"{A}","solution":"{S}","mine":"{S}"}"#, r#""solution" and "mine""#),
    ] {
        let Outcome { error, remedy, .. } = answers(template, None);
        assert!(
            error.is_some_and(|error| error.contains(names))
                && remedy == Some(Remedy::AnswersColumn),
            "{template}"
        );
    }
    assert_eq!(answers("{S},{S}\n{a},invalid\n", None).records, ["S", TEXT]);
}

#[test]
fn a_chosen_column_or_key_holds_the_answers() {
    let json =
        "{\"solution\":\"{S}\",\"mine\":\"oops\"}\n{\"mine\":\"{B}\",\"solution\":\"{S}\"}\n";
    for (template, column) in [
        ("{A},{S},oops\n{A},{S},{B}\n", "3"),
        ("puzzle,prediction,mine\n{A},{S},oops\n{A},{S},{B}\n", "mine"),
        (json, "mine"),
    ] {
        assert_eq!(answers(template, Some(column)).records, [TEXT, "B"], "{template}");
        for absent in ["other", "4"] {
            assert!(answers(template, Some(absent)).error.unwrap().contains(absent));
        }
    }
}

#[test]
fn an_unfinished_grid_beside_the_true_solution_may_be_the_answer() {
    for template in [
        "puzzle,solution,mine\n{A},{S},{B}\n",
        r#"{"puzzle":"{A}","solution":"{S}","mine":"{B}"}"#,
        r#"{"puzzle":"{A}","solution":"{S}","mine":"{a}"}"#,
    ] {
        let error = answers(template, None).error.unwrap_or_default();
        assert!(error.contains(r#""solution" and "mine""#), "{template}: {error}");
    }
    let mask = A.replace(|c| c != '.', "1").replace('.', "0");
    for other in [A, &mask] {
        assert_eq!(answers(&format!("puzzle,solution,x\n{A},{S},{other}\n"), None).records, ["S"]);
        let json = format!(r#"{{"puzzle":"{A}","solution":"{S}","x":"{other}"}}"#);
        assert_eq!(answers(&json, None).records, ["S"]);
    }
}
