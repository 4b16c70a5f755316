//! Cleans up when a signal ends the process: it removes temporary files, such as those of
//! unfinished outputs, and kills the solver that `bench` is timing.

#[cfg(unix)]
pub use platform::ProcessGroup;
pub use platform::remove_on_signal;

const INTERRUPTED: &str =
    "\ngridlane: interrupted; unfinished output files are left as they were\n";

#[cfg(unix)]
mod platform {
    use std::ffi::{CString, c_int};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering::SeqCst};
    use std::sync::{Mutex, Once};

    use libc::*;

    use super::INTERRUPTED;
    use crate::executor::cancel::lock;

    /// The head of a linked list of the temporary files. A signal handler may take no lock, so the
    /// list is only ever added to.
    static DRAFTS: AtomicPtr<Draft> = AtomicPtr::new(std::ptr::null_mut());

    struct Draft {
        path: CString,
        earlier: *const Draft,
    }

    /// The number of the [`ProcessGroup`], or 0 if there is none. While one is being started, it is
    /// `STARTING` plus the number of any signal that has had to wait.
    static GROUP: AtomicI32 = AtomicI32::new(0);
    const STARTING: c_int = c_int::MIN;

    /// A program and the processes that it starts. They are killed when this is dropped, and by any
    /// signal that is fatal to us. There is only one at a time.
    pub struct ProcessGroup(pid_t);

    impl ProcessGroup {
        /// Starts `command` as the leader of a new group.
        pub fn start(command: &mut Command) -> std::io::Result<(Child, ProcessGroup)> {
            watch_signals();
            GROUP.store(STARTING, SeqCst);
            let child = command.process_group(0).spawn();
            let number = child.as_ref().map_or(0, |child| child.id().cast_signed());
            let waiting_signal = GROUP.swap(number, SeqCst) - STARTING;
            if waiting_signal != 0 {
                handle(waiting_signal);
            }
            Ok((child?, ProcessGroup(number)))
        }

        /// Kills every process of the group.
        pub fn kill(&self) {
            // SAFETY: the call touches no memory, and the number is that of our own child's group.
            unsafe { killpg(self.0, SIGKILL) };
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            self.kill();
            GROUP.store(0, SeqCst);
        }
    }

    fn watch_signals() {
        static WATCH: Once = Once::new();
        WATCH.call_once(|| {
            fatal_signals()
                .for_each(|signal| replace_default(signal, handle as *const () as usize));
            // Then the write that passes the limit of a file's size fails, and says so itself.
            replace_default(SIGXFSZ, SIG_IGN);
        });
    }

    /// Has the file at `path` removed, if it is still there, by any signal that would be fatal.
    pub fn remove_on_signal(path: &Path) {
        watch_signals();
        static ADDING: Mutex<()> = Mutex::new(());
        let (path, _adding) =
            (CString::new(path.as_os_str().as_bytes()).unwrap_or_default(), lock(&ADDING));
        DRAFTS.store(Box::into_raw(Box::new(Draft { path, earlier: DRAFTS.load(SeqCst) })), SeqCst);
    }

    /// The signals that end a process, except SIGSEGV and SIGBUS, which have their own handlers,
    /// and SIGPIPE, which is ignored.
    fn fatal_signals() -> impl Iterator<Item = c_int> {
        let sent = [
            SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF,
            SIGXCPU,
        ];
        let all = sent.into_iter().chain([SIGABRT, SIGFPE, SIGILL, SIGSYS, SIGTRAP]);
        #[cfg(target_os = "linux")]
        let all = all.chain([SIGIO, SIGPWR, SIGSTKFLT]).chain(SIGRTMIN()..=SIGRTMAX());
        all
    }

    /// Installs `handler` only if the signal still has its default action. A signal that `nohup` or
    /// a shell's `&` has set to be ignored stays ignored.
    fn replace_default(number: c_int, handler: sighandler_t) {
        // SAFETY: all zeros is a valid `sigaction`. The first call only reads the current one, and
        // `handler` is `SIG_IGN` or has the signature of one.
        unsafe {
            let mut action: sigaction = std::mem::zeroed();
            if sigaction(number, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == SIG_DFL
            {
                action.sa_sigaction = handler;
                sigaction(number, &action, std::ptr::null_mut());
            }
        }
    }

    /// Cleans up, and then raises the signal again. Dying of the signal, unlike exiting, also stops
    /// a shell's loop.
    extern "C" fn handle(number: c_int) {
        // The number of a group that is being started is not known yet, so the signal must wait.
        let defer = |group: c_int| (group < 0).then_some(STARTING + number);
        let Err(group) = GROUP.fetch_update(SeqCst, SeqCst, defer) else { return };
        // SAFETY: all five calls may be made in a handler, and the pointers are to data that is
        // never freed.
        unsafe {
            if group > 0 {
                kill(-group, SIGKILL);
            }
            let mut next = DRAFTS.load(SeqCst).cast_const();
            while let Some(draft) = next.as_ref() {
                unlink(draft.path.as_ptr());
                next = draft.earlier;
            }
            write(STDERR_FILENO, INTERRUPTED.as_ptr().cast(), INTERRUPTED.len());
            signal(number, SIG_DFL);
            raise(number);
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::path::{Path, PathBuf};
    use std::sync::Mutex;

    use crate::executor::cancel::lock;

    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

    /// Has the file at `path` removed, if it is still there, by Ctrl-C.
    pub fn remove_on_signal(path: &Path) {
        lock(&DRAFTS).push(path.to_owned());
        let _ = ctrlc::set_handler(|| {
            lock(&DRAFTS).iter().for_each(|path| drop(std::fs::remove_file(path)));
            crate::cli::output::say(super::INTERRUPTED.trim_end());
            std::process::exit(crate::cli::Status::Failed as i32);
        });
    }
}
