//! A table's own columns go in and come out whole.

use serde_json::{Value, json};

use crate::run::*;

fn rows() -> Vec<Value> {
    let row = |(id, puzzle)| json!({"id": id, "puzzle": puzzle, "meta": {"tags": ["a \"b\"\n", "é"], "weight": 0.5}});
    [PUZZLE, TWO_WAYS, PUZZLE, CLASH].into_iter().enumerate().map(row).collect()
}

fn folder() -> Folder {
    Folder::new().with("in.jsonl", rows().iter().map(|row| format!("{row}\n")).collect::<String>())
}

fn objects(run: &Run) -> Vec<Value> {
    run.lines().into_iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn with(key: &str, values: [Value; 4]) -> Vec<Value> {
    let mut rows = rows();
    rows.iter_mut().zip(values).for_each(|(row, value)| row[key] = value);
    rows
}

#[test]
fn append_adds_one_key_to_each_object() {
    let solved = folder().run("solve -u -f append in.jsonl", &[]);
    assert_eq!(
        objects(&solved),
        with("solution", [SOLUTION, "multiple", SOLUTION, "unsolvable"].map(Value::from))
    );
    let counted = folder().run("count -f append in.jsonl", &[]);
    assert_eq!(objects(&counted), with("solutions", [1, 2, 1, 0].map(Value::from)));
}

#[test]
fn an_added_field_never_replaces_one_of_the_user_s() {
    let row = json!({"puzzle": PUZZLE, "solution": "mine"}).to_string();
    let expected = json!({"puzzle": PUZZLE, "solution": "mine", "gridlane_solution": SOLUTION});
    assert_eq!(objects(&gridlane("solve -f append", &[&row])), [expected]);
}

#[test]
fn filters_keep_whole_records() {
    let (folder, rows) = (folder(), rows());
    assert_eq!(objects(&folder.run("dedup in.jsonl", &[])), [0, 1, 3].map(|at| rows[at].clone()));
    assert_eq!(
        objects(&folder.run("validate --keep bad in.jsonl", &[])),
        [1, 3].map(|at| rows[at].clone())
    );
    assert_eq!(folder.run("dedup -f line in.jsonl", &[]).lines(), [PUZZLE, TWO_WAYS, CLASH]);
}

#[test]
fn the_rows_of_a_document_come_out_as_lines_or_tags() {
    let document = serde_json::to_string_pretty(&rows()).unwrap();
    assert_eq!(objects(&gridlane("convert -f jsonl", &[&document])), rows());
    let game = format!("<game note=\"é &amp; b\" data=\"{PUZZLE}\"/>");
    let xml = ["<opensudoku>", &game, &game, "</opensudoku>"];
    assert_eq!(
        gridlane("dedup -f same", &xml).lines()[1..],
        ["<opensudoku>", &game, "</opensudoku>"]
    );
    assert_eq!(
        objects(&gridlane("convert -f jsonl", &xml))[0],
        json!({"puzzle": PUZZLE, "note": "é & b"})
    );
}

#[test]
fn shuffled_solutions_go_to_a_file_of_their_own_row_for_row() {
    let folder = Folder::new();
    for (inputs, labels) in [("x.npy", "y.npy"), ("x.txt", "y.txt.gz")] {
        folder
            .run(&format!("shuffle --copies 3 -o {inputs} --solutions {labels}"), &[PUZZLE, PUZZLE])
            .ends(0, "");
        folder
            .run(&format!("validate {inputs} --answers {labels}"), &[])
            .ends(0, "6 of 6 answers exact");
    }
    folder.run("shuffle -o same --solutions same", &[PUZZLE]).ends(2, "the same file");
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let folder = folder();
    for flags in [
        "-o book.pdf",
        "-f line -o out.npy",
        "-f csv -o out.parquet",
        "-o out.xz",
        "-o out.parquet.gz",
    ] {
        folder.run(&format!("solve in.jsonl {flags}"), &[]).ends(2, "");
    }
    assert_eq!(folder.names(), ["in.jsonl"]);
}

#[cfg(feature = "parquet")]
mod parquet {
    use super::*;

    #[test]
    fn nested_and_typed_columns_pass_through() {
        let folder = folder();
        folder.run("convert in.jsonl -o in.parquet", &[]).ends(0, "");
        folder.run("count -f append in.parquet -o counted.parquet", &[]).ends(0, "");
        let back = |name: &str| objects(&folder.run(&format!("convert -f jsonl {name}"), &[]));
        assert_eq!(back("counted.parquet"), with("solutions", [1, 2, 1, 0].map(Value::from)));
        folder.run("dedup in.parquet -o kept.parquet", &[]).ends(0, "Kept 3 of 4");
        assert_eq!(back("kept.parquet"), [0, 1, 3].map(|at| rows()[at].clone()));
    }

    #[test]
    fn a_csv_comes_back_as_it_was() {
        let csv =
            format!("id,\"a,b\",puzzle\n007,\"two\nlines \"\"é\"\"\",{PUZZLE}\n=1,,{TWO_WAYS}\n");
        let folder = Folder::new().with("in", &csv);
        folder.run("convert in -o out.parquet", &[]).ends(0, "");
        assert_eq!(folder.run("convert -f csv out.parquet", &[]).out, csv);
    }

    #[test]
    fn a_field_that_the_first_rows_did_not_have_is_an_error_and_no_loss() {
        let plain = json!({"puzzle": PUZZLE}).to_string();
        let late = json!({"puzzle": PUZZLE, "late": 1}).to_string();
        let folder = Folder::new().with("in", text(&[&plain]).repeat(5000) + &late);
        folder.run("convert in -o out.parquet", &[]).ends(2, "in:5001: the field \"late\"");
        assert_eq!(folder.names(), ["in"]);
    }
}

#[test]
fn an_output_holds_what_its_name_promises_or_is_refused() {
    let folder = Folder::new().with("in.csv", format!("id,puzzle\n7,{PUZZLE}\n"));
    folder.run("solve -f append -o out.jsonl in.csv", &[]).ends(0, "");
    let expected = format!(r#"{{"id":"7","puzzle":"{PUZZLE}","solution":"{SOLUTION}"}}"#);
    assert_eq!(folder.read("out.jsonl").trim(), expected);
    folder.run("convert -o out.xml in.csv", &[]).ends(2, "choose another name");
}

#[test]
fn a_shuffled_prompt_keeps_its_words() {
    let line = |grid: &str| format!(r#"{{"text":"Solve this 9x9: {grid} in 10 minutes"}}"#);
    let shuffled = gridlane("shuffle --seed 1", &[PUZZLE]).out;
    let run = gridlane("shuffle --seed 1 -f append", &[&line(PUZZLE)]);
    assert_eq!(run.ends(0, "").out.trim(), line(shuffled.trim()));
}
