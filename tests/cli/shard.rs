//! `--shard`: the parts, joined, are the whole.

use gridlane::internal::Rng;

use crate::run::{CLASH, Folder, PUZZLE, Run, TWO_WAYS, dataset, text};

const COMMANDS: [&str; 13] = [
    "solve",
    "solve -f csv",
    "solve -f append",
    "solve -f jsonl --no-mmap",
    "validate",
    "validate --keep good",
    "validate --keep bad",
    "count --list -f pairs",
    "canon -f csv",
    "rate -f append",
    "rate --full -f append",
    "rate --keep 1-2",
    "steps",
];

/// A start, and what a record is under it, with `@` for the puzzle.
const LAYOUTS: [(&[&str], &str); 7] = [
    (&[], "@"),
    (&["7"], "@"),
    (&["My puzzles", "", "# from a forum"], "@ ED=2.3"),
    (&["A title", "id,puzzle,solution"], "7,@,"),
    (&["\u{feff}rating;quizzes"], "1.5;\"@\""),
    (&["note,puzzle"], "\"two\nlines\",@"),
    (&[], "{\"puzzle\": \"@\"}"),
];

/// A full grid that answers none of the puzzles, so that it never makes a pair with one.
const FULL: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

const ODD_LINES: [&str; 7] =
    ["", "# a remark", "Part two", "12", "N/A", "id,source", "1,\"a stray quote"];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

fn any_file(rng: &mut Rng) -> String {
    let (start, record) = pick(rng, &LAYOUTS);
    let mut lines: Vec<String> = start.iter().map(|&line| line.to_owned()).collect();
    for index in 0..1 + rng.below(12) {
        let puzzle = pick(rng, &[PUZZLE, PUZZLE, TWO_WAYS, CLASH, FULL, &PUZZLE[1..]]);
        lines.push(record.replace('@', puzzle));
        if index % 3 == 1 {
            lines.push(pick(rng, &ODD_LINES).to_owned());
        }
    }
    let end = pick(rng, &["\n", "\n", "\r\n", "\r"]);
    lines.join(end) + pick(rng, &[end, ""])
}

#[track_caller]
fn assert_parts_make_the_whole(file: &str, command: &str, count: usize) {
    let folder = Folder::new().with("in", file);
    let run = |shard: String| folder.run(&format!("{command} -q -j 1 in{shard}"), &[]);
    let whole = run(String::new());
    let parts: Vec<Run> = (1..=count).map(|i| run(format!(" --shard {i}/{count}"))).collect();
    let joined: String = parts.iter().map(|part| &*part.out).collect();
    let code = parts.iter().map(|part| part.code).max();
    assert_eq!((joined, code), (whole.out, Some(whole.code)), "{command} in {count}: {file:?}");
}

#[test]
fn shards_joined_in_order_equal_the_whole_run() {
    for index in 0..120 {
        let rng = &mut Rng::new(7, index);
        let (file, command) = (any_file(rng), pick(rng, &COMMANDS));
        assert_parts_make_the_whole(&file, command, pick(rng, &[1, 2, 3, 4, 7, 23]));
    }
}

#[test]
fn a_cut_may_fall_on_any_byte() {
    let file = format!("id,puzzle\r\n1,{PUZZLE}\r\n2,\r\n");
    assert_parts_make_the_whole(&file, "solve -f append", file.len() + 3);
}

#[test]
fn shards_of_a_long_file_are_even_and_keep_their_line_numbers() {
    let lines = 30_000;
    let file = text(&dataset("easy.txt").lines().cycle().take(lines).collect::<Vec<_>>());
    assert_parts_make_the_whole(&file, "solve -f csv", 3);
    let part = Folder::new().with("in", file).run("solve in --shard 2/3", &[]);
    assert!(part.lines().len().abs_diff(lines / 3) < 100);
}

#[test]
fn what_is_not_one_record_a_line_is_refused_by_every_shard() {
    let rows: Vec<&str> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let files: [(Vec<u8>, &str); 7] = [
        (text(&rows).into(), "boards"),
        (format!("[\n\"{PUZZLE}\"\n]").into(), "a JSON document"),
        (format!("<game data=\"{PUZZLE}\"/>\n").into(), "an XML document"),
        (b"\xff\xfe5\0".into(), "text that must be decoded"),
        (b"\x1f\x8b".into(), "compressed"),
        (b"\x93NUMPY".into(), "a NumPy array"),
        (b"PAR1\x15".into(), "Parquet"),
    ];
    for (file, name) in files {
        let folder = Folder::new().with("in", file);
        for shard in ["1/9", "9/9"] {
            folder.run(&format!("solve in --shard {shard}"), &[]).ends(2, &format!("not {name}"));
        }
    }
}

#[test]
fn what_cannot_be_joined_is_refused_by_name() {
    let folder = Folder::new().with("in", text(&[PUZZLE]));
    let run = |args: &str| folder.run(&format!("{args} --shard 1/2"), &[PUZZLE]);
    for command in ["dedup", "shuffle", "show", "cnf", "bench"] {
        run(&format!("{command} in")).ends(2, &format!("does not serve {command}"));
    }
    run("validate in --answers in").ends(2, "does not serve validate --answers");
    for flags in ["-f golf", "-o out.npy", "-o out.parquet"] {
        run(&format!("solve in {flags}")).ends(2, "cannot be joined");
    }
    run("solve").ends(2, "not standard input");
    for shard in ["0/2", "3/2", "1/0", "2"] {
        folder.run(&format!("solve in --shard {shard}"), &[]).ends(2, "I from 1 to N");
    }
}
