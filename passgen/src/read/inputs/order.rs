//! Puts the inputs of a run in an order of their own.
//!
//! The order of reading shows in the output: it arranges groups and enums, and decides which of two
//! TableGen enums keeps a name that both want.

use std::ffi::OsString;

use super::{Input, toml_files_in};
use crate::source::real_folder;

/// Each file of `inputs` once. A folder stays only if it gives no file, for the reader to refuse.
pub fn arranged(inputs: &[Input]) -> Vec<Input> {
    let files = inputs.iter().flat_map(files_of);
    let mut keyed: Vec<_> = files.map(|input| (key(&input), input)).collect();
    keyed.sort_by(|(a, first), (b, second)| (a, &first.path).cmp(&(b, &second.path)));
    keyed.dedup_by(|(a, _), (b, _)| a == b);
    keyed.into_iter().map(|(_, input)| input).collect()
}

fn files_of(input: &Input) -> Vec<Input> {
    match toml_files_in(&input.path) {
        Ok(paths) if input.group.is_none() && !paths.is_empty() => {
            paths.into_iter().map(|path| Input { path, group: None }).collect()
        }
        _ => vec![input.clone()],
    }
}

/// The file's name and then its folders from the inside out, so that neither the spelling of a path
/// nor the place of a checkout matters.
fn key(input: &Input) -> (Vec<OsString>, Option<String>) {
    let path = real_folder(&input.path).join(input.path.file_name().unwrap_or_default());
    (path.iter().rev().map(OsString::from).collect(), input.group.clone())
}
