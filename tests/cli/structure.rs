//! The shape of the source: imports run one way, and commands know no format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The file of the last module that a path names, starting from a folder.
fn module(folder: &Path, path: &str) -> PathBuf {
    let (name, rest) = path.split_once("::").unwrap_or((path, ""));
    let name = name.trim_end_matches([';', '}']);
    let file = folder.join(format!("{name}.rs"));
    match name {
        "super" => module(folder.parent().unwrap(), rest),
        _ if !name.is_empty() && folder.join(name).is_dir() => module(&folder.join(name), rest),
        _ if file.exists() => file,
        _ => folder.join("mod.rs"),
    }
}

/// The files of the modules that a file's `use` lines name.
fn imports(file: &Path) -> Vec<PathBuf> {
    let own = if file.ends_with("mod.rs") { file.parent().unwrap() } else { file };
    let (code, mut found) = (fs::read_to_string(file).unwrap(), Vec::new());
    let code = code.replace("::{\n    ", "::{").replace(",\n    ", ", ").replace(",\n}", "}");
    let starts = [("self::", own), ("super::", own.parent().unwrap()), ("crate::", &source())];
    for line in code.lines().filter(|line| !line.starts_with(' ')) {
        for (start, folder) in starts.into_iter().filter(|(_, folder)| folder.is_dir()) {
            let Some((_, path)) = line.split_once(&format!("use {start}")) else { continue };
            let (prefix, list) = path.split_once('{').unwrap_or(("", path));
            found.extend(list.split(", ").map(|item| module(folder, &format!("{prefix}{item}"))));
        }
    }
    found
}

#[test]
fn imports_make_no_circle() {
    let files = ["cli", "parser"].into_iter().flat_map(|name| files_in(&source().join(name)));
    let mut left: BTreeMap<_, _> = files.map(|file| (file.clone(), imports(&file))).collect();
    assert!(left[&source().join("cli/run.rs")].contains(&source().join("cli/output/mod.rs")));
    assert!(left[&source().join("parser/document.rs")].contains(&source().join("parser/csv.rs")));
    while let Some(leaf) =
        left.keys().find(|file| left[*file].iter().all(|import| !left.contains_key(import)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "these lie on a circle or import one: {:#?}", left.keys());
}

#[test]
fn no_command_knows_a_format() {
    for file in files_in(&source().join("cli/commands")) {
        let code = fs::read_to_string(&file).unwrap();
        for word in ["Format", "format::", ".format", "Json", "json!", "Csv", "Svg", "Pdf"] {
            assert!(!code.contains(word), "{file:?} has {word}");
        }
    }
}
