//! The temporary file that becomes an output once it is whole.

use std::collections::HashSet;
use std::fs::{File, Permissions};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

/// A hidden file beside its target. It is removed if it is dropped.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    /// Creates a draft in the folder of `target`. Without `permissions` it gets those of any new
    /// file.
    pub fn beside(
        target: &Path,
        permissions: Option<Permissions>,
        on_draft: fn(&Path),
    ) -> io::Result<Draft> {
        let file = tempfile::Builder::new().prefix(&prefix_for(target)).make_in(
            folder_of(target),
            |path| {
                on_draft(path);
                File::create_new(path)
            },
        )?;
        // Some file systems have no permissions to set, and the results matter more.
        if let Some(permissions) = permissions {
            let _ = file.as_file().set_permissions(permissions);
        }
        Ok(Draft(file))
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Renames the draft to `target`. It is synced first, because a full disk may only show then,
    /// and a crash must not leave half a file.
    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        unless_unsupported(self.file().sync_all())?;
        self.0.persist(target).map_err(|failure| failure.error)?;
        // Syncing the folder makes the new name durable. The output is whole even if that fails.
        let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Returns the start of the name of every draft of `target`. Some random characters follow it.
fn prefix_for(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default();
    format!(".gridlane-{:016x}-", xxh3_64(name.as_encoded_bytes()))
}

/// Removes the drafts that a killed run has left of the `targets`, which are all in `folder`. The
/// drafts of other files stay, since another shard may be writing them.
pub fn remove_drafts(folder: &Path, targets: &[&Path]) -> io::Result<()> {
    let prefixes: HashSet<String> = targets.iter().map(|target| prefix_for(target)).collect();
    for entry in std::fs::read_dir(folder)? {
        let name = entry?.file_name();
        let prefix = name.to_str().and_then(|name| Some(&name[..=name.rfind('-')?]));
        if prefix.is_some_and(|prefix| prefixes.contains(prefix)) {
            std::fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Ignores the error of a file system that cannot sync. Some network and FUSE file systems cannot,
/// and report EINVAL, ENOSYS or ENOTSUP.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    synced.or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_no_failure_but_a_full_disk_is() {
        let is_fine = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert!([libc::EINVAL, libc::ENOSYS, libc::EOPNOTSUPP].into_iter().all(is_fine));
        assert!(![libc::ENOSPC, libc::EIO, libc::EDQUOT].into_iter().any(is_fine));
    }
}
