//! This program compiles GPU kernels to assembly, or runs any pass pipeline on them. A command line
//! that is not one of those two jobs is read as that of `mlir-opt`.

#![cfg_attr(not(feature = "default"), allow(unused, reason = "some code serves absent targets"))]

mod ir;
mod targets;

use std::env;
use std::error::Error;
use std::io::{self, Write as _};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgGroup, Parser};
use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::{Registry, runtime};

use crate::targets::Target;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Compiles GPU kernels to assembly, or runs any pass pipeline on them.
#[derive(Parser)]
#[command(version, group = ArgGroup::new("job").required(true))]
#[command(after_help = "Without --target and --statistics, it takes all flags of mlir-opt too.")]
struct Arguments {
    /// An MLIR file, or `-` for standard input.
    #[arg(default_value = "-")]
    file: String,
    /// Print the kernels' assembly for this target; for spirv, their SPIR-V modules.
    #[arg(long, group = "job")]
    target: Option<Target>,
    /// The processor to compile for; by default `gfx942`, `sm_90` or `pvc`.
    #[arg(long, conflicts_with = "pass_pipeline")]
    chip: Option<String>,
    /// Run this pipeline and print the module.
    #[arg(long, group = "job", value_name = "TEXT")]
    pass_pipeline: Option<String>,
    /// Report what the pipeline's Rust passes counted, on standard error.
    #[arg(long, conflicts_with = "target")]
    statistics: bool,
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.kind() == ErrorKind::UnknownArgument && !has_own_flag() => {
            return as_mlir_opt();
        }
        Err(help) if help.kind() == ErrorKind::DisplayHelp && has_flag("--help") => {
            // A reader that has gone needs no help.
            _ = help.print();
            return as_mlir_opt();
        }
        Err(error) => error.exit(),
    };
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn as_mlir_opt() -> ExitCode {
    passgen_mlir::run_opt("the flags of mlir-opt", &[generated_example::register_passes], |_| {})
}

fn has_own_flag() -> bool {
    ["--target", "--chip", "--statistics"].into_iter().any(has_flag)
}

fn has_flag(flag: &str) -> bool {
    env::args_os().any(|argument| argument.to_string_lossy().split('=').next() == Some(flag))
}

fn run(arguments: &Arguments) -> Result<()> {
    let context = ir::context();
    let manager = PassManager::new(&context);
    let mut statistics = Vec::new();
    if let Some(target) = arguments.target {
        target.add_pipeline(&manager, arguments.chip.as_deref())?;
    } else if let Some(text) = &arguments.pass_pipeline {
        statistics = add_pipeline(&manager, text)?;
    }

    let mut module = ir::parse(&context, &arguments.file)?;
    manager.run(&mut module).map_err(|_| "a pass failed")?;
    if arguments.statistics {
        for counters in statistics {
            eprint!("{counters}");
        }
    }
    match io::stdout().write_all(&output(arguments, &module)?) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn add_pipeline(manager: &PassManager, text: &str) -> Result<Vec<runtime::Statistics>> {
    let mut registry = Registry::new();
    generated_example::register_passes(&mut registry)?;
    let added = passgen_mlir::add_pipeline(manager, &registry, text)
        .map_err(|error| placed(&error, text))?;
    for warning in &added.warnings {
        eprintln!("warning: {}", placed(warning, text));
    }
    Ok(added.statistics)
}

/// Formats an error, followed by the line of `text` that it points at.
fn placed(error: &runtime::Error, text: &str) -> String {
    let Some(span) = error.span() else { return error.to_string() };
    let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let indent = text[start..span.start].chars().count();
    let width = text[span].chars().take_while(|&c| c != '\n').count().max(1);
    format!("{error}\n  {line}\n  {}{}", " ".repeat(indent), "^".repeat(width))
}

fn output(arguments: &Arguments, module: &Module) -> Result<Vec<u8>> {
    if arguments.target.is_none() {
        return Ok(module.as_operation().to_string().into_bytes());
    }
    match ir::device_code(module) {
        code if code.is_empty() => Err(format!("`{}` has no GPU kernels", arguments.file).into()),
        code => Ok(code),
    }
}
