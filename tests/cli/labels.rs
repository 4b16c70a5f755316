//! `convert --add`, and the scores beside a table's own columns.

use serde_json::{Value, json};

use crate::run::{CLASH, Folder, PUZZLE, SOLUTION, TWO_WAYS, dataset, gridlane};

fn objects(lines: Vec<&str>) -> Vec<Value> {
    lines.into_iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_record_keeps_its_place_and_gets_what_applies_to_it() {
    let table = format!("id,quiz\na,{PUZZLE}\nb,{}\nc,{TWO_WAYS}\nd,{CLASH}\n", &PUZZLE[1..]);
    let run = Folder::new()
        .with("in.csv", table)
        .run("convert --add verdict,clues,rating,line in.csv", &[]);
    let added =
        run.ends(1, "in.csv:3").lines().into_iter().map(|row| row.splitn(3, ',').last().unwrap());
    assert_eq!(
        Vec::from_iter(added),
        [
            "verdict,clues,rating,line",
            "unique,30,1.2,2",
            "invalid,,,3",
            "multiple,77,,4",
            "unsolvable,30,,5"
        ]
    );
}

#[test]
fn the_columns_agree_with_the_commands_that_give_them_alone() {
    let minimal = dataset("minimal.txt");
    let puzzles = Vec::from_iter(minimal.lines().take(60));
    let all = "solution,rating,technique,techniques,steps,canonical";
    let rows = objects(gridlane(&format!("convert -f jsonl --add {all}"), &puzzles).lines());
    let [solutions, ratings, forms, paths] =
        ["solve", "rate --full", "canon", "steps"].map(|command| gridlane(command, &puzzles));
    assert_eq!(rows.len(), puzzles.len());
    for (index, (row, path)) in rows.iter().zip(objects(paths.lines())).enumerate() {
        assert_eq!(row["solution"], solutions.lines()[index]);
        assert_eq!(row["canonical"], forms.lines()[index]);
        assert_eq!(row["rating"].to_string(), ratings.lines()[index]);
        let steps = path["steps"].as_array().unwrap();
        assert_eq!(row["steps"], steps.len());
        let used = Vec::from_iter(row["techniques"].as_str().unwrap().split(';'));
        assert!(steps.iter().all(|step| used.contains(&step["technique"].as_str().unwrap())));
        assert!(
            steps.iter().any(
                |step| step["rating"] == row["rating"] && step["technique"] == row["technique"]
            )
        );
    }
}

#[test]
fn other_sizes_get_the_columns_that_are_defined_for_them() {
    let puzzle = ["1..4.4....4.4..1"];
    let rows = objects(gridlane("convert -f jsonl --add clues,symmetry", &puzzle).lines());
    assert_eq!(rows, [json!({"puzzle": puzzle[0], "clues": 6, "symmetry": "rotate180"})]);
    gridlane("convert -f jsonl --add rating", &puzzle).ends(2, "does not serve");
    gridlane("convert --add clues,clues", &puzzle).ends(2, "twice");
}

#[test]
fn scores_are_appended_to_the_columns_of_the_input() {
    let folder =
        Folder::new().with("in.csv", format!("id,puzzle,prediction\n7,{PUZZLE},{SOLUTION}\n"));
    folder.run("validate in.csv --answers in.csv --scores -f append -o out.csv", &[]).ends(0, "");
    let expected = format!(
        "id,puzzle,prediction,verdict,exact,blanks,right_blanks\n\
         7,{PUZZLE},{SOLUTION},unique,true,51,51\n"
    );
    assert_eq!(folder.read("out.csv"), expected);
}

#[cfg(feature = "parquet")]
#[test]
fn compression_makes_the_grids_of_parquet_smaller() {
    let folder = Folder::new().with("in.txt", dataset("minimal.txt"));
    let size = |flags: &str| {
        folder
            .run(&format!("convert --add solution in.txt -o out.parquet{flags}"), &[])
            .ends(0, "");
        folder.run("validate out.parquet", &[]).ends(0, "");
        std::fs::metadata(folder.path().join("out.parquet")).unwrap().len()
    };
    assert!(3 * size(" --compression zstd") < 2 * size(""));
}

#[test]
fn added_values_stand_under_their_names_in_a_row_of_any_length() {
    let rows = |[full, short, long]: [&str; 3]| {
        format!("1,{PUZZLE},a{full}\n").repeat(500)
            + &format!("2,{PUZZLE}{short}\n3,{PUZZLE},b{long}\n")
    };
    let folder =
        Folder::new().with("in.csv", format!("id,puzzle,note\n{}", rows(["", "", ",c,d"])));
    let expected = format!("id,puzzle,note,clues\n{}", rows([",30", ",,30", ",30,c,d"]));
    assert_eq!(folder.run("convert --add clues in.csv", &[]).out, expected);
}
