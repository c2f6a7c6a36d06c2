//! `passgen pipeline`.

use std::path::PathBuf;

use clap::Args;

use super::inputs::TableGen;
use super::terminal;
use crate::diagnostic::Severity;
use crate::driver::Driver;
use crate::pipeline::Checker;
use crate::source::SourceFile;

/// Check pipeline text against definitions, and print it in normal form
#[derive(Args)]
#[command(after_help = "Example:\n  \
    passgen pipeline 'builtin.module(rocdl-attach-target{chip=gfx942})' --defs defs")]
pub struct Pipeline {
    /// What `mlir-opt --pass-pipeline` takes
    text: String,
    /// The definitions of the passes that it names
    #[arg(long, value_name = "INPUT", required = true, num_args = 1..)]
    defs: Vec<PathBuf>,
    /// Also print the options that have their default
    #[arg(long)]
    defaults: bool,
    /// The outermost operation of the IR
    #[arg(long, value_name = "OPERATION", default_value = "builtin.module")]
    root: String,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Pipeline {
    pub fn run(self, driver: &mut Driver) {
        let Some(checked) = driver.load_quietly(&self.tablegen.request(&self.defs)) else { return };
        let source =
            SourceFile { path: "<pipeline>".into(), text: self.text.clone(), included_at: None };
        let file = driver.sources.add(source);
        let normal = Checker::new(&checked, file, self.defaults, &mut driver.diagnostics)
            .pipeline(&self.text, &self.root);
        if self.deny_warnings {
            driver.deny_warnings();
        }
        if !driver.diagnostics.has(Severity::Error) {
            terminal::print(driver, &(normal + "\n"));
        }
    }
}
