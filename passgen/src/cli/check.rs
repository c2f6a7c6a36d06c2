//! The arguments of `passgen check`.

use clap::Args;

use super::examples::Examples;
use super::inputs::Inputs;
use super::settings::Prefix;
use crate::commands::{Session, check};

/// Report every mistake, across all inputs together
#[derive(Args)]
#[command(after_help = "Example:\n  passgen check defs --deny-warnings")]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    prefix: Prefix,
    #[command(flatten)]
    examples: Examples,
}

impl Check {
    pub fn run(self, session: &mut Session) {
        let tool = self.examples.tool();
        check::run(session, self.inputs.request(), self.prefix.prefix, tool.as_ref());
        if self.deny_warnings {
            session.deny_warnings();
        }
    }
}
