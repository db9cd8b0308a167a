//! Writing files safely.

use std::{io, path::Path};

/// Writes a file atomically: whatever happens, it holds all of the old bytes or all of the new.
#[cfg(not(target_arch = "wasm32"))]
pub fn save_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use io::Write;

    // Replacing a file would cut a link to it, and must not happen to a device or a locked file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match target.metadata() {
        Ok(existing) if !existing.is_file() => return std::fs::write(path, bytes),
        Ok(existing) if existing.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A browser has no files to write.
#[cfg(target_arch = "wasm32")]
pub fn save_bytes(_path: &Path, _bytes: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
