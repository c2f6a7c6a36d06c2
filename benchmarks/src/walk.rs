//! `passgen_mlir::walk` on growing modules, beside melior's own walk.

use std::process::Command;

use passgen_test_support::Run;

use crate::cost::{median, run_rounds};
use crate::release;
use crate::report::{table, time};

pub fn run() {
    let program = release("passgen-benchmarks-plugin").join("walk");
    table("Module | Operations | melior | `walk` | Ratio | `walk`, erasing");
    for (shape, title) in [("block", "One block"), ("functions", "Small functions")] {
        for count in ["1,000", "10,000", "100,000"] {
            let [melior, ours, erasing] = ["melior", "walk", "erase"].map(|way| {
                let mut walk = Command::new(&program);
                walk.args([way, shape, &count.replace(',', "")]);
                median(
                    run_rounds(21, || walk.succeeds().stdout.trim().parse().unwrap()).into_iter(),
                )
            });
            let (ratio, [melior, ours, erasing]) =
                (ours / melior, [melior, ours, erasing].map(time));
            println!("| {title} | {count} | {melior} | {ours} | {ratio:.1} | {erasing} |");
        }
    }
}
