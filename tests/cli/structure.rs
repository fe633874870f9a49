//! The shape of `src/cli`: commands know no format, and imports run one way.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The files of the modules that a file's `use` lines name first.
fn imports(file: &Path) -> Vec<PathBuf> {
    let own = if file.ends_with("mod.rs") { file.parent().unwrap() } else { file };
    let module = |folder: &Path, name: &str| {
        let candidates = [format!("{name}.rs"), format!("{name}/mod.rs"), "mod.rs".into()];
        candidates.map(|it| folder.join(it)).into_iter().find(|path| path.exists()).unwrap()
    };
    let (code, mut found) = (fs::read_to_string(file).unwrap(), Vec::new());
    let starts = [("self::", own), ("super::", own.parent().unwrap()), ("crate::cli::", &root())];
    for line in code.lines().filter(|line| !line.starts_with(' ')) {
        for (start, folder) in starts.into_iter().filter(|(_, folder)| folder.is_dir()) {
            let Some((_, path)) = line.split_once(&format!("use {start}")) else { continue };
            let items =
                path.strip_prefix('{').map_or(vec![path], |list| list.split(", ").collect());
            let names = items.into_iter().filter_map(|item| item.split([':', ';', '}']).next());
            found.extend(names.map(|name| module(folder, name)));
        }
    }
    found
}

#[test]
fn imports_make_no_circle() {
    let mut left: BTreeMap<_, _> =
        files_in(&root()).into_iter().map(|file| (file.clone(), imports(&file))).collect();
    assert!(left[&root().join("run.rs")].contains(&root().join("output/mod.rs")));
    while let Some(leaf) = left.keys().find(|it| left[*it].iter().all(|it| !left.contains_key(it)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "these lie on a circle or import one: {:#?}", left.keys());
}

#[test]
fn no_command_knows_a_format() {
    for file in files_in(&root().join("commands")) {
        let code = fs::read_to_string(&file).unwrap();
        for word in ["Format", "format::", ".format", "Json", "json!", "Csv", "Svg", "Pdf"] {
            assert!(!code.contains(word), "{file:?} has {word}");
        }
    }
}
