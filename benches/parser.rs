//! Times how fast files of each layout turn into records, with no solving.
//!
//! The benchmarks named `serial` time only the cutting of a file into pieces, which cannot be
//! shared among threads.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridlane::files::Batch;
use gridlane::internal::{Accepted, GridOptions, ReadOptions, Reader, Rng};

/// A solution of each size that is timed.
const SOLUTIONS: [(&str, &str); 2] = [
    ("9x9", "534678912672195348198342567859761423426853791713924856961537284287419635345286179"),
    ("6x6", "316524524316163245245163631452452631"),
];

const RECORDS: usize = 200_000;

/// A layout's name, its header, and a function that writes a record from an index, a puzzle and a
/// solution.
type Layout = (&'static str, &'static str, fn(usize, &str, &str) -> String);

const LAYOUTS: [Layout; 9] = [
    ("lines", "", |_, puzzle, _| format!("{puzzle}\n")),
    ("crlf", "", |_, puzzle, _| format!("{puzzle}\r\n")),
    ("pairs", "puzzle,solution\n", |_, puzzle, solution| format!("{puzzle},{solution}\n")),
    ("indexed", ",puzzle,solution\n", |index, puzzle, solution| {
        format!("{index},{puzzle},{solution}\n")
    }),
    ("quoted", "id,puzzle\n", |index, puzzle, _| format!("\"{index}\",\"{puzzle}\"\n")),
    ("jsonl", "", |index, puzzle, _| format!("{{\"id\":{index},\"puzzle\":\"{puzzle}\"}}\n")),
    ("arrays", "", |_, puzzle, _| {
        let cells = Vec::from_iter(puzzle.bytes().map(|cell| cell.saturating_sub(b'0')));
        format!("{{\"puzzle\":{cells:?}}}\n")
    }),
    ("boards", "", |_, puzzle, _| board(puzzle) + "\n"),
    ("titled", "", |index, puzzle, _| format!("Grid {index}\n{}", board(puzzle))),
];

fn board(puzzle: &str) -> String {
    let side = puzzle.len().isqrt();
    (0..side).map(|row| format!("{}\n", &puzzle[side * row..][..side])).collect()
}

fn puzzle(index: usize, solution: &str) -> String {
    let mut rng = Rng::new(1, index as u64);
    solution.chars().map(|digit| if rng.below(3) == 0 { digit } else { '.' }).collect()
}

fn any_size() -> ReadOptions {
    let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
    ReadOptions { grids, ..ReadOptions::default() }
}

fn cut_all(path: &Path) {
    let mut reader = Reader::open(&path.into(), &any_size()).unwrap();
    while black_box(reader.cut(16_384)).is_some() {}
}

fn read_all(path: &Path, options: &ReadOptions, batch: &mut Batch) {
    let mut reader = Reader::open(&path.into(), options).unwrap();
    let mut count = 0;
    while reader.read(batch, 4096).unwrap() {
        count += black_box(&*batch).len();
    }
    assert_eq!(count, RECORDS);
}

fn parser(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parser");
    group.throughput(Throughput::Elements(RECORDS as u64)).sample_size(10);
    let ways = [
        ("mapped", any_size()),
        ("streamed", ReadOptions { no_mmap: true, ..any_size() }),
        ("kept", ReadOptions { keep_text: true, keep_solutions: true, ..any_size() }),
    ];
    for ((layout, header, record), (size, solution)) in
        LAYOUTS.into_iter().flat_map(|layout| SOLUTIONS.map(|size| (layout, size)))
    {
        let layout = format!("{layout}/{size}");
        let records: String =
            (0..RECORDS).map(|index| record(index, &puzzle(index, solution), solution)).collect();
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{header}{records}").unwrap();
        let mut batch = Batch::default();
        group.bench_function(format!("{layout}/serial"), |bencher| {
            bencher.iter(|| cut_all(file.path()))
        });
        for (way, options) in &ways {
            let name = format!("{layout}/{way}");
            group.bench_function(name, |bencher| {
                bencher.iter(|| read_all(file.path(), options, &mut batch))
            });
        }
    }
}

criterion_group!(benches, parser);
criterion_main!(benches);
