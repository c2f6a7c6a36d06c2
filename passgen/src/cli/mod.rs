//! The command line. Each command with arguments has a file here, which declares them, calls its
//! job in `commands` and prints the result.

mod build_rules;
mod check;
mod completions;
mod diff;
mod dump;
mod examples;
mod generate;
mod import;
mod inputs;
mod pipeline;
mod settings;
mod site;
mod tblgen;
mod terminal;
mod warnings;

use std::env;

use clap::{CommandFactory as _, FromArgMatches as _, Parser, Subcommand as _};

use crate::commands::Session;
use crate::targets::json_schema;

/// Define a compiler pass once; generate its options, create functions, registration, C API and
/// docs.
#[derive(Parser)]
#[command(name = "passgen", version, after_help = AFTER_HELP)]
enum Command {
    #[command(args = warnings::arguments())]
    Generate(generate::Generate),
    #[command(args = warnings::arguments())]
    Check(check::Check),
    #[command(args = warnings::arguments())]
    Diff(diff::Diff),
    #[command(args = warnings::arguments())]
    Pipeline(pipeline::Pipeline),
    #[command(args = warnings::arguments())]
    Dump(dump::Dump),
    #[command(args = warnings::arguments())]
    Import(import::Import),
    #[command(args = warnings::arguments())]
    Site(site::Site),
    /// Print the JSON Schema of the TOML format, for editors
    #[command(after_help = "Example:\n  passgen schema > passgen.schema.json")]
    Schema,
    Completions(completions::Completions),
    /// Print the path of a folder that holds the CMake module, which then runs this program
    #[command(after_help = "Example:\n  passgen cmake-dir | xargs ls")]
    CmakeDir,
    /// Print the Bazel rule, to be kept in a project
    #[command(after_help = "Example:\n  passgen bazel-rule > passgen.bzl")]
    BazelRule,
}

const AFTER_HELP: &str = "\
Example:
  passgen generate defs --out out

In place of mlir-tblgen (see `passgen -gen-pass-decls --help`):
  passgen -gen-pass-decls -name Demo Passes.td -I include -o Passes.h.inc

Exit status: 0 done, 1 bad input or a failed check, 2 bad usage.";

/// Runs the program, and gives its exit status. A command fails by reporting an error.
#[must_use]
pub fn main() -> u8 {
    let mut session = Session::default();
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let first = arguments.first().and_then(|argument| argument.to_str());
    // A command's arguments are never response files: in pipeline text, `@name` is a hook.
    let is_command = first.is_some_and(Command::has_subcommand);
    let arguments =
        if is_command { Ok(arguments) } else { tblgen::response_files::expand(arguments) };
    if is_command || arguments.as_ref().is_ok_and(|arguments| !tblgen::is_meant(arguments)) {
        let matches = Command::command().get_matches();
        if let Some((_, of_command)) = matches.subcommand() {
            session.diagnostics.policy.everywhere = warnings::levels(of_command);
        }
        match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
            Command::Generate(command) => command.run(&mut session),
            Command::Check(command) => command.run(&mut session),
            Command::Diff(command) => command.run(&mut session),
            Command::Pipeline(command) => command.run(&mut session),
            Command::Dump(command) => command.run(&mut session),
            Command::Import(command) => command.run(&mut session),
            Command::Site(command) => command.run(&mut session),
            Command::Schema => terminal::print(&mut session, &json_schema::text()),
            Command::Completions(command) => command.run(&mut session),
            Command::CmakeDir => build_rules::print_cmake_dir(&mut session),
            Command::BazelRule => terminal::print(&mut session, build_rules::BAZEL_RULE),
        }
    } else {
        match arguments.and_then(|arguments| tblgen::Arguments::parse(&arguments)) {
            Ok(command) => command.run(&mut session),
            Err(message) => {
                session.error(message);
                terminal::report(&session);
                return 2;
            }
        }
    }
    terminal::report(&session);
    session.has_failed().into()
}
