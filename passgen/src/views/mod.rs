//! What the program shows of definitions that no `generate` writes: the site, a snapshot, the TOML
//! of an import, the JSON Schema, and what callers write in each language.

pub mod callers;
pub mod explanation;
pub mod json_schema;
pub mod site;
pub mod snapshot;
pub mod terminal;
pub mod toml;
