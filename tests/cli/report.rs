//! `report`, on collections whose faults, duplicates and leaks are planted.

use serde_json::{Value, json};

use crate::run::*;

/// So many new minimal puzzles.
fn generated(count: usize, seed: u64) -> Vec<String> {
    let run = gridlane(&format!("generate -n {count} --seed {seed}"), &[]);
    run.ends(0, "").out.lines().map(str::to_owned).collect()
}

/// What a command prints for one puzzle.
fn changed(command: &str, puzzle: &str) -> String {
    gridlane(command, &[puzzle]).ends(0, "").out.trim().to_owned()
}

fn figures(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
}

/// `train` has 40 new puzzles, then 2 exact copies of its first, a disguise of its second, and
/// another puzzle with a disguise of its third's solution. `test set` has 10 new puzzles, then
/// disguises of the first and the last of those 40.
fn planted() -> Folder {
    let (mut train, mut test) = (generated(40, 1), generated(10, 2));
    let disguised = |puzzle: &str| changed("shuffle --seed 5", puzzle);
    test.extend([disguised(&train[0]), disguised(&train[39])]);
    let sibling = changed("minimize --seed 1", &changed("solve", &train[2]));
    train.extend([train[0].clone(), train[0].clone(), disguised(&train[1]), disguised(&sibling)]);
    let (first, second) = train.split_at(20);
    Folder::new()
        .with("train/a.txt", first.join("\n"))
        .with("train/b.txt", second.join("\n"))
        .with("test set", test.join("\n"))
}

#[cfg(unix)]
#[test]
fn duplicates_and_leaks_are_counted_and_the_warnings_commands_mend_them() {
    let folder = planted();
    let found = figures(folder.shell("gridlane report --json train 'test set'").ends(0, ""));
    let [train, test] = [&found["parts"][0], &found["parts"][1]];
    assert_eq!((&train["records"], &test["records"]), (&json!(44), &json!(12)));
    assert_eq!(train["duplicates"], json!({"exact": 2, "disguised": 1, "same_solution": 1}));
    assert_eq!(test["duplicates"], json!({"exact": 0, "disguised": 0, "same_solution": 0}));
    let overlap = json!([
        {"part": "train", "with": "test set", "records": 4},
        {"part": "test set", "with": "train", "records": 2},
    ]);
    assert_eq!(found["overlap"], overlap);
    assert_eq!(found["warnings"].as_array().unwrap().len(), 2);
    for warning in found["warnings"].as_array().unwrap() {
        folder.shell(warning.as_str().unwrap().split_once("run: ").unwrap().1).ends(0, "");
    }
    let mended = figures(&folder.run("report --json distinct unseen", &[]));
    assert_eq!((&mended["parts"][0]["records"], &mended["warnings"]), (&json!(41), &json!([])));
}

#[cfg(unix)]
#[test]
fn the_commands_for_several_leaks_do_not_undo_each_other() {
    let (train, mut tuning, mut test) = (generated(30, 1), generated(10, 2), generated(5, 3));
    test.extend([train[0].clone(), train[1].clone(), tuning[0].clone()]);
    tuning.push(train[2].clone());
    let folder = Folder::new()
        .with("train/0.txt", train.join("\n"))
        .with("-tuning/0.txt", tuning.join("\n"))
        .with("test/0.txt", test.join("\n"));
    let found = figures(&folder.run("report --json -- train -tuning test", &[]));
    let last = found["warnings"][1].as_str().unwrap();
    assert!(last.starts_with("2 of 8 records in test are also in train, and 1 in -tuning."));
    for warning in found["warnings"].as_array().unwrap() {
        folder.shell(warning.as_str().unwrap().split_once("run: ").unwrap().1).ends(0, "");
    }
    assert_eq!(folder.read("unseen/-tuning/0.txt").lines().count(), 10);
    assert_eq!(folder.read("unseen/test/0.txt").lines().count(), 5);
    assert!(folder.run("report .", &[]).out.contains("A folder is one part"));
}

#[test]
fn verdicts_are_those_of_validate_and_faults_name_their_lines() {
    let wrong = SOLUTION.replace('1', "2");
    let rows =
        [(PUZZLE, SOLUTION), (PUZZLE, &wrong), (TWO_WAYS, ""), (CLASH, ""), (&PUZZLE[1..], "")];
    let table = String::from_iter(rows.map(|(puzzle, solution)| format!("{puzzle},{solution}\n")));
    let folder = Folder::new().with("in.csv", format!("puzzle,solution\n{table}"));
    let run = folder.run("report --json --solution-column solution in.csv", &[]);
    let found = figures(run.ends(1, "in.csv:5: unsolvable: 5 appears twice"));
    let verdicts =
        json!({"unique": 1, "wrong-answer": 1, "multiple": 1, "unsolvable": 1, "invalid": 1});
    assert_eq!(found["parts"][0]["verdicts"], verdicts);
    let command = "validate --keep good --solution-column solution -o valid/ in.csv";
    assert!(found["warnings"][0].as_str().unwrap().ends_with(command), "{found}");
}

#[test]
fn clues_symmetries_and_positions_describe_the_patterns() {
    let blank = ".".repeat(81);
    let found =
        figures(&gridlane("report --json", &[PUZZLE, &format!("1{}", &blank[1..]), &blank, CLASH]));
    let part = &found["parts"][0];
    assert_eq!(part["clues"], json!({"0": 1, "1": 1, "30": 2}));
    assert_eq!(part["symmetries"], json!({"rotate180": 2, "rotate90": 1, "diagonal": 1}));
    assert_eq!(part["positions"].as_array().unwrap()[..3], [0.75, 0.5, 0.0]);
}

#[test]
fn ratings_and_techniques_are_those_of_the_rater_up_to_the_top_band() {
    let (hard, mut puzzles) = (dataset("hard.txt"), generated(60, 3));
    puzzles.extend(hard.lines().take(60).chain([PUZZLE]).map(str::to_owned));
    let folder = Folder::new().with("p", puzzles.join("\n"));
    let (mut bands, mut techniques) = (json!({}), json!({}));
    let count =
        |counts: &mut Value, key: &str| counts[key] = json!(counts[key].as_u64().unwrap_or(0) + 1);
    for line in folder.run("convert --add rating,technique -f jsonl p", &[]).lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let band = match row["rating"].as_f64().unwrap() {
            ..1.55 => "1.0-1.5",
            ..2.55 => "1.6-2.5",
            ..2.95 => "2.6-2.9",
            ..4.45 => "3.0-4.4",
            ..6.45 => "4.5-6.4",
            ..7.45 => "6.5-7.4",
            _ => ">7.4",
        };
        count(&mut bands, band);
        count(
            &mut techniques,
            if band == ">7.4" { "Harder than 7.4" } else { row["technique"].as_str().unwrap() },
        );
    }
    let part = &figures(&folder.run("report --json p", &[]))["parts"][0];
    assert_eq!((&part["ratings"], &part["techniques"]), (&bands, &techniques));
    assert_eq!((&part["sampled"], &part["minimal"]), (&json!(121), &json!(120)));
    let summary = folder.run("rate --full p", &[]).err;
    assert!(
        summary.contains(&format!(">7.4  {:>2}  #", bands[">7.4"].as_u64().unwrap())),
        "{summary}"
    );
}

#[test]
fn the_sample_is_drawn_from_the_whole_part_and_the_same_on_any_threads() {
    let folder = Folder::new().with("p", dataset("easy.txt") + &dataset("minimal.txt"));
    let run = folder.run("report --json --sample 500 -j 1 p", &[]);
    assert_eq!(run.out, folder.run("report --json --sample 500 -j 4 p", &[]).out);
    // The last 8,000 of the 13,000 puzzles are minimal, so a fair sample has 308, give or take 11.
    let part = &figures(&run)["parts"][0];
    assert!((270..345).contains(&part["minimal"].as_u64().unwrap()), "{part}");
}

#[test]
fn each_value_of_a_column_is_a_part_and_too_many_are_refused() {
    let row = |level: usize| format!("{},{level},{PUZZLE}\n", [10, 9, 9][level % 3]);
    let folder = Folder::new()
        .with("in.csv", "level,id,puzzle\n".to_owned() + &String::from_iter((0..66).map(row)));
    folder.run("convert in.csv -o in.jsonl", &[]).ends(0, "");
    for file in ["in.csv", "in.jsonl"] {
        let found = figures(&folder.run(&format!("report --json --by level {file}"), &[]));
        assert_eq!(found["overlap"][0], json!({"part": "9", "with": "10", "records": 44}));
        folder.run(&format!("report --by id {file}"), &[]).ends(2, "more than 64 values");
        folder
            .run(&format!("report --by lvl {file}"), &[])
            .ends(2, r#"no column "lvl"; there are ["level", "id""#);
    }
}

#[test]
fn small_grids_are_seen_through_and_larger_ones_say_what_is_left_out() {
    let small =
        gridlane("shuffle --seed 1 --copies 30", &[&changed("generate --box 2x3 --seed 1", "")]);
    let found = figures(&gridlane("report --json", &small.lines()));
    assert_eq!(
        found["parts"][0]["duplicates"],
        json!({"exact": 0, "disguised": 29, "same_solution": 0})
    );
    assert_eq!(gridlane("dedup", &small.lines()).lines(), small.lines()[..1]);
    let large = changed("generate --box 2x4 --seed 1", "");
    let found = figures(&gridlane("report --json", &[&large, &large]));
    assert_eq!(found["parts"][0]["duplicates"], json!({"exact": 1}));
    assert_eq!(
        (found["parts"][0].get("ratings"), found["notes"].as_array().unwrap().len()),
        (None, 2)
    );
    assert!(found["warnings"][0].as_str().unwrap().contains("gridlane dedup --exact"));
}

#[test]
fn names_stay_text_and_many_parts_fit_80_columns() {
    let names = [
        "<b>bold</b>",
        "\u{1b}[2J",
        "数独",
        "a name that is far too long for a column",
        "e",
        "f",
        "g",
        "h",
    ];
    let rows = names.iter().zip(generated(8, 4)).map(|(name, puzzle)| format!("{name},{puzzle}\n"));
    let folder =
        Folder::new().with("in.csv", format!("source,puzzle\n{}", String::from_iter(rows)));
    let text = folder.run("report --by source in.csv", &[]).out;
    assert!(
        text.lines().all(|line| line.chars().count() <= 80 && !line.contains('\u{1b}')),
        "{text}"
    );
    assert!(text.contains("part 3: 数独") && text.matches("Duplicates").count() == 2, "{text}");
    folder.run("report --by source in.csv -o page.html", &[]).ends(0, "");
    let page = folder.read("page.html");
    assert!(
        page.matches("<svg").count() == 24 && !page.contains("<b>") && !page.contains("<script")
    );
    folder.run("report in.csv -o out.csv", &[]).ends(2, "promises a .csv");
    folder.run("solve in.csv -o out.html", &[]).ends(2, "promises a .html");
}
