//! Small files that are easy to misread, from `tests/data/cases`.

use std::path::{Path, PathBuf};

use crate::run::*;

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases")
}

/// A folder with these files in it.
pub fn with_cases(names: &[&str]) -> Folder {
    let add =
        |folder: Folder, name: &&str| folder.with(name, std::fs::read(cases().join(name)).unwrap());
    names.iter().fold(Folder::new(), add)
}

fn run_on(name: &str, args: &str) -> Run {
    with_cases(&[name]).run(&format!("{args} {name}"), &[])
}

#[test]
fn each_file_gives_the_solutions_stored_beside_it() {
    let names = std::fs::read_dir(cases())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> =
        names.filter_map(|name| Some(name.strip_suffix(".out")?.to_owned())).collect();
    names.retain(|name| cfg!(feature = "parquet") || !name.ends_with(".parquet"));
    assert!(names.len() > 15);
    for name in names {
        let expected = std::fs::read_to_string(cases().join(format!("{name}.out"))).unwrap();
        assert_eq!(run_on(&name, "solve --unique").out, expected, "{name}");
    }
}

#[test]
fn a_wrong_solution_under_its_puzzle_is_found() {
    for name in ["solution-board-wrong.txt", "solution-wrong.yaml"] {
        let run = run_on(name, "validate");
        assert!(
            matches!(run.ends(1, "").lines()[..], [only] if only.contains("wrong-answer")),
            "{run:?}"
        );
    }
}

#[test]
fn a_file_that_contradicts_its_head_never_passes() {
    for name in ["empty-boards.csv", "map.json", "4x4-then-9x9.txt", "clue-triples.txt"] {
        assert_ne!(run_on(name, "validate").code, 0, "{name}");
    }
}

#[test]
fn text_in_another_encoding_passes_through_or_asks_for_its_name() {
    let table = [b"name,puzzle\n\xcc\xee\xf1\xea\xe2\xe0,", PUZZLE.as_bytes(), b"\n"].concat();
    let folder = Folder::new().with("in.csv", &table);
    for command in ["dedup", "convert"] {
        folder.run(&format!("{command} -o out.csv in.csv"), &[]).ends(0, "");
        assert_eq!(std::fs::read(folder.path().join("out.csv")).unwrap(), table, "{command}");
    }
    folder.run("convert -f jsonl in.csv", &[]).ends(2, "in.csv:2: this is not UTF-8");
    let decoded = folder.run("convert -f jsonl --encoding windows-1251 in.csv", &[]);
    assert!(decoded.ends(0, "").out.contains("\"Москва\""));
}

#[test]
fn the_summary_names_the_column_that_was_scored() {
    let table = format!("puzzle,solution,response\n{PUZZLE},{SOLUTION},no idea\n");
    let run = Folder::new().with("in.csv", table).run("validate --answers in.csv in.csv", &[]);
    run.ends(1, "0 of 1 answer in column \"response\" exact");
}

#[cfg(feature = "parquet")]
#[test]
fn corrupt_parquet_is_refused_in_one_line() {
    for name in ["bad-checksum.parquet", "bad-page-header.parquet"] {
        let run = run_on(name, "solve");
        assert_eq!(
            run.ends(2, &format!("{name}: can't read the Parquet file")).err.lines().count(),
            1
        );
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_huge_parquet_column_that_is_not_wanted_is_not_decoded() {
    assert_eq!(
        run_on("other-column-large.parquet", "solve --column puzzle").ends(0, "").lines().len(),
        1024
    );
}

#[test]
fn inspect_tells_the_layout_and_goes_on_after_a_bad_file() {
    let table = format!("id;quizzes;solutions\n7;{PUZZLE};{SOLUTION}\n");
    let run =
        Folder::new().with("table", table).with("words", "no grid").run("inspect words table", &[]);
    let expected = format!(
        "table
  layout       a table  (change with --input-format)
  separator    ';'
  header       id, quizzes, solutions
  puzzle       column \"quizzes\"  (change with --column)
  solution     column \"solutions\"  (change with --solution-column)
  first record line 2
    puzzle     {PUZZLE}
    solution   {SOLUTION}
"
    );
    assert_eq!(run.ends(2, "words: no puzzle found").out, expected);
}
