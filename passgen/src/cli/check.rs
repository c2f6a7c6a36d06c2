//! `passgen check`.

use clap::Args;

use super::examples::Examples;
use super::inputs::Inputs;
use crate::driver::Driver;
use crate::emit::Settings;
use crate::read::Request;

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
    examples: Examples,
}

impl Check {
    pub fn run(self, driver: &mut Driver) {
        let request = Request { checks_libraries: true, ..self.inputs.request() };
        if let Some(model) = driver.load(&request, &Settings::default()) {
            self.examples.check(&model, driver);
        }
        if self.deny_warnings {
            driver.deny_warnings();
        }
    }
}
