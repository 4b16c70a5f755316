//! An output holds what its name says, and a filter loses nothing on the way.

use serde_json::{Value, json};

use crate::cases::with_cases;
use crate::run::*;

fn folder() -> Folder {
    Folder::new()
        .with("one.csv", format!("id,puzzle,rating\n1,{PUZZLE},9.5\n"))
        .with("two.tsv", format!("rating\tpuzzle\tid\n2,5\t{TWO_WAYS}\t2\n"))
}

#[test]
fn the_name_decides_the_format_in_every_command() {
    let folder = folder();
    for command in [
        "solve",
        "validate",
        "count --limit 2",
        "canon",
        "rate",
        "shuffle --seed 1",
        "minimize --seed 1",
    ] {
        let printed = |format: &str| folder.run(&format!("{command} one.csv -f {format}"), &[]).out;
        let written = |name: &str| {
            folder.run(&format!("{command} one.csv -o {name}"), &[]).ends(0, "");
            folder.read(name)
        };
        assert_eq!(written("out.CSV"), printed("csv"));
        assert_eq!(written("out.tsv"), printed("csv").replace(',', "\t"));
        assert_eq!(written("out.jsonl"), printed("jsonl"));
        assert_eq!(written("out.json"), format!("[\n{}]\n", printed("jsonl")));
    }
    folder.run("show one.csv -o page.svg", &[]).ends(0, "");
    assert!(folder.read("page.svg").contains("<svg"));
}

#[test]
fn a_json_file_is_one_array_of_any_length() {
    let folder = Folder::new().with("many", dataset("minimal.txt")).with("none", "");
    for (input, rows) in [("many", dataset("minimal.txt").lines().count()), ("none", 0)] {
        folder.run(&format!("solve {input} -o out.json"), &[]).ends(0, "");
        assert_eq!(folder.json("out.json").as_array().unwrap().len(), rows);
    }
    folder.run("steps -o steps.json", &[PUZZLE, PUZZLE]).ends(0, "");
    assert_eq!(folder.json("steps.json")[1]["solution"], SOLUTION);
}

#[test]
fn a_format_or_a_command_that_belies_the_name_is_refused() {
    let folder = folder();
    for args in [
        "solve -f csv -o out.jsonl",
        "solve -f line -o out.csv",
        "solve -f jsonl -o out.json",
        "solve -f pairs -o out.tsv",
        "solve -o out.svg",
        "solve --stats out.csv",
        "dedup -o out.xml",
        "show -o out.csv",
        "show --steps -o out.svg",
        "cnf -o out.json",
        "steps -o out.csv",
    ] {
        folder.run(&format!("{args} one.csv"), &[]).ends(2, "the name promises");
    }
    assert_eq!(folder.names(), ["one.csv", "two.tsv"]);
}

#[test]
fn a_filter_converts_its_records_to_what_the_name_says() {
    let folder = folder();
    folder.run("dedup one.csv -o out.json", &[]).ends(0, "");
    assert_eq!(folder.json("out.json"), json!([{"id": "1", "puzzle": PUZZLE, "rating": "9.5"}]));
    folder.run("validate --keep bad two.tsv -o out.csv", &[]).ends(1, "");
    assert_eq!(folder.read("out.csv"), format!("rating,puzzle,id\n\"2,5\",{TWO_WAYS},2\n"));
    assert_eq!(folder.run("dedup -f line one.csv", &[]).lines(), [PUZZLE]);
}

#[test]
fn the_columns_of_several_files_are_matched_by_name_or_refused() {
    let folder = folder().with("three.csv", format!("puzzle,author\n{SOLUTION},Ann\n"));
    let joined = folder.run("dedup one.csv two.tsv", &[]);
    assert_eq!(joined.lines()[2], format!("2,{TWO_WAYS},\"2,5\""));
    let counted = folder.run("count -f append one.csv two.tsv", &[]);
    assert_eq!(counted.lines()[2], format!("2,{TWO_WAYS},\"2,5\",2"));
    folder.run("dedup one.csv three.csv", &[]).ends(2, "three.csv:2: the field \"author\"");
}

#[test]
fn shards_agree_on_their_columns() {
    let folder = with_cases(&["key-order.jsonl"]);
    let part = |shard: &str| {
        folder.run(&format!("convert -f csv key-order.jsonl --shard {shard}"), &[]).out
    };
    assert_eq!(part("1/2") + &part("2/2"), part("1/1"));
}

#[test]
fn inputs_behind_against_are_refused_unless_there_is_one() {
    let folder = folder();
    for (args, code) in [
        ("--against one.csv two.tsv one.csv", 2),
        ("one.csv --against one.csv two.tsv", 2),
        ("--against one.csv two.tsv -- one.csv", 2),
        ("--against one.csv two.tsv", 0),
        ("one.csv two.tsv --against one.csv", 0),
        ("--against one.csv -- one.csv two.tsv", 0),
    ] {
        folder.run(&format!("dedup {args}"), &[]).ends(code, "--against");
    }
}

#[test]
fn the_fields_beside_a_list_go_with_each_of_its_puzzles() {
    let rows = |document: String| -> Vec<Value> {
        let run = Folder::new().with("in", document).run("convert -f jsonl in", &[]);
        run.ends(0, "")
            .lines()
            .into_iter()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let own = json!({"day": 2, "puzzle": PUZZLE});
    assert_eq!(
        rows(json!({"day": 2, "puzzles": [PUZZLE, PUZZLE]}).to_string()),
        [own.clone(), own.clone()]
    );
    let by_columns = json!({"puzzle": {"0": PUZZLE, "1": PUZZLE}, "day": {"0": 2, "1": 2}});
    assert_eq!(rows(by_columns.to_string()), [own.clone(), own.clone()]);
    for count in [2, 20_000] {
        let nested = json!({"day": 1, "list": vec![&own; count]});
        assert_eq!(
            rows(nested.to_string()),
            vec![json!({"outer_day": 1, "day": 2, "puzzle": PUZZLE}); count]
        );
    }
    let late =
        Folder::new().with("in", json!({"puzzles": vec![PUZZLE; 20_000], "year": 1}).to_string());
    late.run("convert -f jsonl in", &[]).ends(2, "the field \"year\" beside the puzzles");
    late.run("convert in", &[]).ends(0, "");
}

#[test]
fn two_columns_of_one_name_are_both_kept() {
    let table = gridlane("convert -f csv", &["a_3,a,a,puzzle", &format!("1,2,3,{PUZZLE}")]);
    assert_eq!(table.lines(), ["a_3,a,a_3_3,puzzle", &format!("1,2,3,{PUZZLE}")]);
    let object = format!("{{\"puzzle\":\"{PUZZLE}\",\"a\":1,\"a\":2}}");
    gridlane("convert -f csv", &[&object]).ends(2, "stands twice");
}
