//! The whole process: from a file to nowhere, and from a table to one of its kind.

use std::path::Path;
use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const COPIES: usize = 50;

const SETS: [(&str, &str); 2] = [
    ("easy", include_str!("../datasets/easy.txt")),
    ("hard", include_str!("../datasets/hard.txt")),
];

const COMMANDS: [&str; 8] = [
    "solve -j 1 in.txt",
    "solve -j 2 in.txt",
    "solve -j 1 --format csv in.txt",
    "validate -j 1 in.txt",
    "solve -j 1 -o out.txt in.txt",
    "solve -j 1 -o out.txt.zst in.txt",
    "solve -j 1 -f append -o out.jsonl in.jsonl",
    "solve -j 1 -f append -o out.parquet in.parquet",
];

fn run(folder: &Path, args: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlane"));
    command.current_dir(folder).args(args.split(' ')).arg("-q").stdout(Stdio::null());
    assert!(command.status().unwrap().success());
}

fn pipeline(criterion: &mut Criterion) {
    for (name, set) in SETS {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        std::fs::write(folder.join("set.txt"), set).unwrap();
        run(folder, &format!("shuffle --seed 1 --copies {COPIES} -o in.txt set.txt"));
        run(folder, "convert -o in.jsonl in.txt");
        run(folder, "convert -o in.parquet in.txt");
        let mut group = criterion.benchmark_group(format!("pipeline/{name}"));
        group.throughput(Throughput::Elements((COPIES * set.lines().count()) as u64));
        for args in COMMANDS {
            group.bench_function(args, |bencher| bencher.iter(|| run(folder, args)));
        }
    }
}

criterion_group!(name = benches; config = Criterion::default().sample_size(10); targets = pipeline);
criterion_main!(benches);
