//! MLIR's own pass files, beside mlir-tblgen.

use std::path::Path;
use std::process::Command;

use passgen_test_support::{mlir_include, scratch, tool, upstream_pass_files};

use crate::cost::{Cost, Pair, median};
use crate::report::{table, target, time};
use crate::{passgen, reading};

const BACK_ENDS: [&str; 4] =
    ["-gen-pass-decls", "-gen-pass-capi-header", "-gen-pass-capi-impl", "-gen-pass-doc"];

/// One `generate` call, against a call of mlir-tblgen for each file and back end.
pub fn batch() {
    let files = upstream_pass_files();
    let Pair { medians: [ours, theirs], ratio } = Pair::of(21, || {
        let out = scratch("speed-batch");
        let mut generate = reading("generate", &files);
        let ours = Cost::of(generate.args(["--emit", "cpp,markdown", "--out"]).arg(&out));
        let calls = files.iter().flat_map(|file| BACK_ENDS.map(|back_end| (file, back_end)));
        let costs = calls.zip(0..).map(|((file, back_end), number)| {
            call(tool("mlir-tblgen"), back_end, file, &out.join(format!("{number}.inc")))
        });
        [ours, costs.fold(Cost::default(), Cost::then)]
    });
    table("passgen | mlir-tblgen | Times faster");
    println!("| {} | {} | {ratio:.1} |", time(ours.cpu), time(theirs.cpu));
    target("at least 20 times faster", ratio >= 20.0);
}

/// The same command line for both programs.
pub fn drop_in() {
    let out = scratch("speed-drop-in");
    let mut ratios = Vec::new();
    table("File | passgen | mlir-tblgen | Times faster | In its worst back end");
    for file in upstream_pass_files() {
        let pairs = BACK_ENDS.map(|back_end| {
            Pair::of(41, || {
                let ours = call(passgen(), back_end, &file, &out.join("ours"));
                [ours, call(tool("mlir-tblgen"), back_end, &file, &out.join("theirs"))]
            })
        });
        let [ours, theirs] =
            [0, 1].map(|side| pairs.iter().map(|pair| pair.medians[side].cpu).sum::<f64>());
        let worst = pairs.iter().map(|pair| pair.ratio).fold(f64::INFINITY, f64::min);
        let name = file.strip_prefix(mlir_include().join("mlir")).unwrap().display();
        let ratio = theirs / ours;
        let (ours, theirs) = (time(ours / 4.0), time(theirs / 4.0));
        println!("| {name} | {ours} | {theirs} | {ratio:.1} | {worst:.1} |");
        ratios.push((ratio, worst));
    }
    let file = ratios.iter().map(|&(ratio, _)| ratio).fold(f64::INFINITY, f64::min);
    let call = ratios.iter().map(|&(_, worst)| worst).fold(f64::INFINITY, f64::min);
    let median = median(ratios.iter().map(|&(ratio, _)| ratio));
    println!(
        "\nTimes faster: median file {median:.2}, worst file {file:.2}, worst call {call:.2}."
    );
    target("at least 1.5 times faster on the median file", median >= 1.5);
    target("slower on no file, in any back end", call >= 1.0);
}

/// Runs one back end with mlir-tblgen's command line.
pub fn call(mut program: Command, back_end: &str, file: &Path, output: &Path) -> Cost {
    Cost::of(program.arg(back_end).arg(file).arg("-I").arg(mlir_include()).arg("-o").arg(output))
}
