//! The command `passgen schema`.

use clap::Args;

use super::terminal;
use crate::commands::Session;
use crate::targets::json_schema;

/// Print the JSON Schema of the TOML format, for editors
#[derive(Args)]
#[command(after_help = "Example:\n  passgen schema > passgen.schema.json")]
pub struct Schema;

impl Schema {
    pub fn run(session: &mut Session) {
        terminal::print(session, &json_schema::text());
    }
}
