//! The structure of the source: imports run one way, commands know no format, and the files that
//! docs and comments name exist.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each file or folder, with those that it imports.
type ImportGraph = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn source() -> PathBuf {
    root().join("src")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn rust_files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files
}

/// The file of the last module that a path names, starting from the module `start`, which is a
/// folder or a file without its extension.
fn module_file(start: &Path, path: &str) -> PathBuf {
    let (name, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = start.join(name);
    let is_child = !name.is_empty() && (child.is_dir() || child.with_extension("rs").exists());
    match name {
        "crate" => module_file(&source(), rest),
        "self" => module_file(start, rest),
        "super" => module_file(start.parent().unwrap(), rest),
        _ if is_child => module_file(&child, rest),
        _ if start.is_dir() => start.join("mod.rs"),
        _ => start.with_extension("rs"),
    }
}

/// Every path in some code, such as `a::b`. A list such as `a::{b, c}` gives a path for each item.
fn paths_in(code: &str) -> Vec<String> {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let words = |text: &str| {
        let words = text.split(|character| !is_in_path(character)).filter(|word| !word.is_empty());
        words.map(String::from).collect::<Vec<_>>()
    };
    let mut paths = words(code);
    paths.retain(|word| word.contains("::") && !word.ends_with("::"));
    for (start, _) in code.match_indices("::{") {
        let prefix = code[..start].rsplit(|character| !is_in_path(character)).next().unwrap();
        let list = code[start..].split(';').next().unwrap().split_once('{').unwrap().1;
        paths.extend(words(list).iter().map(|item| format!("{prefix}::{item}")));
    }
    paths
}

/// The code of a file without its comments and its inline modules, such as its tests.
fn own_code(text: &str) -> String {
    let mut is_in_module = false;
    let mut code = String::new();
    for line in text.lines() {
        is_in_module |= line.starts_with("mod ") && line.ends_with('{');
        if !is_in_module && !line.trim_start().starts_with("//") {
            // The path in a visibility is not an import.
            code.extend([&line.replace("pub(in crate::", "pub(in "), "\n"]);
        }
        is_in_module &= line != "}";
    }
    code
}

/// The other files whose items a file names, in its `use` lines or anywhere else in its code.
fn imports(file: &Path) -> BTreeSet<PathBuf> {
    let code = own_code(&fs::read_to_string(file).unwrap());
    let module = if file.ends_with("mod.rs") {
        file.parent().unwrap().into()
    } else {
        file.with_extension("")
    };
    let files = paths_in(&code).into_iter().map(|path| module_file(&module, &path));
    files.filter(|imported| imported != file).collect()
}

fn import_graph() -> ImportGraph {
    let files = rust_files_in(&source()).into_iter().filter(|file| !file.ends_with("tests.rs"));
    files.map(|file| (file.clone(), imports(&file))).collect()
}

fn assert_has_no_cycle(mut graph: ImportGraph) {
    let is_leaf = |graph: &ImportGraph, node: &PathBuf| {
        graph[node].iter().all(|import| !graph.contains_key(import))
    };
    while let Some(leaf) = graph.keys().find(|node| is_leaf(&graph, node)).cloned() {
        graph.remove(&leaf);
    }
    assert!(graph.is_empty(), "these are in an import cycle or depend on one: {:#?}", graph.keys());
}

#[test]
fn no_file_imports_itself_through_others() {
    let graph = import_graph();
    // The graph would have no cycle if it missed the imports, so check one of each form.
    for (file, import) in [
        ("cli/run.rs", "cli/output/mod.rs"),
        ("parser/document.rs", "parser/csv.rs"),
        ("solver/mod.rs", "solver/dfs.rs"),
        ("solver/dfs.rs", "grid/mod.rs"),
    ] {
        assert!(graph[&source().join(file)].contains(&source().join(import)), "{file}: {import}");
    }
    assert_has_no_cycle(graph);
}

#[test]
fn no_folder_imports_itself_through_others() {
    let mut graph = ImportGraph::new();
    for (file, imports) in import_graph() {
        for import in imports {
            // Compare siblings: an import from `a/x.rs` to `b/y.rs` counts as one from `a` to `b`.
            let shared = file.iter().zip(&import).take_while(|(own, other)| own == other).count();
            let [from, to] = [&file, &import].map(|path| path.iter().take(shared + 1).collect());
            graph.entry(from).or_default().insert(to);
        }
    }
    assert!(graph[&source().join("parser")].contains(&source().join("solver")));
    assert_has_no_cycle(graph);
}

#[test]
fn every_rust_file_that_a_doc_or_a_comment_names_exists() {
    let folders = ["src", "tests", "examples", ".ci"].map(|folder| root().join(folder));
    let rust_files: Vec<PathBuf> =
        folders.iter().flat_map(|folder| rust_files_in(folder)).collect();
    let pages = [files_in(&root().join("docs")), vec![root().join("README.md")]].concat();
    let mut checked = 0;
    for file in pages.iter().chain(&rust_files_in(&source())) {
        let text = fs::read_to_string(file).unwrap();
        for name in text.split('`').filter(|name| name.ends_with(".rs") && !name.contains(' ')) {
            assert!(rust_files.iter().any(|path| path.ends_with(name)), "{file:?} names {name}");
            checked += 1;
        }
    }
    assert!(checked > 0);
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
