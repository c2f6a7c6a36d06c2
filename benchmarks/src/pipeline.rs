//! Adding a declared pipeline to a pass manager, beside parsing its text.

use std::process::Command;

use passgen_test_support::Run;

use crate::cost::{Cost, medians};
use crate::release;
use crate::report::{table, target, time};

/// One pipeline would be lost in the time that MLIR takes to start.
const TIMES: u32 = 10_000;

pub fn run() {
    let program = release("passgen-benchmarks-plugin").join("add-pipeline");
    let add = |way: &str, times: u32| {
        let mut command = Command::new(&program);
        command.args([way, &times.to_string()]);
        command
    };
    let ways = ["declared", "text", "mlir"];
    let printed = ways.map(|way| add(way, 1).succeeds().stdout);
    assert!(printed.iter().all(|passes| *passes == printed[0]), "{printed:?}");

    let once = medians(7, || ways.map(|way| Cost::of(&mut add(way, 1))));
    let many = medians(21, || ways.map(|way| Cost::of(&mut add(way, 1 + TIMES))));
    let [declared, text, mlir] = [0, 1, 2].map(|way| many[way].cpu - once[way].cpu);
    table("Declared | `add_pipeline` | MLIR's parser");
    println!("| {} | {} | {} |", time(declared), time(text), time(mlir));
    target("no slower than `add_pipeline` on the text", declared <= text);
}
