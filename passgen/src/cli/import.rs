//! `passgen import`.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::slice;

use clap::Args;

use super::inputs::TableGen;
use super::terminal;
use crate::check::Checked;
use crate::diagnostic::Diagnostics;
use crate::driver::Driver;
use crate::emit::Settings;
use crate::emit::toml::{self, CLASSES_FILE, Folder, classes_file};
use crate::model::Group;
use crate::output;
use crate::read::{self, Input, Request};
use crate::source::{Sources, Span};

/// Convert a TableGen file to TOML, which is then yours to edit
#[derive(Args)]
#[command(after_help = "Example:\n  passgen import Demo=Passes.td -I llvm/include --out defs")]
pub struct Import {
    /// The TableGen file; NAME=FILE.td names its group
    #[arg(value_name = "FILE.td")]
    input: PathBuf,
    /// The folder to write in, which may hold other definitions
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Import {
    pub fn run(self, driver: &mut Driver) {
        let request = self.tablegen.request(slice::from_ref(&self.input));
        if !request.inputs.iter().all(Input::is_tablegen) {
            return driver.error(format!("`{}` is not a TableGen file", self.input.display()));
        }
        let Some(checked) = driver.load(&request, &Settings::default()) else { return };
        for group in &checked.groups {
            if let Err(message) = self.import(&checked, group, driver) {
                driver.error(message);
            }
        }
    }

    fn import(&self, checked: &Checked, group: &Group, driver: &mut Driver) -> Result<(), String> {
        let (path, classes) = (self.out.join(toml::file_name(group)), self.out.join(CLASSES_FILE));
        if group.passes.is_empty() {
            return Err(format!("`{}` defines no pass", self.input.display()));
        }
        fs::create_dir_all(&self.out).map_err(cannot("create the folder", &self.out))?;
        // Imports into one folder take turns, since each rewrites the file of classes.
        let _lock = output::lock(&self.out);
        let folder = self.folder(&path);
        if folder.model.groups.iter().any(|other| other.name == group.name) {
            return Err(format!(
                "`{}` has a group `{}` already: name this one with `NAME=FILE.td`",
                self.out.display(),
                group.name
            ));
        }
        let import = toml::import(checked, group, &folder);
        let is_new = !path.exists();
        let earlier = || driver.sources.read_file(&path);
        if !is_new && earlier().map_err(cannot("read", &path))? != import.text {
            return Err(format!(
                "`{}` exists and differs: remove it, or name this group with `NAME=FILE.td`",
                path.display()
            ));
        }

        let mut drafts = Vec::new();
        if !import.classes.is_empty() {
            drafts.push((classes.as_path(), with_declarations(&classes, &import, driver)?));
        }
        drafts.extend(is_new.then_some((path.as_path(), import.text)));
        read_back(&path, &drafts)?;
        for (path, text) in &drafts {
            write(path, text).map_err(cannot("write", path))?;
        }
        if !import.classes.is_empty() {
            terminal::print(driver, &format!("{}\n", classes.display()));
        }
        terminal::print(driver, &format!("{}\n", path.display()));
        for guess in import.guessed {
            let message = format!("`{}` is taken to be `{}` in IR", guess.class, guess.name);
            driver.diagnostics.warning(guess.class.span, message).help(format!(
                "if it is not, rename it in `{}` and where it is used; C++ is the same either way",
                classes.display()
            ));
        }
        Ok(())
    }

    /// What the folder declares outside `target`. Its mistakes are for `passgen check` to report.
    fn folder(&self, target: &Path) -> Folder {
        let paths = read::toml_files_in(&self.out).unwrap_or_default();
        let paths = paths.into_iter().chain([self.out.join(CLASSES_FILE)]);
        let inputs = paths.filter(|path| path != target).map(|path| Input { path, group: None });
        let request = Request { inputs: inputs.collect(), ..Request::default() };
        let mut sources = Sources::default();
        let model = read::read(&request, &mut sources, &mut Diagnostics::default());
        let files = model.dialects.iter().chain(model.anchors.iter()).map(|it| it.name.span.file);
        let paths = files.map(|file| {
            let path = &sources.get(file).path;
            (file, path.strip_prefix(&self.out).unwrap_or(path).to_string_lossy().into_owned())
        });
        Folder { paths: paths.collect(), model }
    }
}

/// The text of the file at `classes`, with the declarations that `import` needs.
fn with_declarations(
    classes: &Path,
    import: &toml::Import,
    driver: &Driver,
) -> Result<String, String> {
    // `Sources` says what is wrong with a file, but does not keep its line ends.
    let read = || driver.sources.read_file(classes).and_then(|_| fs::read_to_string(classes));
    let text = classes.exists().then(read).transpose().map_err(cannot("read", classes))?;
    classes_file::with(text.as_deref(), &import.classes)
        .map_err(|reason| format!("cannot add to `{}`: {}", classes.display(), reason.trim_end()))
}

/// Checks the file at `path` as it will be once `drafts` are written. Only their mistakes count.
fn read_back(path: &Path, drafts: &[(&Path, String)]) -> Result<(), String> {
    let mut trial = Driver::default();
    for (path, text) in drafts {
        trial.sources.add_draft(path, text.clone());
    }
    let inputs = vec![Input { path: path.to_owned(), group: None }];
    trial.load_quietly(&Request { inputs, ..Request::default() });
    let Driver { sources, mut diagnostics } = trial;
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

/// Replaces the file in one step, so that a full disk loses nothing. A link and permissions stay.
fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.with_file_name(".");
    fs::create_dir_all(path.parent().unwrap_or(&folder))?;
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if path.exists() {
        // Opening it to write honours a file that is read-only, which a rename would not.
        let old = File::options().append(true).open(&path)?;
        new.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    Ok(new.persist(path).map(drop)?)
}

fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> String {
    move |cause| format!("cannot {verb} `{}`: {cause}", path.display())
}
