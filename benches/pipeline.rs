//! The whole process, from a file to nowhere.

use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const COPIES: usize = 50;

fn pipeline(criterion: &mut Criterion) {
    let sets = [
        ("easy", include_str!("../datasets/easy.txt")),
        ("hard", include_str!("../datasets/hard.txt")),
    ];
    for (name, set) in sets {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, set.repeat(COPIES)).unwrap();
        let mut group = criterion.benchmark_group(format!("pipeline/{name}"));
        group.throughput(Throughput::Elements((COPIES * set.lines().count()) as u64));
        for args in ["solve -j 1", "solve -j 2", "solve -j 1 --format csv", "validate -j 1"] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_gridlane"));
            command.args(args.split(' ')).arg("-q").arg(file.path()).stdout(Stdio::null());
            group.bench_function(args, |bencher| {
                bencher.iter(|| assert!(command.status().unwrap().success()))
            });
        }
    }
}

criterion_group!(name = benches; config = Criterion::default().sample_size(10); targets = pipeline);
criterion_main!(benches);
