//! The arguments of `passgen explain`.

use std::path::PathBuf;

use clap::Args;

use super::shared::{Passes, Root};
use super::terminal;
use crate::check::is_dialect_or_operation;
use crate::commands::{Session, explain};
use crate::lowering::goal::Goal;

/// A run on real IR may take far longer than a question to a tool.
const TIMEOUT_SECONDS: &str = "600";

#[derive(Args)]
#[command(override_usage = "passgen explain [OPTIONS] --opt <TOOL> <PIPELINE> <INPUT.mlir>")]
#[command(mut_arg("opt", |opt| opt.required(true).help("Your compiler's mlir-opt, which runs the pipeline")))]
#[command(mut_arg("opt_timeout", |timeout| timeout.default_value(TIMEOUT_SECONDS)))]
pub struct Explain {
    /// Whatever `passgen pipeline` takes: text, flags, a file with either, or - for standard input
    pipeline: String,
    /// The IR to run it on, as text or bytecode. Any further flags of the pipeline go before it
    #[arg(value_name = "INPUT.mlir", required = true)]
    rest: Vec<PathBuf>,
    /// The dialects and operations that may remain, with commas between [default: the pipeline's `leaves`]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = name)]
    leaves: Vec<String>,
    /// Judge only what is inside such operations
    #[arg(long, value_name = "OP", value_parser = operation)]
    within: Option<String>,
    /// Print a pipeline that was run and reaches the goal
    #[arg(long)]
    repair: bool,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
    /// Print only the IR after the step with this number or flag; 0 is the input
    #[arg(long, value_name = "STEP", conflicts_with_all = ["repair", "json"])]
    print_after: Option<String>,
    #[command(flatten)]
    root: Root,
    #[command(flatten)]
    passes: Passes,
}

impl Explain {
    pub fn run(self, session: &mut Session) -> Option<String> {
        let Self { pipeline, mut rest, leaves, within, repair, json, print_after, root, passes } =
            self;
        let input = rest.pop()?;
        let flags = rest.iter().map(|flag| flag.display().to_string());
        let pipeline = [pipeline].into_iter().chain(flags).collect();
        let (goal, root) = (Goal { leaves, within }, root.root);
        let job = explain::Job {
            pipeline,
            input,
            root,
            goal,
            repairs: repair,
            is_json: json,
            print_after,
        };
        let printed = explain::run(session, passes.request(), job)?;
        terminal::remark(&printed.remarks);
        Some(printed.result)
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    let name = Some(text.trim().to_owned()).filter(|name| is_dialect_or_operation(name));
    name.ok_or("write a dialect or an operation as in IR, such as `llvm` or `func.return`")
}

fn operation(text: &str) -> Result<String, &'static str> {
    let name = name(text).ok().filter(|name| name.contains('.'));
    name.ok_or("write an operation as in IR, with its dialect, such as `gpu.module`")
}
