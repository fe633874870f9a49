//! Who may read and write a file. A new file lets in nobody whom the one that it replaces kept out.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives a new file the owner, the permissions and the access control list of the old one at `path`.
#[cfg(unix)]
pub(super) fn inherit(file: &File, path: &Path, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only the superuser may give a file away, but its group can often be kept.
    let _ = fchown(file, Some(old.uid()), None);
    let _ = fchown(file, None, Some(old.gid()));
    copy_attributes(file, path)?;
    let mut mode = old.mode();
    if file.metadata()?.gid() != old.gid() {
        // The new group gets no more than everyone has.
        mode &= !0o070 | (mode & 0o007) << 3;
    }
    file.set_permissions(PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
pub(super) fn inherit(file: &File, _path: &Path, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// Linux keeps access control lists among the extended attributes, under `system.`. Those must be
/// copied, and the others are if they can be.
#[cfg(target_os = "linux")]
fn copy_attributes(file: &File, old: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};

    /// The most bytes that Linux allows in a value, and in the list of names.
    const MAX_ATTRIBUTE_BYTES: usize = 64 << 10;
    // The new file may have got a list from its folder, which the old one does not have.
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
                "its access control list cannot be kept: {cause}"
            )));
        }
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_attributes(_file: &File, _old: &Path) -> io::Result<()> {
    Ok(())
}
