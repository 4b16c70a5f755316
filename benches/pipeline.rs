//! Times the `gridlane` command as a whole process: on one file, with and without an output file,
//! and on folders.

use std::path::Path;
use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const COPIES: usize = 50;

const SETS: [(&str, &str); 2] = [
    ("easy", include_str!("../datasets/easy.txt")),
    ("hard", include_str!("../datasets/hard.txt")),
];

const COMMANDS: [&str; 12] = [
    "solve -j 1 in.txt",
    "solve -j 2 in.txt",
    "solve -j 1 --format csv in.txt",
    "validate -j 1 in.txt",
    "dedup -j 1 in.txt",
    "dedup -j 1 --by solution in.txt",
    "report -j 1 in.txt",
    "solve -j 1 -o out.txt in.txt",
    "solve -j 1 -o out.txt.gz in.txt",
    "solve -j 1 -o out.txt.zst in.txt",
    "solve -j 1 -f append -o out.jsonl in.jsonl",
    "solve -j 1 -f append -o out.parquet in.parquet",
];

const FOLDER_COMMANDS: [&str; 7] = [
    "solve -j 1 -o out/ packed",
    "solve -j 2 -o out/ packed",
    "solve -j 1 packed",
    "solve -j 2 packed",
    "solve tiny",
    "solve -j 1 --unique --format append table.csv",
    "convert -j 1 --add solution,verdict,clues table.csv",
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

/// Writes the inputs of `FOLDER_COMMANDS`: eight gzip files in `packed`, 2,000 files of one puzzle
/// each in `tiny`, and the puzzles of `packed` as `table.csv`.
fn write_folders(folder: &Path) {
    let (_, easy) = SETS[0];
    std::fs::write(folder.join("easy.txt"), easy).unwrap();
    std::fs::create_dir(folder.join("packed")).unwrap();
    for seed in 0..8 {
        run(folder, &format!("shuffle --seed {seed} --copies 100 -o packed/{seed}.gz easy.txt"));
    }
    std::fs::create_dir(folder.join("tiny")).unwrap();
    for (index, puzzle) in easy.lines().cycle().take(2000).enumerate() {
        std::fs::write(folder.join(format!("tiny/{index}.txt")), puzzle).unwrap();
    }
    run(folder, "convert -o table.csv packed");
}

fn folders(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    write_folders(folder.path());
    let mut group = criterion.benchmark_group("folders");
    for args in FOLDER_COMMANDS {
        group.bench_function(args, |bencher| bencher.iter(|| run(folder.path(), args)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = pipeline, folders
}
criterion_main!(benches);
