//! The arguments of `passgen dump`.

use clap::Args;

use super::inputs::Inputs;
use super::terminal;
use crate::commands::Session;
use crate::targets::{Settings, snapshot};

/// Print the checked definitions as JSON, which is itself an input
#[derive(Args)]
#[command(after_help = "Example:\n  passgen dump defs > interface.json")]
pub struct Dump {
    #[command(flatten)]
    inputs: Inputs,
}

impl Dump {
    pub fn run(self, session: &mut Session) {
        if let Some(checked) = session.load(&self.inputs.request(), &Settings::default()) {
            terminal::print(session, &snapshot::text(&checked));
        }
    }
}
