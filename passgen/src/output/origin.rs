//! What a run generates from. A run replaces the earlier files of its kinds, so this tells the next
//! version of the same definitions from a run that would only destroy their output.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

const GROUP: &str = "group ";
const INPUT: &str = "input ";

/// The input files of a run, and the groups that they define.
#[derive(Default)]
pub struct Origin {
    pub inputs: Vec<PathBuf>,
    pub groups: Vec<String>,
    /// An input that holds nothing, as after an editor or a merge has failed.
    pub empty_input: Option<PathBuf>,
}

impl Origin {
    /// How the manifest of `folder` records it. Paths start at `folder`, so that a manifest which is
    /// committed holds in every checkout.
    pub(super) fn marks(&self, folder: &Path) -> BTreeSet<String> {
        let folder = folder.canonicalize().ok();
        let inputs = self.inputs.iter().filter_map(|input| relative(input, folder.as_ref()?));
        let groups = self.groups.iter().map(|name| format!("{GROUP}{name}"));
        inputs.map(|path| format!("{INPUT}{path}")).chain(groups).collect()
    }

    /// Refuses to replace files of `folder` that have the marks `earlier`, if this run, which has
    /// these `marks`, cannot be meant to.
    pub(super) fn may_replace(
        &self,
        folder: &Path,
        marks: &BTreeSet<String>,
        earlier: &BTreeSet<String>,
    ) -> Result<(), String> {
        let lost: Vec<_> =
            earlier.difference(marks).filter_map(|mark| mark.strip_prefix(GROUP)).collect();
        if lost.is_empty() {
            return Ok(());
        }
        // A group whose file is gone was really removed.
        let earlier_inputs = || earlier.iter().filter_map(|mark| mark.strip_prefix(INPUT));
        let are_gone = earlier_inputs().count() > 0
            && earlier_inputs().all(|input| !folder.join(input).exists());
        let cause = match &self.empty_input {
            Some(input) => format!(
                "`{}` is empty; restore it or, if its group is gone, take it out of the inputs",
                input.display()
            ),
            None if self.groups.is_empty() => {
                "the inputs define no group; if none is left, delete the generated files".to_owned()
            }
            None if marks.is_disjoint(earlier) && !are_gone => {
                "they come from other inputs; give all inputs to one run, use another folder, or \
                 delete the generated files first"
                    .to_owned()
            }
            None => return Ok(()),
        };
        let (folder, lost) = (folder.display(), lost.join("`, `"));
        Err(format!("this would remove what `{folder}` holds for `{lost}`, but {cause}"))
    }
}

/// The way from the canonical `folder` to `path`, with `/` between its parts and on one line.
fn relative(path: &Path, folder: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(path.components().skip(shared));
    let parts: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy()).collect();
    Some(parts.join("/").replace(char::is_control, "?"))
}
