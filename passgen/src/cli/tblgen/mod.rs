//! mlir-tblgen's command line, for its four pass back ends.

mod arguments;
mod response_files;

use std::path::Path;

pub use arguments::Arguments;

use crate::commands::{Session, drop_in, files};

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

impl Arguments {
    /// Does the job, and returns what to print.
    pub fn run(&self, session: &mut Session) -> Option<String> {
        if self.wants_help {
            return Some(HELP.to_owned());
        }
        let text = drop_in::run(session, &self.asked)?;
        let Some(output) = &self.output else { return Some(text) };
        session.ok(self.write(output, &text, session));
        None
    }

    /// The depfile goes first: if that fails, the output stays old and the build tries again.
    fn write(&self, output: &Path, text: &str, session: &Session) -> Result<(), String> {
        if let Some(depfile) = &self.depfile {
            files::replace(depfile, &dependencies(output, session.sources.paths()))?;
        }
        if self.write_if_changed {
            files::update(output, text)
        } else {
            files::replace(output, text)
        }
    }
}

/// The rule that makes `target` depend on `inputs`, as Make and Ninja both read it.
fn dependencies<'a>(target: &Path, inputs: impl Iterator<Item = &'a Path>) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
    };
    // A build would look for ever for what is no file.
    let inputs = inputs.filter(|path| path.is_file()).map(escape);
    inputs.fold(escape(target) + ":", |rule, input| rule + " " + &input) + "\n"
}
