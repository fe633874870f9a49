//! The files in a folder or in a zip archive, recursively and in natural order.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::archive;
use super::source::{Origin, Source};
use crate::cli::console;

/// Lists the files under a folder, following links. A loop, a broken link or an unreadable folder
/// becomes an `Origin::Unreadable` source with the reason.
pub(super) fn walk(folder: PathBuf) -> impl Iterator<Item = Source> + Send {
    let entries = (WalkDir::new(&folder).follow_links(true))
        .sort_by(|a, b| natural_order(path_bytes(a), path_bytes(b)))
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden());
    let files = entries.filter_map(move |entry| {
        let (path, origin) = match entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) if entry.file_type().is_file() => {
                (entry.path().to_owned(), Origin::File(entry.into_path()))
            }
            Ok(entry) => (entry.path().to_owned(), Origin::Stream(entry.into_path())),
            Err(error) => {
                let path = error.path().unwrap_or(&folder).to_owned();
                let name = path.file_name().filter(|_| path != folder).unwrap_or_default();
                if name.as_encoded_bytes().starts_with(b".") {
                    return None;
                }
                let reason = match error.io_error() {
                    Some(cause) if path.is_symlink() => {
                        format!("this link leads nowhere: {}", console::cause(cause))
                    }
                    Some(cause) => console::cause(cause),
                    None => "this link makes a loop, and is not followed".into(),
                };
                (path, Origin::Unreadable(reason))
            }
        };
        let relative_path = path.strip_prefix(&folder).unwrap_or(Path::new("")).to_owned();
        Some(Source {
            name: path.to_string_lossy().into(),
            origin,
            relative_path,
            is_from_folder: true,
            stamp: None,
            fingerprint: None,
        })
    });
    // Archives are recognised by extension here, because opening every file would slow down a large
    // folder.
    files.flat_map(|file| {
        let members =
            archive::has_zip_extension(&file.relative_path).then(|| list_archive(&file)).flatten();
        let file = members.is_none().then_some(file);
        members.into_iter().flatten().chain(file)
    })
}

/// The files in a source, if it is a zip archive.
pub(super) fn list_archive(source: &Source) -> Option<Vec<Source>> {
    let Origin::File(path) = &source.origin else { return None };
    let mut listed = match archive::list(path)? {
        Ok(listed) => listed,
        Err(reason) => {
            return Some(vec![Source { origin: Origin::Unreadable(reason), ..source.clone() }]);
        }
    };
    listed.sort_by(|(a, _), (b, _)| {
        let orders =
            a.iter().zip(b).map(|(a, b)| natural_order(a.as_encoded_bytes(), b.as_encoded_bytes()));
        orders.fold(Ordering::Equal, Ordering::then).then_with(|| a.cmp(b))
    });
    let folder = if source.is_from_folder { &source.relative_path } else { Path::new("") };
    let member = |(inner, member): archive::ListedFile| Source {
        name: path.join(&inner).to_string_lossy().into(),
        origin: member.map_or_else(
            |reason| Origin::Unreadable(reason.into()),
            |member| Origin::InArchive(path.clone(), member),
        ),
        relative_path: folder.join(inner),
        is_from_folder: true,
        ..source.clone()
    };
    Some(listed.into_iter().map(member).collect())
}

/// The key that entries are sorted by. Entries of one folder differ only in their names, and the
/// whole path is cheaper to get than the name.
fn path_bytes(entry: &DirEntry) -> &[u8] {
    entry.path().as_os_str().as_encoded_bytes()
}

/// Compares numbers by their value, so that `2.txt` comes before `10.txt`.
fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    let common_length = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = a[..common_length]
        .iter()
        .rposition(|byte| !byte.is_ascii_digit())
        .map_or(0, |last| last + 1);
    sort_keys(&a[start..]).cmp(sort_keys(&b[start..])).then_with(|| a.cmp(b))
}

/// A sort key for each run of digits and for each other byte. Numbers sort where the digit 0 does.
fn sort_keys(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|token| {
        let significant = &token[token.iter().take_while(|&&byte| byte == b'0').count()..];
        (if token[0].is_ascii_digit() { b'0' } else { token[0] }, significant.len(), significant)
    })
}
