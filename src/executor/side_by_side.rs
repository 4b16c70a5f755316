//! Shares the threads of a run among tasks that are independent, such as the files of a folder.

use std::cmp::Reverse;
use std::sync::mpsc::{self, Sender};

use super::on_threads;

/// Calls `work` with the index of each task in `sizes`, using at most `threads` threads in all.
///
/// The largest tasks start first, and each gets a share of the threads by its size. So a huge file
/// among small ones still uses the machine, while many files of one size get a thread each.
pub fn side_by_side(sizes: &[u64], threads: usize, work: impl Fn(usize) + Sync) {
    let mut order = Vec::from_iter(0..sizes.len());
    order.sort_by_key(|&task| Reverse(sizes[task]));
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(sizes.len()));
    let pool = if threads > 1 && sizes.len() > 1 { builder.build().ok() } else { None };
    let Some(pool) = pool else {
        return (0..sizes.len()).for_each(|task| on_threads(threads, || work(task)));
    };
    let (sender, finished) = mpsc::channel();
    let (mut free, mut unfinished) =
        (threads, sizes.iter().map(|&size| u128::from(size)).sum::<u128>());
    pool.in_place_scope(|scope| {
        for task in order {
            // Take back the threads of finished tasks, and wait for a task if no thread is free.
            let awaited = (free == 0).then(|| finished.recv().expect("this thread has a sender"));
            for (share, size) in awaited.into_iter().chain(finished.try_iter()) {
                (free, unfinished) = (free + share, unfinished - size);
            }
            let size = u128::from(sizes[task]);
            let share = ((threads as u128 * size + unfinished / 2) / unfinished.max(1)) as usize;
            let lease = Lease { share: share.clamp(1, free), size, sender: sender.clone() };
            free -= lease.share;
            let work = &work;
            scope.spawn(move |_| {
                // Capture the whole lease rather than one field, so that it lasts as long as the
                // task.
                let lease = lease;
                on_threads(lease.share, || work(task));
            });
        }
    });
}

/// The threads of one task. They are given back when it ends, even by a panic.
struct Lease {
    share: usize,
    size: u128,
    sender: Sender<(usize, u128)>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = self.sender.send((self.share, self.size));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::executor::threads;

    #[test]
    fn each_task_runs_once_and_all_share_the_threads() {
        let sizes = [1, 1000, 1, 0, 1, 1];
        let (busy, shares) = (Mutex::new(0), Mutex::new(Vec::new()));
        side_by_side(&sizes, 4, |task| {
            *busy.lock().unwrap() += threads();
            assert!(*busy.lock().unwrap() <= 4);
            shares.lock().unwrap().push((task, threads()));
            *busy.lock().unwrap() -= threads();
        });
        let mut shares = shares.into_inner().unwrap();
        shares.sort();
        assert!(shares.iter().map(|&(task, _)| task).eq(0..sizes.len()));
        assert_eq!(shares[1], (1, 4));
    }
}
