//! The known definitions that a file names itself, in `[[known]]`.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostics;
use crate::model::names::is_identifier;
use crate::model::{Group, Model};
use crate::read::document::Fields;
use crate::source::Sources;
use crate::upstream::passes;

/// The folders of MLIR's headers that have pass files.
const MLIR_FOLDERS: [&str; 5] = ["Conversion", "Dialect", "Reducer", "Target", "Transforms"];

#[derive(Clone, Debug, PartialEq)]
pub struct Stated {
    /// It exists, so it cannot be taken for a `tool:PROGRAM`.
    pub path: PathBuf,
    namespace: Option<String>,
}

impl Stated {
    /// Reads one `[[known]]`, whose file is in the first of `folders` that has it.
    pub fn read<'f>(
        mut fields: Fields,
        folders: impl Iterator<Item = &'f Path>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (file, namespace) = (fields.text("file")?, fields.table("cpp").text("namespace"));
        if let Some(name) = &namespace
            && !name.trim_start_matches("::").split("::").all(is_identifier)
        {
            diagnostics
                .error(name.span, format!("`{name}` is not the name of a namespace"))
                .help("write it as in C++: `mlir::demo`");
        }
        let path = folders.map(|folder| folder.join(&*file)).find(|path| path.exists());
        if path.is_none() {
            diagnostics.error(file.span, format!("cannot find `{file}`")).help(
                "it is sought beside this file, and then in each include folder, which `-I` gives",
            );
        }
        Some(Self { path: path?, namespace: namespace.map(|name| name.value) })
    }
}

/// Says of each group of `known` where its C++ is.
pub fn place(known: &mut Model, stated: &[Stated], sources: &Sources) {
    let real = |path: &Path| path.canonicalize().ok();
    let spaces = stated.iter().filter_map(|it| Some((real(&it.path)?, it.namespace.as_ref()?)));
    let spaces: Vec<_> = spaces.collect();
    for group in &mut known.groups {
        let Some(path) = real(&sources.get(group.name.span.file).path) else { continue };
        let around = spaces.iter().filter(|(around, _)| path.starts_with(around));
        let nearest = around.max_by_key(|(around, _)| around.components().count());
        group.cpp_namespace = nearest.map(|(_, namespace)| (*namespace).clone());
        group.is_of_mlir = is_of_mlir(group, &path);
    }
}

fn is_of_mlir(group: &Group, path: &Path) -> bool {
    let folders: Vec<_> = path.iter().collect();
    group.has_own_namespace
        && folders
            .windows(2)
            .any(|two| two[0] == "mlir" && MLIR_FOLDERS.iter().any(|it| two[1] == *it))
        && group.passes.iter().any(|pass| passes::find(&pass.flag).is_some())
}
