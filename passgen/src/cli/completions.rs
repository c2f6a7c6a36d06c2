//! `passgen completions`.

use clap::{Args, CommandFactory as _};
use clap_complete::Shell;

use super::{Command, terminal};
use crate::commands::Session;

/// Print the script that completes passgen's command line in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  \
    passgen completions bash > ~/.local/share/bash-completion/completions/passgen")]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self, session: &mut Session) {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "passgen", &mut script);
        terminal::print(session, &String::from_utf8_lossy(&script));
    }
}
