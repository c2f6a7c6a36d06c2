//! `passgen check`.

use clap::Args;

use super::examples::Examples;
use super::inputs::Inputs;
use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::driver::{self, Driver};
use crate::emit::Settings;
use crate::names;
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
    /// What C names start with, as for `generate`
    #[arg(long, default_value = names::c::DEFAULT_PREFIX, value_parser = driver::c_prefix)]
    prefix: String,
    #[command(flatten)]
    examples: Examples,
}

impl Check {
    pub fn run(self, driver: &mut Driver) {
        let request = Request { checks_libraries: true, ..self.inputs.request() };
        if let Some(model) = driver.load(&request, &Settings::default()) {
            self.check_outputs(&model, &mut driver.diagnostics);
            self.examples.check(&model, driver);
        }
        if self.deny_warnings {
            driver.deny_warnings();
        }
    }

    /// Reports what would stop a default `generate`. These are warnings here, because the Rust and
    /// the Markdown can still be written.
    fn check_outputs(&self, model: &Checked, diagnostics: &mut Diagnostics) {
        let mut refusals = Diagnostics::default();
        check::c::check(model, &self.prefix, &mut refusals);
        check::cpp::groups(model, false, &mut refusals);
        for refusal in refusals.sorted() {
            diagnostics.push(Diagnostic { severity: Severity::Warning, ..refusal.clone() });
        }
    }
}
