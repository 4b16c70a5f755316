//! How fast files of each layout turn into records, with no solving; and under `serial`, the
//! part of that which only one thread can do.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridlane::files::Batch;
use gridlane::internal::{ReadOptions, Reader, Rng};

const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

const RECORDS: usize = 500_000;

/// A name, a header, and the record with a given index and puzzle.
type Layout = (&'static str, &'static str, fn(usize, &str) -> String);

const LAYOUTS: [Layout; 7] = [
    ("lines", "", |_, puzzle| format!("{puzzle}\n")),
    ("crlf", "", |_, puzzle| format!("{puzzle}\r\n")),
    ("pairs", "puzzle,solution\n", |_, puzzle| format!("{puzzle},{SOLUTION}\n")),
    ("indexed", ",puzzle,solution\n", |index, puzzle| format!("{index},{puzzle},{SOLUTION}\n")),
    ("quoted", "id,puzzle\n", |index, puzzle| format!("\"{index}\",\"{puzzle}\"\n")),
    ("jsonl", "", |index, puzzle| format!("{{\"id\":{index},\"puzzle\":\"{puzzle}\"}}\n")),
    ("boards", "", |_, puzzle| {
        (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect::<String>() + "\n"
    }),
];

fn puzzle(index: usize) -> String {
    let mut rng = Rng::new(1, index as u64);
    SOLUTION.chars().map(|digit| if rng.below(3) == 0 { digit } else { '.' }).collect()
}

fn cut_all(path: &Path) {
    let mut reader = Reader::open(&path.into(), &ReadOptions::default()).unwrap();
    while black_box(reader.cut(16_384)).is_some() {}
}

fn read_all(path: &Path, options: &ReadOptions, batch: &mut Batch) {
    let mut reader = Reader::open(&path.into(), options).unwrap();
    let mut count = 0;
    while reader.read(batch, 4096).unwrap() {
        count += black_box(batch.puzzles()).len();
    }
    assert_eq!(count, RECORDS);
}

fn parser(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parser");
    group.throughput(Throughput::Elements(RECORDS as u64)).sample_size(10);
    let ways = [
        ("mapped", ReadOptions::default()),
        ("streamed", ReadOptions { no_mmap: true, ..ReadOptions::default() }),
        ("kept", ReadOptions { keep_text: true, keep_solutions: true, ..ReadOptions::default() }),
    ];
    for (layout, header, record) in LAYOUTS {
        let records: String = (0..RECORDS).map(|index| record(index, &puzzle(index))).collect();
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{header}{records}").unwrap();
        let mut batch = Batch::default();
        group.bench_function(format!("{layout}/serial"), |b| b.iter(|| cut_all(file.path())));
        for (way, options) in &ways {
            let name = format!("{layout}/{way}");
            group.bench_function(name, |b| b.iter(|| read_all(file.path(), options, &mut batch)));
        }
    }
}

criterion_group!(benches, parser);
criterion_main!(benches);
