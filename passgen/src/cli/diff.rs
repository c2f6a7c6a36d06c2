//! `passgen diff`.

use std::path::PathBuf;

use clap::Args;

use super::inputs::TableGen;
use super::terminal;
use crate::driver::{self, Driver};
use crate::{diff, names};

/// List the changes to an interface as Markdown, and fail if one breaks callers
#[derive(Args)]
#[command(after_help = "Example:\n  passgen diff interface.json defs")]
pub struct Diff {
    /// The earlier definitions: a file, a folder or a snapshot
    old: PathBuf,
    /// The later definitions
    new: PathBuf,
    /// What C names start with
    #[arg(long, default_value = names::c::DEFAULT_PREFIX, value_parser = driver::c_prefix)]
    prefix: String,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Diff {
    pub fn run(self, driver: &mut Driver) {
        let sides =
            [self.old, self.new].map(|it| driver.load_quietly(&self.tablegen.request(&[it])));
        let [Some(old), Some(new)] = sides else { return };
        let changes = diff::compare(&old, &new, &self.prefix);
        terminal::print(driver, &diff::markdown(&changes));
        match changes.iter().filter(|change| change.is_break()).count() {
            0 => {}
            1 => driver.error("1 change breaks callers"),
            count => driver.error(format!("{count} changes break callers")),
        }
    }
}
