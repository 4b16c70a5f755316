//! Runs a program within limits, and leaves none of its processes behind.
//!
//! The program gets a process group of its own, which the processes that it starts share. The whole
//! group is killed when the program ends or passes a limit, and when a signal ends gridlane.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often the limits are checked.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

pub struct Limits<'a> {
    pub time: Duration,
    /// How large the `outputs` may grow together.
    pub bytes: u64,
    pub outputs: [&'a File; 2],
}

pub struct Run {
    pub wall: Duration,
    /// The user and system time of the program, and of the processes that it has waited for.
    pub cpu: Duration,
    pub ending: Ending,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

#[cfg(not(unix))]
pub fn run(_: Command, _: &Limits) -> io::Result<Run> {
    Err(io::Error::other("whole processes are timed only on Unix"))
}

#[cfg(unix)]
pub fn run(mut command: Command, limits: &Limits) -> io::Result<Run> {
    let (cpu_before, started) = (cpu_time_of_children(), Instant::now());
    let (mut child, group) = crate::cli::output::ProcessGroup::start(&mut command)?;
    let (running, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        let watch = scope.spawn(|| limits.watch(started, ended).inspect(|_| group.kill()));
        let (status, wall) = (child.wait(), started.elapsed());
        drop(running);
        let ending =
            watch.join().expect("the watch does not panic").unwrap_or(Ending::Exited(status?));
        Ok(Run { wall, cpu: cpu_time_of_children() - cpu_before, ending })
    })
}

impl Limits<'_> {
    /// Waits until a limit is passed, and returns which; or until the program has `ended`.
    fn watch(&self, started: Instant, ended: Receiver<()>) -> Option<Ending> {
        while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let sizes = self.outputs.iter().filter_map(|file| Some(file.metadata().ok()?.len()));
            if sizes.sum::<u64>() > self.bytes {
                return Some(Ending::Flooded);
            } else if started.elapsed() > self.time {
                return Some(Ending::TimedOut);
            }
        }
        None
    }
}

#[cfg(unix)]
fn cpu_time_of_children() -> Duration {
    // SAFETY: all zeros is a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}
