//! Folders as input, and as the place for an output of each input.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::run::{CLASH, Folder, PUZZLE, SOLUTION, TWO_WAYS, dataset, text};

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// A test file and two training files, beside some files that hold no data.
fn data_set() -> Folder {
    Folder::new()
        .with("set/test.csv", format!("id,puzzle\n1,{PUZZLE}\n"))
        .with("set/train/0.csv.gz", gzip(&format!("id,puzzle\n2,{TWO_WAYS}\n3,{PUZZLE}\n")))
        .with("set/train/1.csv", format!("puzzle,id\n{CLASH},4\n"))
        .with("set/train/_SUCCESS", "")
        .with("set/.cache/copy.txt", PUZZLE)
        .with("set/README.md", "About this set")
}

/// The text of every file below `root`, hidden ones too, by its relative path.
fn contents(root: &Path) -> BTreeMap<String, String> {
    let entries = WalkDir::new(root).into_iter().map(Result::unwrap);
    let read = |path: &Path| {
        let (file, mut text) = (&std::fs::read(path).unwrap()[..], String::new());
        if path.extension() == Some("gz".as_ref()) {
            MultiGzDecoder::new(file).read_to_string(&mut text).unwrap();
        } else {
            text = String::from_utf8_lossy(file).into_owned();
        }
        (path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/"), text)
    };
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| read(entry.path())).collect()
}

fn names(folder: &Folder, below: &str) -> Vec<String> {
    contents(&folder.path().join(below)).into_keys().collect()
}

#[test]
fn a_folder_stands_for_its_data_files_in_order() {
    let folder = data_set();
    let run = folder.run("solve --unique --stats stats.json set", &[]);
    assert_eq!(run.ends(1, "1.csv:2").lines(), [SOLUTION, "multiple", SOLUTION, "unsolvable"]);
    let stats = folder.json("stats.json");
    let counts = stats["files"].as_array().unwrap().iter();
    let counts =
        counts.map(|file| [&file["puzzles"], &file["failed"]].map(|n| n.as_u64().unwrap()));
    assert_eq!(Vec::from_iter(counts), [[1, 0], [2, 1], [1, 1]]);
    assert_eq!(folder.run("dedup --against set/train set/test.csv", &[]).out, "id,puzzle\n");
}

#[test]
fn each_input_gets_the_output_that_it_would_get_alone() {
    let folder = data_set();
    folder.run("solve -f append -o out/ set", &[]).ends(1, "3 files written");
    let outputs = contents(&folder.path().join("out"));
    assert_eq!(Vec::from_iter(outputs.keys()), ["test.csv", "train/0.csv.gz", "train/1.csv"]);
    for (name, output) in outputs {
        assert_eq!(output, folder.run(&format!("solve -f append set/{name}"), &[]).out);
    }
}

#[test]
fn the_outputs_are_named_for_what_they_hold() {
    let folder = data_set();
    folder.run("solve -o lines/ set", &[]);
    assert_eq!(names(&folder, "lines"), ["test.txt", "train/0.txt", "train/1.txt"]);
    folder.run("solve -f jsonl --compression zstd -o json/ set/train set/test.csv", &[]);
    assert_eq!(
        names(&folder, "json"),
        ["test.jsonl.zst", "train/0.jsonl.zst", "train/1.jsonl.zst"]
    );
}

#[test]
fn dedup_into_a_folder_finds_duplicates_across_the_files() {
    let folder = data_set();
    folder.run("dedup -o out/ set", &[]).ends(0, "3 files written");
    let kept = &contents(&folder.path().join("out"))["train/0.csv.gz"];
    assert_eq!(*kept, format!("id,puzzle\n2,{TWO_WAYS}\n"));
    folder.run("dedup --skip-existing -o out/ set", &[]).ends(2, "depends on those before it");
}

#[test]
fn a_broken_file_costs_no_other() {
    let whole = gzip(&dataset("easy.txt"));
    let folder = data_set().with("set/cut.txt.gz", &whole[..whole.len() - 40]);
    folder.run("solve -o out/ set", &[]).ends(2, "cut.txt.gz").ends(2, "3 files written, 1 failed");
    assert_eq!(names(&folder, "out"), ["test.txt", "train/0.txt", "train/1.txt"]);
}

#[test]
fn what_would_lose_data_is_refused_before_any_work() {
    let folder = data_set().with("set/test.jsonl", "").with("empty/README", "");
    folder.run("solve -o out/ set", &[]).ends(2, "would both be written to out");
    folder.run("solve -o set/train/out/ set", &[]).ends(2, "is inside the input folder");
    folder.run("solve -o set/all.txt set", &[]).ends(2, "is inside the input folder");
    folder.run("convert -o set/ set/test.csv", &[]).ends(2, "is also an input");
    folder.run("solve -o out/", &[PUZZLE]).ends(2, "must be a file");
    folder.run("solve --skip-existing -o out.txt set", &[]).ends(2, "-o FOLDER/");
    folder.run("solve empty", &[]).ends(2, "empty: the folder holds no data file");
    assert_eq!(folder.names(), ["empty", "set"]);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_named() {
    let folder = data_set();
    std::os::unix::fs::symlink("..", folder.path().join("set/train/up")).unwrap();
    folder.run("solve set", &[]).ends(2, "set/train/up: this link leads back");
}

#[test]
fn shards_of_whole_files_join_up_to_the_whole_run() {
    let folder = data_set();
    for (command, count) in
        [("solve", 2), ("solve -f csv", 3), ("convert", 3), ("rate -f append", 7)]
    {
        let part = |index| folder.run(&format!("{command} set --shard {index}/{count}"), &[]).out;
        let whole = folder.run(&format!("{command} set"), &[]).out;
        assert_eq!(String::from_iter((1..=count).map(part)), whole, "{command}");
    }
    folder.run("solve -o out/ set --shard 1/2", &[]);
    assert!(names(&folder, "out").len() < 3);
    folder.run("solve -o out/ set --shard 2/2", &[]);
    assert_eq!(names(&folder, "out").len(), 3);
}

#[test]
fn the_header_is_written_once_even_if_files_have_no_rows() {
    let folder = Folder::new()
        .with("set/0.csv", "puzzle,id\n")
        .with("set/1.csv", format!("id,puzzle\na,{PUZZLE}\n"))
        .with("set/2.csv", format!("puzzle,id\n{PUZZLE},b\n"));
    let part = |index| folder.run(&format!("solve -f append set --shard {index}/40"), &[]).out;
    let whole = format!("id,puzzle,solution\na,{PUZZLE},{SOLUTION}\nb,{PUZZLE},{SOLUTION}\n");
    assert_eq!(folder.run("solve -f append set", &[]).out, whole);
    assert_eq!(String::from_iter((1..=40).map(part)), whole);
    folder.run("convert --add clues -o out/ --stats out/_stats.json set", &[]).ends(0, "");
    assert_eq!(folder.read("out/0.csv"), "puzzle,id,clues\n");
    assert_eq!(folder.json("out/_stats.json")["puzzles"], 2);
}

#[test]
fn only_notes_are_skipped_and_not_data_with_a_similar_name() {
    let notes = ["README", "readme.txt", "README_zh.md", "LICENSE-MIT", "Licence.txt"];
    let data = ["licensed.txt", "license_free.txt", "readme-set.csv"];
    let names = notes.iter().chain(&data);
    let folder = names.fold(Folder::new(), |folder, name| folder.with(name, PUZZLE));
    assert_eq!(folder.run("solve .", &[]).lines().len(), data.len());
}

#[test]
fn files_that_are_inflated_ahead_keep_their_order() {
    let mut folder = Folder::new();
    let mut all = String::new();
    for seed in 0..4 {
        let puzzles = folder.run(&format!("shuffle --copies 12000 --seed {seed}"), &[PUZZLE]).out;
        folder = folder.with(&format!("set/{seed}.gz"), gzip(&puzzles));
        all += &puzzles;
    }
    assert!(folder.run("convert -j 3 set", &[]).out == all);
}

#[test]
fn a_run_that_is_killed_and_resumed_gives_the_files_of_an_unbroken_one() {
    let hard = dataset("hard.txt");
    let puzzles = text(&Vec::from_iter(hard.lines().cycle().take(400)));
    let add =
        |folder: Folder, index| folder.with(&format!("set/{index:02}.txt.gz"), gzip(&puzzles));
    let folder = (0..40).fold(Folder::new(), add);
    let (command, out) = ("solve -j 2 --unique -f append set -o", folder.path().join("out"));
    folder.run(&format!("{command} whole/"), &[]).ends(0, "40 files written");

    let finished = || {
        let entries = std::fs::read_dir(&out).into_iter().flatten().flatten();
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).count()
    };
    let mut child = folder.spawn(&format!("{command} out/"));
    while finished() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let skipped = format!("{} skipped as done", finished());
    folder.run(&format!("{command} out/ --skip-existing"), &[]).ends(0, &skipped);
    assert!(contents(&out) == contents(&folder.path().join("whole")));
}
