//! Temporary files that not even a signal leaves behind.

use std::fs::{File, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// The drafts that exist. Whoever holds the lock may make, rename or remove them.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A hidden temporary file, removed when dropped or when a signal ends the process.
pub struct Draft(NamedTempFile);

impl Draft {
    /// Without `permissions` it gets those of any new file.
    pub fn beside(target: &Path, permissions: Option<Permissions>) -> io::Result<Draft> {
        static WATCH: Once = Once::new();
        WATCH.call_once(signals::watch);
        let mut drafts = drafts();
        let file = tempfile::Builder::new()
            .prefix(".gridlane-")
            .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?;
        drafts.push(file.path().to_owned());
        // Some file systems have no permissions to set, and the results matter more.
        let _ = permissions.map(|permissions| file.as_file().set_permissions(permissions));
        Ok(Draft(file))
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Syncs first: a full disk may show only then, and a crash must not leave half a file.
    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        let mut drafts = drafts();
        drafts.retain(|path| path != self.0.path());
        self.0.persist(target).map(drop).map_err(|failure| failure.error)
    }
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the drafts. No other is made or renamed while the result lives.
pub fn remove_drafts() -> impl Sized {
    let drafts = drafts();
    drafts.iter().for_each(|path| drop(std::fs::remove_file(path)));
    drafts
}

const INTERRUPTED: &str = "interrupted; unfinished output files are left as they were";

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub fn watch() {
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ];
        let Ok(mut signals) = Signals::new(wanted.into_iter().filter(|&s| !is_ignored(s))) else {
            return;
        };
        std::thread::spawn(move || {
            // Once SIGXFSZ is caught, the write that passed the limit fails and says so itself.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                let _no_more_drafts = super::remove_drafts();
                crate::output::say(format_args!("\ngridlane: {}", super::INTERRUPTED));
                // Dying of the signal, unlike exiting, also stops a shell's loop.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }

    /// `nohup`, and a shell's `&`, ask for a signal to stay without effect.
    fn is_ignored(signal: libc::c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only writes
        // the current one into it.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(not(unix))]
mod signals {
    pub fn watch() {
        let _ = ctrlc::set_handler(|| crate::output::abandon(&anyhow::anyhow!(super::INTERRUPTED)));
    }
}
