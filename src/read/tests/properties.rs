//! Seeded tests over many layouts and mutilations.

use super::*;
use crate::random::Rng;

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

/// Some of the digits of `S`, with dots for the others.
fn puzzle(rng: &mut Rng) -> String {
    let share = pick(rng, &[20, 40, 80]);
    let keep =
        |(cell, digit)| if cell == 40 || cell > 0 && rng.below(100) < share { digit } else { '.' };
    S.chars().enumerate().map(keep).collect()
}

fn joined(grid: &str, width: usize, separator: &str) -> String {
    let groups = (0..grid.len()).step_by(width).map(|start| &grid[start..start + width]);
    groups.collect::<Vec<_>>().join(separator)
}

/// `grid` with each row drawn by `row`, and `rule` between its bands.
fn drawn(grid: &str, rule: &str, row: impl Fn(&str) -> String) -> String {
    let band =
        |band: usize| (0..3).map(|at| row(&grid[27 * band + 9 * at..][..9]) + "\n").collect();
    (0..3).map(band).collect::<Vec<String>>().join(rule)
}

fn framed(grid: &str, bar: &str, rule: &str) -> String {
    let row = |row: &str| {
        format!("{bar} {} {bar}", joined(&joined(row, 3, "|"), 1, " ").replace('|', bar))
    };
    format!("{rule}{}{rule}", drawn(grid, rule, row))
}

fn numbers(grid: &str) -> String {
    joined(&grid.replace(|c: char| !c.is_ascii_digit(), "0"), 1, ",")
}

/// The text before the records, record number `n` with puzzle `p`, and the text after them.
type Layout = (&'static str, fn(usize, &str) -> String, &'static str);

const LAYOUTS: &[Layout] = &[
    ("", |_, p| format!("{p}\n"), ""),
    ("My set\n# note\n", |n, p| format!("{p} # {n}\n\n"), ""),
    ("", |n, p| format!("{n:012x} {p}  7.{n}\n"), ""),
    ("", |n, p| format!("{p}:{n}:{S}\n"), ""),
    ("", |_, p| format!("{p},{S}\n"), ""),
    (",Quizzes,Solutions\n", |n, p| format!("{},{p},{S}\n", n * n * n), ""),
    ("Title;;\nsolved;note;given\n", |n, p| format!("{S};\"a;\n{n}\";\"{p}\"\n"), ";;\n"),
    ("source\tq\trating\n", |n, p| format!("forum {n}\t{p}\t\n"), ""),
    ("file,line,puzzle,verdict,solution\n", |n, p| format!("<stdin>,{n},{p},solved,{S}\n"), ""),
    ("", |_, p| joined(p, 1, " ") + "\n", ""),
    ("", |_, p| numbers(p).replace('0', "") + "\n", ""),
    ("id,grid\n", |n, p| format!("{n},\"[{}]\"\n", numbers(p)), ""),
    ("", |n, p| format!("Grid {n:02}\n{}", drawn(p, "", |row| joined(row, 1, " "))), ""),
    ("", |_, p| drawn(p, "", |row| joined(row, 3, " ")), ""),
    ("", |_, p| drawn(p, "-----------\n", |row| joined(row, 3, "|")) + "\n", ""),
    ("", |_, p| drawn(p, "\n", |row| joined(row, 1, "\t")) + "\n", ""),
    ("", |_, p| drawn(p, "", |row| numbers(row).replace('0', "")) + "\n", ""),
    ("", |_, p| framed(p, "|", "+-------+-------+-------+\n"), ""),
    ("", |_, p| framed(p, "│", "├───────┼───────┼───────┤\n") + "\n", ""),
    ("", |n, p| format!("{{\"line\":{n},\"puzzle\":\"{p}\",\"solution\":\"{S}\"}}\n"), ""),
    ("", |_, p| format!("[{}]\n", numbers(p)), ""),
    ("", |n, p| format!("{{\"grid\": [{}], \"id\": {n}}}\n", numbers(p).replace(',', ", ")), ""),
    ("{\n\"cases\": [\n", |n, p| format!("{}{{\"q\": \"{p}\"}}\n", &","[..n.min(1)]), "]}"),
    (
        "[\n",
        |n, p| {
            format!(
                "{}[[{}]]\n",
                &","[..n.min(1)],
                drawn(p, "", numbers).trim().replace('\n', "],[")
            )
        },
        "]",
    ),
    (
        "",
        |_, p| {
            format!(
                "Puzzle:\n{}Answer:\n{}",
                drawn(p, "", |row| joined(row, 3, " ")),
                drawn(S, "", str::to_owned)
            )
        },
        "",
    ),
    ("", |_, p| drawn(p, "", |row| numbers(row).replace('0', "")) + ",,,,,,,,\n", ""),
    ("<opensudoku>\n", |_, p| format!(" <game data=\"{p}\"/>\n"), "</opensudoku>\n"),
];

/// Some puzzles, and a file of them in `layout` with a random blank and line end.
fn file(rng: &mut Rng, (head, record, tail): Layout) -> (Vec<String>, Vec<u8>) {
    let puzzles: Vec<String> = (0..pick(rng, &[1, 2, 5, 12, 40])).map(|_| puzzle(rng)).collect();
    let blank = pick(rng, &[".", ".", ".", "0", "0", "_", "-", "*", "?", "x", "X"]);
    let records = puzzles.iter().enumerate().map(|(n, p)| record(n, &p.replace('.', blank)));
    let text = [pick(rng, &["", "\u{feff}"]), head, &records.collect::<String>(), tail].concat();
    let text = if rng.below(2) == 0 { text.trim_end_matches('\n') } else { &text };
    (puzzles, text.replace('\n', pick(rng, &["\n", "\r\n", "\r"])).into_bytes())
}

fn read_somehow(rng: &mut Rng, bytes: &[u8], options: &ReadOptions) -> Outcome {
    let most = pick(rng, &[3, 100, 5000]);
    Outcome::of(reader(bytes, 1 + rng.below(most), options), 1 + rng.below(5))
}

fn mutilate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..1 + rng.below(4) {
        let start = rng.below(bytes.len() + 1);
        let end = bytes.len().min(start + pick(rng, &[0, 0, 1, 1, 9, 81]));
        let any = [rng.below(256) as u8];
        let odd = [pick(rng, b"\n\r\",;\t :|#/=-.05[]{}<>")];
        bytes.splice(
            start..end,
            pick(rng, &[&[][..], &any, &odd, &odd, S.as_bytes(), B.as_bytes()]).iter().copied(),
        );
    }
}

fn any_options(rng: &mut Rng) -> ReadOptions {
    ReadOptions {
        column: pick(rng, &[None, None, None, None, Some("2"), Some("puzzle")]).map(str::to_owned),
        keep_text: rng.below(2) == 0,
        keep_solutions: rng.below(2) == 0,
        answers: rng.below(8) == 0,
        ..ReadOptions::default()
    }
}

/// Calls `test` with its own random stream for each layout, `rounds` times over.
fn for_each_layout(seed: u64, rounds: usize, test: impl Fn(&mut Rng, Layout)) {
    for (index, &layout) in LAYOUTS.iter().cycle().take(rounds * LAYOUTS.len()).enumerate() {
        test(&mut Rng::new(seed, index as u64), layout);
    }
}

#[test]
fn every_layout_reads_back_at_any_read_and_batch_size() {
    for_each_layout(1, 40, |rng, layout| {
        let (puzzles, bytes) = file(rng, layout);
        let outcome = read_somehow(rng, &bytes, &ReadOptions::default());
        assert_eq!((outcome.records, outcome.error), (puzzles, None), "{}", bytes.escape_ascii());
    });
}

#[test]
fn kept_text_reads_back_as_the_same_records() {
    let options = ReadOptions { keep_text: true, ..ReadOptions::default() };
    for_each_layout(2, 20, |rng, layout| {
        let (puzzles, bytes) = file(rng, layout);
        let outcome = read_somehow(rng, &bytes, &options);
        let text: String =
            outcome.header.iter().chain(&outcome.texts).map(|text| format!("{text}\n")).collect();
        assert_eq!(read_somehow(rng, text.as_bytes(), &options).records, puzzles, "{text}");
    });
}

#[test]
fn a_bad_cell_damages_its_own_record_and_no_other() {
    for_each_layout(3, 40, |rng, (head, record, tail)| {
        let mut puzzles: Vec<String> = (0..4).map(|_| puzzle(rng)).collect();
        let (victim, cell) = (rng.below(4), rng.below(81));
        puzzles[victim].replace_range(cell..=cell, "k");
        let records: String = puzzles.iter().enumerate().map(|(n, p)| record(n, p)).collect();
        if records.matches('k').count() == 1 {
            let text = [head, &records, tail].concat();
            let mut outcome = read_somehow(rng, text.as_bytes(), &ReadOptions::default());
            assert!(outcome.records.remove(victim).contains(' '), "{text}");
            puzzles.remove(victim);
            assert_eq!((outcome.records, outcome.error), (puzzles, None), "{text}");
        }
    });
}

#[test]
fn mutilated_files_read_the_same_at_any_read_and_batch_size() {
    for_each_layout(4, 60, |rng, layout| {
        let ((_, mut bytes), options) = (file(rng, layout), any_options(rng));
        mutilate(rng, &mut bytes);
        let whole = Outcome::of(reader(&bytes, usize::MAX, &options), 1000);
        assert_eq!(read_somehow(rng, &bytes, &options), whole, "{}", bytes.escape_ascii());
    });
}

#[test]
fn every_command_sees_the_same_records() {
    for_each_layout(5, 40, |rng, layout| {
        let (_, mut bytes) = file(rng, layout);
        mutilate(rng, &mut bytes);
        let [bare, kept] = [ReadOptions::default(), keeping_all()].map(|options| {
            let Outcome { records, lines, error, .. } = read_somehow(rng, &bytes, &options);
            let puzzles = records.iter().map(|it| it.split('+').next().unwrap().to_owned());
            (puzzles.collect::<Vec<_>>(), lines, error)
        });
        assert_eq!(bare, kept, "{}", bytes.escape_ascii());
    });
}

#[test]
fn noise_is_never_a_puzzle_and_never_a_panic() {
    for index in 0..1000 {
        let rng = &mut Rng::new(6, index);
        let alphabet: Vec<u8> =
            (0..2 + rng.below(40)).map(|_| rng.below(256) as u8).chain(*b"\n\",[{z").collect();
        let bytes: Vec<u8> = (0..rng.below(600)).map(|_| pick(rng, &alphabet)).collect();
        let options = any_options(rng);
        let outcome = read_somehow(rng, &bytes, &options);
        assert!(outcome.records.iter().all(|record| record.contains(' ')), "{outcome:?}");
    }
}
