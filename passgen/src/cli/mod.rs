//! The command line, which takes passgen's own commands or the arguments of mlir-tblgen.

mod build_rules;
mod command;
mod explain;
mod lsp;
mod shared;
mod tblgen;
mod terminal;
mod warnings;

use std::env;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory as _, FromArgMatches as _, Subcommand as _};

use crate::commands::Session;
use crate::programs::interrupt;
use command::Command;

/// Runs the program, and gives its exit status. A command fails by reporting an error.
#[must_use]
pub fn main() -> u8 {
    let mut session = Session::default();
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let first = arguments.first().and_then(|argument| argument.to_str());
    // A command's arguments are never response files: in pipeline text, `@name` is a hook.
    let is_command = first.is_some_and(Command::has_subcommand);
    let result = match if is_command { Ok(None) } else { tblgen::Arguments::parse(arguments) } {
        Ok(None) => interrupt::after(|| run_command(&mut session)),
        Ok(Some(arguments)) => arguments.run(&mut session),
        Err(bad_usage) => {
            session.error(bad_usage);
            terminal::report(&session);
            return 2;
        }
    };
    terminal::print(&mut session, &result.unwrap_or_default());
    terminal::report(&session);
    session.has_failed().into()
}

fn run_command(session: &mut Session) -> Option<String> {
    let matches = Command::command().get_matches();
    if let Some((_, of_command)) = matches.subcommand() {
        session.diagnostics.policy.everywhere = warnings::levels(of_command);
        if has_idle_tool_argument(of_command) {
            let message = "`--opt-arg` needs `--opt TOOL` or a `tool:PROGRAM`";
            Command::command().error(ErrorKind::MissingRequiredArgument, message).exit();
        }
    }
    Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).run(session)
}

fn has_idle_tool_argument(matches: &ArgMatches) -> bool {
    let values = |id: &str| matches.try_get_raw(id).ok().flatten().into_iter().flatten();
    let mut inputs = matches.ids().flat_map(|id| values(id.as_str()));
    let names_tool = inputs.any(|value| shared::input(value.as_ref()).program().is_some());
    values("opt_arg").next().is_some()
        && values("opt").chain(values("same_as")).next().is_none()
        && !names_tool
}
