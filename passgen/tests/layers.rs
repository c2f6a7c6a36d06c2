//! Holds the modules of the generator to their order: each uses only the layers before its own.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["source", "diagnostic", "limits"],
    &["model"],
    &["cpp_text"],
    &["schema"],
    &["upstream"],
    &["programs"],
    &["read"],
    &["check"],
    &["registered"],
    &["lowering"],
    &["targets"],
    &["views"],
    &["output"],
    &["session"],
    &["generate"],
    &["commands"],
    &["cli"],
    &["build_script"],
    &["macros"],
];

fn layer(module: &str) -> usize {
    let position = LAYERS.iter().position(|layer| layer.contains(&module));
    position.unwrap_or_else(|| panic!("`crate::{module}` is in no layer"))
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// The top-level modules that `text` names, in a file that is `depth` modules below the root.
fn used_modules(text: &str, depth: usize) -> Vec<&str> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    // rustfmt joins whole modules into one line, as in `use crate::{check, output};`.
    let lists =
        code.clone().filter_map(|line| line.strip_prefix("use crate::{")?.strip_suffix("};"));
    let words = code.flat_map(|line| line.split([' ', '(', '<', '&', '[']));
    let to_root = "super::".repeat(depth);
    let paths =
        words.filter_map(|word| word.strip_prefix("crate::").or(word.strip_prefix(&to_root)));
    let names = paths.filter_map(|path| path.split([':', ';']).next());
    // A module within a file reaches that file's types through `super` too.
    let modules = names.filter(|name| name.starts_with(char::is_lowercase));
    modules.chain(lists.flat_map(|list| list.split(", "))).collect()
}

/// Each file of the library with its top-level module and its depth below the root.
fn library() -> Vec<(PathBuf, String, usize)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = rust_files(&root).into_iter().filter_map(|file| {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let depth = parts.len() - usize::from(parts.last() == Some(&"mod"));
        (!["lib", "main"].contains(&parts[0])).then(|| (file.clone(), parts[0].to_owned(), depth))
    });
    files.collect()
}

#[test]
fn no_module_uses_a_later_layer() {
    let mut uses = 0;
    for (file, module, depth) in library() {
        let text = fs::read_to_string(&file).unwrap();
        // The tests at the end of a file are a module of their own, whose `super` is that file.
        let code = text.split("#[cfg(test)]").next().unwrap();
        for used in used_modules(code, depth) {
            assert!(layer(used) <= layer(&module), "{} uses `{used}`", file.display());
            uses += 1;
        }
    }
    assert!(uses > 100, "only {uses} uses were found");
}

#[test]
fn no_target_uses_a_later_target() {
    const ORDER: [&str; 6] = ["c", "rust", "cpp", "markdown", "python", "nanobind"];
    let targets = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/targets");
    for (at, target) in ORDER.iter().enumerate() {
        let files = rust_files(&targets.join(target));
        assert!(!files.is_empty(), "there is no target `{target}`");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            // A folder is reached from `targets` by its path, or named in a list of imports.
            let imports = text.lines().filter(|line| {
                line.starts_with("use crate::targets::")
                    || (line.starts_with("use super::")
                        && file == targets.join(target).join("mod.rs"))
            });
            let mut words = imports.flat_map(|line| line.split([' ', ':', '{', '}', ',', ';']));
            let later = words.find(|word| ORDER[at + 1..].contains(word));
            assert_eq!(later, None, "{} uses a later target", file.display());
        }
    }
}

#[test]
fn only_the_doors_parse_arguments_or_print() {
    for (file, module, _) in library() {
        let text = fs::read_to_string(&file).unwrap();
        for sign in ["clap::", "println!", "io::stdout", "io::stderr", "process::exit"] {
            let is_door = layer(&module) > layer("commands");
            assert!(is_door || !text.contains(sign), "{} has `{sign}`", file.display());
        }
    }
}

#[test]
fn only_one_module_starts_programs() {
    let starts_one = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        [".spawn()", ".output()", ".status()"].iter().any(|call| text.contains(call))
    };
    let modules = library().into_iter().filter(|(file, ..)| starts_one(file));
    assert_eq!(modules.map(|(_, module, _)| module).collect::<Vec<_>>(), ["programs"]);
}
