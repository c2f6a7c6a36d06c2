//! The program and the build script API, as a user runs them.

mod browse;
mod build_script;
mod check;
mod command_lines;
mod commands;
mod composed;
mod contracts;
mod crates;
mod declared;
mod diff;
mod import;
mod known;
mod limits;
mod manual;
mod markdown;
mod option_kinds;
mod order;
mod output;
mod pipeline;
mod pipeline_docs;
mod project;
mod rust;
mod site;
mod suggestions;
mod warnings;
mod whole_project;
