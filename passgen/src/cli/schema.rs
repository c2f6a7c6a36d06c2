//! `passgen schema`.

use clap::Args;

use super::terminal;
use crate::driver::Driver;
use crate::emit::json_schema;

/// Print the JSON Schema of the TOML format, for editors
#[derive(Args)]
#[command(after_help = "Example:\n  passgen schema > passgen.schema.json")]
pub struct Schema;

impl Schema {
    pub fn run(driver: &mut Driver) {
        terminal::print(driver, &json_schema::text());
    }
}
