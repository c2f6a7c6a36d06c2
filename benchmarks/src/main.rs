//! Measures passgen beside mlir-tblgen, clap and C++, and prints a Markdown table for each row.
//!
//! `cargo bench -p passgen-benchmarks -- [ROW]...` runs the named rows, or all of them.

mod cold_build;
mod cost;
mod definitions;
mod editor;
mod explain;
mod pass;
mod pipeline;
mod rebuild;
mod report;
mod scale;
mod shapes;
mod tool;
mod upstream;
mod walk;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::{env, fs};

use passgen_test_support::{Run, cargo, mlir_include, side_target};

const ROWS: [(&str, fn()); 12] = [
    ("batch", upstream::batch),
    ("drop-in", upstream::drop_in),
    ("scale", scale::run),
    ("shapes", shapes::run),
    ("cold-build", cold_build::run),
    ("rebuild", rebuild::run),
    ("pass", pass::run),
    ("walk", walk::run),
    ("pipeline", pipeline::run),
    ("tool", tool::run),
    ("explain", explain::run),
    ("editor", editor::run),
];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let wanted: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names = ROWS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: there is no row `{unknown}`; the rows are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in ROWS {
        if wanted.is_empty() || wanted.iter().any(|choice| choice == name) {
            println!("## {name}");
            run();
            let load = fs::read_to_string("/proc/loadavg").unwrap();
            println!("\nLoad average: {}\n", load.split(' ').next().unwrap());
        }
    }
    ExitCode::SUCCESS
}

/// The program under measurement: `$PASSGEN`, or else a release build of this checkout.
static PASSGEN: LazyLock<PathBuf> = LazyLock::new(|| {
    env::var_os("PASSGEN").map_or_else(|| release("passgen").join("passgen"), PathBuf::from)
});

fn passgen() -> Command {
    Command::new(&*PASSGEN)
}

/// One of passgen's commands on `inputs`, which may include MLIR's files.
fn reading(command: &str, inputs: &[impl AsRef<OsStr>]) -> Command {
    let mut passgen = passgen();
    passgen.arg(command).args(inputs).arg("-I").arg(mlir_include());
    passgen
}

/// Builds `package` for release, and returns the folder that it is in.
fn release(package: &str) -> PathBuf {
    let build = ["build", "--release", "--package", package, "--target-dir"];
    cargo().args(build).arg(side_target()).succeeds();
    side_target().join("release")
}
