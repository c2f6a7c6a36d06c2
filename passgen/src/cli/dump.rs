//! `passgen dump`.

use clap::Args;

use super::inputs::Inputs;
use super::terminal;
use crate::driver::Driver;
use crate::emit::{Settings, snapshot};

/// Print the checked definitions as JSON, which is itself an input
#[derive(Args)]
#[command(after_help = "Example:\n  passgen dump defs > interface.json")]
pub struct Dump {
    #[command(flatten)]
    inputs: Inputs,
}

impl Dump {
    pub fn run(self, driver: &mut Driver) {
        if let Some(checked) = driver.load(&self.inputs.request(), &Settings::default()) {
            terminal::print(driver, &snapshot::text(&checked));
        }
    }
}
