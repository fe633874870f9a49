//! Carries a file's permissions over to its replacement, so that nobody gains access.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives a new file the owner, permissions and access control list of the old one at `path`.
#[cfg(unix)]
pub(super) fn inherit(file: &File, path: &Path, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only the superuser may change a file's owner, but the group can often be kept.
    let _ = fchown(file, Some(old.uid()), None);
    let _ = fchown(file, None, Some(old.gid()));
    copy_attributes(file, path)?;
    let mut mode = old.mode();
    if file.metadata()?.gid() != old.gid() {
        // The group differs, so it gets no more permissions than all other users have.
        mode &= !0o070 | (mode & 0o007) << 3;
    }
    file.set_permissions(PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
pub(super) fn inherit(file: &File, _path: &Path, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// Copies the extended attributes. Linux keeps access control lists in those under `system.`, so
/// failing to copy one of them is an error. Other failures are ignored.
#[cfg(target_os = "linux")]
fn copy_attributes(file: &File, old: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};

    use crate::cli::console;

    /// The most bytes that Linux allows in a value, and in the list of names.
    const MAX_ATTRIBUTE_BYTES: usize = 64 << 10;
    // The new file may have inherited an access control list from its folder that the old file
    // lacks.
    let _ = fremovexattr(file, "system.posix_acl_access");
    let mut names = vec![0; MAX_ATTRIBUTE_BYTES];
    let length = listxattr(old, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        let mut value = vec![0; MAX_ATTRIBUTE_BYTES];
        let copied = getxattr(old, name, &mut value[..])
            .and_then(|length| fsetxattr(file, name, &value[..length], XattrFlags::empty()));
        if let Err(cause) = copied
            && name.starts_with(b"system.")
        {
            return Err(io::Error::other(format!(
                "its access control list cannot be copied to the new file: {}",
                console::cause(&io::Error::from(cause))
            )));
        }
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_attributes(_file: &File, _old: &Path) -> io::Result<()> {
    Ok(())
}
