//! The files of a SQLite database. They hold session IDs, so only their owner may read them.

use std::{
    fs::{File, OpenOptions},
    io,
    path::{Path, PathBuf},
};

/// The database's path with this ending. Symbolic links are followed before the ending is added, as
/// SQLite does it.
fn with_ending(database: &Path, ending: &str) -> PathBuf {
    let mut path = database.canonicalize().unwrap_or(database.into()).into_os_string();
    path.push(ending);
    path.into()
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Makes an empty file, unless there is a file. SQLite gives its log the mode of the database.
pub(super) fn create(database: &Path) -> io::Result<()> {
    match private().create_new(true).open(database) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn open_lock(database: &Path) -> io::Result<File> {
    private().create(true).open(with_ending(database, ".lock"))
}

/// Removes all permissions of the group and of others.
#[cfg(unix)]
pub(super) fn make_private(database: &Path) {
    use std::{fs, os::unix::fs::PermissionsExt};
    for path in ["", "-wal", "-shm", ".lock"].map(|ending| with_ending(database, ending)) {
        let Ok(mode) = path.metadata().map(|file| file.permissions().mode()) else { continue };
        if mode & 0o077 != 0
            && let Err(error) = fs::set_permissions(&path, fs::Permissions::from_mode(mode & 0o700))
        {
            tracing::warn!(?path, %error, "other users may be able to read this file");
        }
    }
}

#[cfg(not(unix))]
pub(super) fn make_private(_: &Path) {}
