//! mlir-tblgen's command line, for its four pass back ends.

mod arguments;
mod files;

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::path::Path;

pub use arguments::Arguments;
use arguments::BackEnd;

use super::terminal;
use crate::check::{self, Checked};
use crate::diagnostic::Severity;
use crate::driver::Driver;
use crate::emit::cpp::{self, Layout};
use crate::emit::{Settings, markdown};
use crate::model::Group;
use crate::read::{self, Input, Request};

const HELP: &str = "\
Usage: passgen BACK-END [OPTIONS] [INPUT]

INPUT is TableGen, or TOML for one group. With none, TableGen is read from standard input.

Back ends:
  -gen-pass-decls        Options, base classes, create and register functions in C++
  -gen-pass-capi-header  Declarations of create and register functions in C
  -gen-pass-capi-impl    Their definitions in C++
  -gen-pass-doc          Markdown, with a heading of level 3 for each pass

Options:
  -name NAME             The group's name in C++
  -prefix NAME           The group's name in C
  -I DIR                 A folder in which TableGen looks for includes
  -D MACRO               A macro for TableGen's `#ifdef`
  -o FILE                Where to write, in place of standard output
  -d FILE                Where to list the files that were read, for Make or Ninja
  --write-if-changed     Leave the output alone if it is up to date
";

/// Whether `arguments` are meant for mlir-tblgen, given that they start with no command.
pub fn is_meant(arguments: &[OsString]) -> bool {
    arguments.iter().filter_map(|argument| argument.to_str()).any(arguments::is_back_end)
}

impl Arguments {
    pub fn run(&self, driver: &mut Driver) {
        if self.wants_help {
            return terminal::print(driver, HELP);
        }
        // The exit frees it faster.
        let Some(model) = self.load(driver).map(ManuallyDrop::new) else { return };
        let Some(text) = self.emit(&model, driver) else { return };
        match &self.output {
            None => terminal::print(driver, &text),
            Some(output) => {
                if let Err(message) = self.write(output, &text, driver) {
                    driver.error(message);
                }
            }
        }
    }

    fn load(&self, driver: &mut Driver) -> Option<Checked> {
        let path = self.input.clone().unwrap_or_else(|| "-".into());
        // mlir-tblgen gives a group no name unless it is told one.
        let mut input = Input { path, group: Some(String::new()) };
        let is_tablegen = input.is_tablegen();
        input.group.take_if(|_| !is_tablegen);
        let request = Request {
            inputs: vec![input],
            include_folders: self.include_folders.clone(),
            defines: self.defines.clone(),
            checks_libraries: false,
            skips_descriptions: !matches!(self.back_end, BackEnd::Markdown),
            skips_options: matches!(self.back_end, BackEnd::CHeader | BackEnd::CSource),
        };
        if !is_tablegen {
            return driver.load(&request, &Settings::default());
        }
        // What mlir-tblgen accepts must build as quietly as before. `passgen check` is stricter.
        driver.sources.replaces_bad_bytes = true;
        let model = read::read(&request, &mut driver.sources, &mut driver.diagnostics);
        driver.diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
        (!driver.diagnostics.has(Severity::Error)).then(|| check::accept(model))
    }

    fn emit(&self, model: &Checked, driver: &mut Driver) -> Option<String> {
        let [group] = model.groups.as_slice() else {
            let count = model.groups.len();
            let error =
                driver.diagnostics.error_near(None, format!("expected one group, found {count}"));
            error.help("`passgen generate` takes any number");
            return None;
        };
        let [name, prefix] =
            [&self.name, &self.prefix].map(|it| it.as_ref().unwrap_or(&group.name));
        Some(match self.back_end {
            BackEnd::Declarations if !is_spelled(model, group, driver) => return None,
            BackEnd::Declarations => cpp::passes(model, group, name, Layout::Together),
            BackEnd::CHeader => cpp::untyped_header(model, group, prefix),
            BackEnd::CSource => cpp::untyped_source(model, group, prefix),
            BackEnd::Markdown => markdown::sections(model, group),
        })
    }

    /// The depfile goes first: if that fails, the output stays old and the build tries again.
    fn write(&self, output: &Path, text: &str, driver: &Driver) -> Result<(), String> {
        if let Some(depfile) = &self.depfile {
            files::replace(depfile, &files::dependencies(output, driver.sources.paths()))?;
        }
        if self.write_if_changed && files::holds(output, text) {
            return Ok(());
        }
        files::replace(output, text)
    }
}

fn is_spelled(model: &Checked, group: &Group, driver: &mut Driver) -> bool {
    for pass in &group.passes {
        check::cpp::check(model, pass, &mut driver.diagnostics);
    }
    !driver.diagnostics.has(Severity::Error)
}
