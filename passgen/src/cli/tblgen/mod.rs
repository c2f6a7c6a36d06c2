//! mlir-tblgen's command line, for its four pass back ends.

mod arguments;
pub mod files;
pub mod response_files;

use std::ffi::OsString;
use std::path::Path;

pub use arguments::Arguments;

use super::terminal;
use crate::commands::{Session, drop_in};

const HELP: &str = "\
Usage: passgen BACK-END [OPTIONS] [INPUT]

INPUT is TableGen, or TOML for one group. With none, TableGen is read from standard input.

Back ends:
  -gen-pass-decls        Options, base classes, create and register functions in C++
  -gen-pass-capi-header  Declarations of create and register functions in C
  -gen-pass-capi-impl    Their definitions in C++
  -gen-pass-doc          Markdown, which for TableGen is mlir-tblgen's page

Options:
  -name NAME             The group's name in C++
  -prefix NAME           The group's name in C
  --known INPUT          Passes that pipelines name, and that another rule generates
  -I DIR                 A folder in which TableGen looks for includes
  -D MACRO               A macro for TableGen's `#ifdef`
  -o FILE                Where to write, in place of standard output
  -d FILE                Where to list the files that were read, for Make or Ninja
  -rich-doc              For TableGen too, write passgen's page, with types and defaults
  -mlir-version N        The release of MLIR whose page to match, if it is 19 or 20
  @FILE                  More arguments, from a file
  --write-if-changed     Leave the output alone if it is up to date
";

/// Whether `arguments` are meant for mlir-tblgen, given that they start with no command.
pub fn is_meant(arguments: &[OsString]) -> bool {
    arguments.iter().filter_map(|argument| argument.to_str()).any(arguments::is_back_end)
}

impl Arguments {
    pub fn run(&self, session: &mut Session) {
        if self.wants_help {
            return terminal::print(session, HELP);
        }
        let Some(text) = drop_in::run(session, &self.asked) else { return };
        match &self.output {
            None => terminal::print(session, &text),
            Some(output) => {
                if let Err(message) = self.write(output, &text, session) {
                    session.error(message);
                }
            }
        }
    }

    /// The depfile goes first: if that fails, the output stays old and the build tries again.
    fn write(&self, output: &Path, text: &str, session: &Session) -> Result<(), String> {
        if let Some(depfile) = &self.depfile {
            files::replace(depfile, &files::dependencies(output, session.sources.paths()))?;
        }
        if self.write_if_changed && files::holds(output, text) {
            return Ok(());
        }
        files::replace(output, text)
    }
}
