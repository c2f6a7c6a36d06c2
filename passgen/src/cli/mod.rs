//! The command line. Each command is a file, with its arguments and a `run`.

mod check;
mod completions;
mod diff;
mod dump;
mod examples;
mod generate;
mod import;
mod inputs;
mod pipeline;
mod schema;
mod site;
mod tblgen;
mod terminal;

use std::env;

use clap::{Parser, Subcommand as _};

use crate::diagnostic::Severity;
use crate::driver::Driver;

/// Define a compiler pass once; generate its options, create functions, registration, C API and
/// docs.
#[derive(Parser)]
#[command(name = "passgen", version, after_help = AFTER_HELP)]
enum Command {
    Generate(generate::Generate),
    Check(check::Check),
    Diff(diff::Diff),
    Pipeline(pipeline::Pipeline),
    Dump(dump::Dump),
    Import(import::Import),
    Site(site::Site),
    Schema(schema::Schema),
    Completions(completions::Completions),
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
    let mut driver = Driver::default();
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let first = arguments.first().and_then(|argument| argument.to_str());
    if first.is_some_and(Command::has_subcommand) || !tblgen::is_meant(&arguments) {
        match Command::parse() {
            Command::Generate(command) => command.run(&mut driver),
            Command::Check(command) => command.run(&mut driver),
            Command::Diff(command) => command.run(&mut driver),
            Command::Pipeline(command) => command.run(&mut driver),
            Command::Dump(command) => command.run(&mut driver),
            Command::Import(command) => command.run(&mut driver),
            Command::Site(command) => command.run(&mut driver),
            Command::Schema(_) => schema::Schema::run(&mut driver),
            Command::Completions(command) => command.run(&mut driver),
        }
    } else {
        match tblgen::Arguments::parse(&arguments) {
            Ok(command) => command.run(&mut driver),
            Err(message) => {
                driver.error(message);
                terminal::report(&driver);
                return 2;
            }
        }
    }
    terminal::report(&driver);
    driver.diagnostics.has(Severity::Error).into()
}
