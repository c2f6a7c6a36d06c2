//! Converts a TableGen file to TOML in a folder that may hold other definitions. Nothing is written
//! unless it reads back.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Session, files};
use crate::check::Checked;
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::Group;
use crate::output::{self, cannot};
use crate::read::{self, Input, Request};
use crate::source::{Sources, Span};
use crate::targets::{Selection, Settings, kind};
use crate::views::toml::{self, CLASSES_FILE, Folder, classes_file};

/// Imports the one input of `request` into `out`, and returns the files that now hold it.
pub fn run(session: &mut Session, request: &Request, out: &Path) -> Vec<PathBuf> {
    let input = request.inputs[0].path.display();
    if !request.inputs[0].is_tablegen() {
        session.error(match request.inputs[0].program() {
            Some(_) => format!("say what to import from `{input}`, with `--pipeline FLAG`"),
            None => format!("`{input}` is not a TableGen file"),
        });
        return Vec::new();
    }
    // The TOML takes the TableGen's place in a C++ build, so it must be sound in C++.
    let settings = Settings::of(Selection::named([kind::CPP]));
    let request = Request { is_import: true, ..request.clone() };
    let Some(checked) = session.load(&request, &settings) else { return Vec::new() };
    let written = match checked.groups.as_slice() {
        [group] if !group.passes.is_empty() => import(session, &checked, group, out),
        _ => Err(format!("`{input}` defines no pass")),
    };
    session.ok(written).unwrap_or_default()
}

fn import(
    session: &mut Session,
    checked: &Checked,
    group: &Group,
    out: &Path,
) -> Result<Vec<PathBuf>, String> {
    let (path, classes) = (out.join(toml::file_name(group)), out.join(CLASSES_FILE));
    fs::create_dir_all(out).map_err(cannot("create the folder", out))?;
    // Imports into one folder take turns, since each rewrites the file of classes.
    let _lock = output::lock(out);
    let folder = folder(out, &path);
    if folder.model.groups.iter().any(|other| other.name == group.name) {
        return Err(format!(
            "`{}` has a group `{}` already: name this one with `NAME=FILE.td`",
            out.display(),
            group.name
        ));
    }
    let import = toml::import(checked, group, &folder);
    let is_new = !path.exists();
    let earlier = || session.sources.read_file(&path);
    if !is_new && earlier().map_err(cannot("read", &path))? != import.text {
        return Err(format!(
            "`{}` exists and differs: remove it, or name this group with `NAME=FILE.td`",
            path.display()
        ));
    }

    let mut drafts = Vec::new();
    if !import.classes.is_empty() {
        drafts.push((classes.as_path(), with_declarations(&classes, &import, session)?));
    }
    drafts.extend(is_new.then_some((path.as_path(), import.text)));
    read_back(&path, &drafts)?;
    for (path, text) in &drafts {
        // Opening it to write honours a file that is read-only, which a rename would not.
        let prepared = if path.exists() {
            File::options().append(true).open(path).map(drop)
        } else {
            path.parent().map_or(Ok(()), fs::create_dir_all)
        };
        prepared.map_err(cannot("write", path))?;
        files::replace(path, text)?;
    }
    for class in import.unnamed {
        let message =
            format!("the name in IR of `{class}` is not known, so the TOML has only the class");
        let help = "give the ODS file that defines it with `--known`; C++ is the same either way";
        session.diagnostics.warning(Lint::UnnamedClass, class.span, message).help(help);
    }
    Ok((!import.classes.is_empty()).then_some(classes).into_iter().chain([path]).collect())
}

/// What the folder declares outside `target`. Its mistakes are for `passgen check` to report.
fn folder(out: &Path, target: &Path) -> Folder {
    let paths = read::toml_files_in(out).unwrap_or_default();
    let paths = paths.into_iter().chain([out.join(CLASSES_FILE)]);
    let inputs = paths.filter(|path| path != target).map(|path| Input { path, group: None });
    let request = Request { inputs: inputs.collect(), ..Request::default() };
    let mut sources = Sources::default();
    let model = read::read(&request, &mut sources, &mut Diagnostics::default());
    let files = model.dialects.iter().chain(&model.anchors).map(|spelling| spelling.name.span.file);
    let paths = files.map(|file| {
        let path = &sources.get(file).path;
        (file, path.strip_prefix(out).unwrap_or(path).to_string_lossy().into_owned())
    });
    Folder { paths: paths.collect(), model }
}

/// The text of the file at `classes`, with the declarations that `import` needs.
fn with_declarations(
    classes: &Path,
    import: &toml::Import,
    session: &Session,
) -> Result<String, String> {
    // `Sources` says what is wrong with a file, but does not keep its line ends.
    let read = || session.sources.read_file(classes).and_then(|_| fs::read_to_string(classes));
    let text = classes.exists().then(read).transpose().map_err(cannot("read", classes))?;
    classes_file::with(text.as_deref(), &import.classes)
        .map_err(|reason| format!("cannot add to `{}`: {}", classes.display(), reason.trim_end()))
}

/// Checks the file at `path` as it will be once `drafts` are written. Other mistakes are ignored.
fn read_back(path: &Path, drafts: &[(&Path, String)]) -> Result<(), String> {
    let mut trial = Session::default();
    for (path, text) in drafts {
        trial.sources.add_draft(path, text.clone());
    }
    let inputs = vec![Input { path: path.to_owned(), group: None }];
    trial.load_quietly(&Request { inputs, ..Request::default() });
    let Session { sources, mut diagnostics } = trial;
    let drafted: Vec<_> = drafts.iter().map(|(path, _)| sources.identity(path).ok()).collect();
    let is_drafted =
        |span: Span| drafted.contains(&sources.identity(&sources.get(span.file).path).ok());
    diagnostics.retain(|diagnostic| diagnostic.span.is_none_or(is_drafted));
    let Some(first) = diagnostics.sorted().into_iter().next() else { return Ok(()) };
    let faulty = first.span.map_or(path, |span| &sources.get(span.file).path);
    Err(format!(
        "nothing is imported, because `{}` would not read back: {}",
        faulty.display(),
        first.message
    ))
}
