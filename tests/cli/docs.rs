//! The examples in the README, the docs and the help run as they stand.
//!
//! A `sh` block must succeed. In a `console` block, each line that starts with `$ ` is a command,
//! and the lines below it are its standard output. If they include the summary, they are its standard
//! error too, and are compared without the time and the speed. A page's blocks share one folder.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::run::*;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn folder_with_datasets() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(root().join("datasets"), folder.path().join("datasets")).unwrap();
    folder
}

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(root().join("docs"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension() == Some("md".as_ref()))
        .chain([root().join("README.md")])
        .collect()
}

/// The lines that build, test or install cannot run inside a test.
fn runnable(script: &str) -> String {
    let script = script.replace("cargo run --release --", "gridlane");
    // GNU parallel is not on every machine; CI installs it.
    if script.contains("| parallel") && Command::new("parallel").arg("--version").output().is_err()
    {
        return String::new();
    }
    let is_setup =
        |line: &&str| ["cargo ", "pip ", "pytest"].iter().any(|tool| line.starts_with(tool));
    text(&script.lines().filter(|line| !is_setup(line)).collect::<Vec<_>>())
}

fn run_console(folder: &Folder, block: &str) {
    for exchange in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let script = runnable(command);
        if script.is_empty() {
            continue;
        }
        let has_summary = expected.contains(SPEED);
        let run = folder.shell(&if has_summary { format!("exec 2>&1\n{script}") } else { script });
        assert!(run.code < 2, "{command}: {run:?}");
        assert_eq!(without_timing(&run.out), without_timing(expected), "{command}");
    }
}

/// These words stand only in the first line of a summary.
const SPEED: &str = " puzzles/s (";

/// Cuts `Solved 1 of 1 puzzle in 2 ms: 500 puzzles/s (1 thread, avx2)` down to its first five words.
fn without_timing(output: &str) -> Vec<&str> {
    let lines = output.trim_end().split('\n');
    let cut = |line| str::rsplit_once(line, " in ").filter(|_| line.contains(SPEED));
    lines.map(|line| cut(line).map_or(line, |(headline, _)| headline)).collect()
}

#[test]
fn the_examples_in_the_docs_work() {
    let mut examples = 0;
    for page in pages() {
        let folder = folder_with_datasets();
        for block in std::fs::read_to_string(&page).unwrap().split("```").skip(1).step_by(2) {
            match block.split_once('\n') {
                Some(("sh", script)) => _ = folder.shell(&runnable(script)).ends(0, ""),
                Some(("console", block)) => run_console(&folder, block),
                _ => continue,
            }
            examples += 1;
        }
    }
    assert!(examples > 0);
}

/// The transcript is the first release's, and no later one may change it.
#[test]
fn seeds_and_formats_give_what_they_gave_when_released() {
    run_console(&folder_with_datasets(), include_str!("../data/released.txt"));
}

#[test]
fn the_examples_in_the_help_work() {
    let commands = "solve validate report count canon dedup shuffle generate rate steps minimize \
        neighbours show cnf bench convert inspect";
    for command in commands.split(' ') {
        let help = gridlane(&format!("{command} --help"), &[]).out;
        let (_, examples) = help.rsplit_once("\nExample").expect(command);
        folder_with_datasets().shell(examples.split_once('\n').unwrap().1).ends(0, "");
    }
}
