//! `minimize` and `neighbours`.

use std::collections::BTreeSet;
use std::io::Read;

use crate::run::*;

fn is_part_of(part: &str, whole: &str) -> bool {
    part.bytes().zip(whole.bytes()).all(|(clue, other)| clue == b'.' || clue == other)
}

fn assert_distinct_and_valid(puzzles: &[&str], flags: &str) {
    assert_eq!(BTreeSet::from_iter(puzzles).len(), puzzles.len());
    assert!(puzzles.len() > 1);
    gridlane(&format!("validate{flags}"), puzzles).ends(0, "");
}

#[test]
fn a_seed_gives_the_same_minimal_parts_on_any_threads() {
    let easy = dataset("easy.txt");
    let puzzles = Vec::from_iter(easy.lines().take(600));
    let run = gridlane("minimize --seed 1 -j 1", &puzzles);
    assert_distinct_and_valid(&run.ends(0, "600 of 600").lines(), " --minimal");
    assert!(run.lines().iter().zip(&puzzles).all(|(part, whole)| is_part_of(part, whole)));
    assert_eq!(gridlane("minimize --seed 1 -j 5", &puzzles).out, run.out);
    assert_ne!(gridlane("minimize --seed 2", &puzzles).out, run.out);
}

#[test]
fn a_puzzle_without_one_solution_gets_its_verdict() {
    for command in ["minimize", "minimize --all"] {
        let run = gridlane(command, &[TWO_WAYS, CLASH, &PUZZLE[1..]]);
        assert_eq!(run.ends(1, ":3: 80 cells").lines(), ["multiple", "unsolvable", "invalid"]);
    }
}

#[test]
fn all_lists_what_any_seed_finds_and_stops_at_the_limit() {
    let all = gridlane("minimize --all", &[PUZZLE]);
    assert_distinct_and_valid(&all.lines(), " --minimal");
    let picked = gridlane("minimize --seed 1", &[PUZZLE; 20]);
    assert!(picked.lines().iter().all(|puzzle| all.lines().contains(puzzle)));
    let first = gridlane("minimize --all --limit 3", &[PUZZLE]);
    assert_eq!(first.ends(0, "1 puzzle reached the limit").lines(), all.lines()[..3]);
}

#[test]
fn neighbours_have_one_solution_and_pairs_name_their_source() {
    let run = gridlane("neighbours --remove 2 --add 1 -f pairs", &[PUZZLE]);
    let pairs = Vec::from_iter(run.out.lines().map(|line| line.split_once(',').unwrap()));
    assert!(
        pairs.iter().all(|&(source, found)| source == PUZZLE && found.matches('.').count() == 52)
    );
    assert_distinct_and_valid(&Vec::from_iter(pairs.iter().map(|pair| pair.1)), "");
    assert_eq!(gridlane("neighbors", &[PUZZLE]).out, gridlane("neighbours", &[PUZZLE]).out);
}

#[test]
fn one_more_clue_settles_a_puzzle_with_two_solutions() {
    let run = gridlane("neighbours --remove 0", &[TWO_WAYS, CLASH]);
    assert_eq!(run.ends(0, "Found 8 neighbours of 2 puzzles").lines().len(), 8);
}

#[test]
fn too_many_neighbours_are_refused_at_once() {
    let run = gridlane("neighbours --remove 4 --add 4", &[PUZZLE]);
    assert_eq!(run.ends(1, ":1: too many neighbours").lines(), ["gave-up"]);
}

#[test]
fn a_long_list_streams_and_ends_when_its_reader_does() {
    let folder = Folder::new();
    let mut child = folder.spawn(&format!("neighbours -q --remove 5 --add 0 {SOLUTION}"));
    let mut first = [0; 81];
    child.stdout.take().unwrap().read_exact(&mut first).unwrap();
    assert!(is_part_of(std::str::from_utf8(&first).unwrap(), SOLUTION));
    Run::of(child).ends(0, "");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    gridlane("minimize --all --seed 1", &[PUZZLE]).ends(2, "cannot be used with");
    gridlane("minimize --limit 5", &[PUZZLE]).ends(2, "--all");
    let folder = Folder::new().with("in", text(&[PUZZLE]));
    folder.run("minimize in --shard 1/2", &[]).ends(2, "minimize without --all");
}
