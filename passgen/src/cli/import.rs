//! `passgen import`.

use std::fs::{self, OpenOptions};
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
use crate::emit::toml::{self, CLASSES_FILE, Folder};
use crate::model::{FORMAT, Group};
use crate::read::{self, Input, Request};
use crate::source::Sources;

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

        if !import.classes.is_empty() {
            let start =
                if classes.exists() { String::new() } else { format!("format = {FORMAT}\n") };
            let mut appending = OpenOptions::new();
            write(&classes, appending.create(true).append(true), &(start + &import.classes))
                .map_err(cannot("write", &classes))?;
            terminal::print(driver, &format!("{}\n", classes.display()));
        }
        if is_new {
            write(&path, OpenOptions::new().write(true).create_new(true), &import.text)
                .map_err(cannot("write", &path))?;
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

fn write(path: &Path, how: &OpenOptions, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    how.open(path)?.write_all(text.as_bytes())
}

fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> String {
    move |cause| format!("cannot {verb} `{}`: {cause}", path.display())
}
