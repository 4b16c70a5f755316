//! Times gridlane's engines alone, from puzzles in memory to answers in memory.

use std::time::{Duration, Instant};

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3;

use super::marks::{Marker, Marks};
use super::sets::Portion;
use super::timing::{Pass, Runner};
use crate::Solver;
use crate::executor::{batch_size, for_each_batch, on_threads};
use crate::solver::Answers;

/// With so many puzzles for each thread, the end of a batch, when lanes stand empty, hardly counts.
const PUZZLES_A_THREAD: usize = 50_000;
const MOST_PUZZLES: usize = 2_000_000;

/// A shorter pass would time little but the clock and the start of the threads.
const SHORTEST_PASS: Duration = Duration::from_millis(2);

pub struct InMemory {
    solver: Solver,
    threads: usize,
    /// The answers of the last run, batch by batch.
    answers: Vec<Answers>,
}

impl InMemory {
    pub fn new(solver: Solver, threads: usize) -> InMemory {
        InMemory { solver, threads, answers: Vec::new() }
    }
}

impl Runner for InMemory {
    fn run(&mut self, &Portion { puzzles, .. }: &Portion) -> Result<Pass> {
        let (work, wall) = on_threads(self.threads, || {
            // The memory for the answers is made ready before the clock starts.
            let batches = Vec::from_iter(puzzles.chunks(batch_size(puzzles.len())));
            self.answers =
                batches.iter().map(|&batch| Answers::room_for(batch).touched()).collect();
            let started = Instant::now();
            let jobs = batches.into_iter().zip(&mut self.answers);
            let works = for_each_batch(jobs, |(batch, answers)| answers.fill(&self.solver, batch));
            (works.into_iter().sum(), started.elapsed())
        });
        let mut hasher = Xxh3::new();
        self.answers.iter().for_each(|answers| answers.hash_into(&mut hasher));
        Ok(Pass { wall, work: Some(work), hash: hasher.digest(), ..Pass::default() })
    }

    fn mark(&self, portion: &Portion, unique: bool) -> Marks {
        let mut marker = Marker::new(portion, unique);
        self.answers.iter().flat_map(Answers::iter).for_each(|answer| marker.mark(answer));
        marker.finish()
    }

    fn enough_puzzles(&self) -> usize {
        MOST_PUZZLES.min(PUZZLES_A_THREAD * self.threads)
    }

    fn pass_time(&self, usual: Duration, _: Duration) -> Duration {
        usual.max(SHORTEST_PASS)
    }
}
