//! Makes one whole of TableGen files that a project builds one by one.
//!
//! Such files were never meant to meet: two may include the same passes, and two may have paths
//! that give the same group name. Neither is a mistake.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::group_name::as_name;
use crate::model::{Group, Model};
use crate::read::tablegen::PassRecord;
use crate::source::{FileId, Sources};

/// An input that has been read, and is to become a group.
pub struct PassFile {
    pub file: FileId,
    pub group: String,
    /// Whether the user gave the group's name.
    pub is_named: bool,
    pub records: Vec<PassRecord>,
}

/// Leaves each pass in one of `files`, and each file with a group name that `model` does not have.
pub fn merge(files: &mut Vec<PassFile>, model: &Model, sources: &Sources) {
    keep_each_pass_once(files, sources);
    // A file of operations, or one that only includes other inputs, would be an empty page.
    if files.iter().any(|input| !input.records.is_empty()) {
        files.retain(|input| !input.records.is_empty());
    }
    tell_groups_apart(files, model, sources);
}

/// A pass stays in the input that has the fewest passes, which is the innermost of several that
/// include each other, or at a tie in the input that defines it.
fn keep_each_pass_once(files: &mut [PassFile], sources: &Sources) {
    // A file that is an input and is included too has been loaded twice.
    let mut paths: HashMap<FileId, Option<PathBuf>> = HashMap::new();
    let mut real_path = |file| {
        paths.entry(file).or_insert_with(|| sources.identity(&sources.get(file).path).ok()).clone()
    };
    let mut innermost_first: Vec<_> = files.iter_mut().collect();
    innermost_first.sort_by_key(|input| {
        let included = input.records.iter().filter(|record| record.name.span.file != input.file);
        (input.records.len(), included.count())
    });
    let mut kept = HashMap::new();
    for input in innermost_first {
        input.records.retain(|record| {
            let name = &record.name;
            let key = (real_path(name.span.file), name.span.bytes(), name.value.clone());
            // A `let` or a macro around the include may have made another pass of it.
            let alike: &mut Vec<PassRecord> = kept.entry(key).or_default();
            let is_new = !alike.contains(record);
            alike.extend(is_new.then(|| record.clone()));
            is_new
        });
    }
}

/// Puts folders before each derived name that is not unique: `Codegen/Common/Passes.td` and
/// `Input/Common/Passes.td` give `CodegenCommon` and `InputCommon`.
fn tell_groups_apart(files: &mut [PassFile], model: &Model, sources: &Sources) {
    let folders = |file| sources.real_folders(file)[0].iter().rev();
    let mut rivals: HashMap<String, Vec<FileId>> = HashMap::new();
    for input in files.iter() {
        rivals.entry(folded(&input.group)).or_default().push(input.file);
    }
    let declared: HashSet<_> =
        model.groups.iter().flat_map(Group::names).map(|name| folded(name)).collect();
    let mut taken: HashSet<_> = rivals.keys().chain(&declared).cloned().collect();

    for input in files.iter_mut().filter(|input| !input.is_named) {
        let wanted = folded(&input.group);
        let others: Vec<_> = rivals[&wanted].iter().filter(|file| **file != input.file).collect();
        if others.is_empty() && !declared.contains(&wanted) {
            continue;
        }
        let telling = folders(input.file)
            .filter(|folder| {
                others.is_empty()
                    || others.iter().any(|other| folders(**other).all(|theirs| theirs != *folder))
            })
            .map(|folder| as_name(&folder.to_string_lossy()))
            .filter(|folder| folded(folder) != wanted);
        let qualified = telling.scan(input.group.clone(), |name, folder| {
            name.insert_str(0, &folder);
            Some(name.clone())
        });
        let numbered = (1..=taken.len() + 1).map(|number| format!("{}{number}", input.group));
        let free = qualified.chain(numbered).find(|name| taken.insert(folded(name)));
        input.group = free.unwrap_or_default();
    }
}

/// What is left of a name in every language and file system.
fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
