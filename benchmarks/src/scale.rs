//! 3,000 and 30,000 passes in one file.

use std::fs;

use passgen_tests::{mlir_include, scratch, tool};

use crate::cost::{Cost, medians};
use crate::definitions::{TABLEGEN, TOML};
use crate::report::{table, target, time};
use crate::{passgen, upstream};

const SIZES: [usize; 2] = [3_000, 30_000];
const ROUNDS: usize = 3;
/// Ten times the input also misses the caches more often. Quadratic work would give 100.
pub const LINEAR: f64 = 15.0;

pub fn run() {
    let folder = scratch("speed-scale");
    let mut ours = Vec::new();
    table("Input | Command | 3,000 | 30,000 | Growth | Memory, 3,000 | Memory, 30,000 | Growth");
    for (language, name, template) in [("TOML", "Big.toml", TOML), ("TableGen", "Big.td", TABLEGEN)]
    {
        let input = folder.join(name);
        let [small, large] = SIZES.map(|count| {
            template.write(&input, count);
            medians(ROUNDS, || {
                let [mut check, mut generate] = [passgen(), passgen()];
                check.arg("check").arg(&input).arg("-I").arg(mlir_include());
                generate.arg("generate").arg(&input).arg("-I").arg(mlir_include());
                generate.arg("--out").arg(scratch("speed-scale/out"));
                [Cost::of(&mut check), Cost::of(&mut generate), Cost::of(&mut generate)]
            })
        });
        for (at, command) in ["`check`", "`generate`", "`generate` again"].iter().enumerate() {
            print(language, command, [small[at], large[at]]);
            ours.push([small[at], large[at]]);
        }
    }

    let (input, output) = (folder.join("Big.td"), folder.join("Big.inc"));
    let [small, large] = SIZES.map(|count| {
        TABLEGEN.write(&input, count);
        let call = |program| upstream::call(program, "-gen-pass-decls", &input, &output);
        medians(ROUNDS, || [passgen(), tool("mlir-tblgen")].map(call))
    });
    print("TableGen", "`-gen-pass-decls`", [small[0], large[0]]);
    print("TableGen", "the same in mlir-tblgen", [small[1], large[1]]);
    fs::remove_dir_all(folder).unwrap();

    let is_linear =
        |[a, b]: &[Cost; 2]| b.cpu / a.cpu < LINEAR && b.megabytes / a.megabytes < LINEAR;
    target("time and memory grow linearly", ours.iter().all(is_linear));
    target("under 500 MB", ours.iter().all(|[_, large]| large.megabytes < 500.0));
}

fn print(language: &str, command: &str, [small, large]: [Cost; 2]) {
    println!(
        "| {language} | {command} | {} | {} | {:.1} | {:.0} MB | {:.0} MB | {:.1} |",
        time(small.cpu),
        time(large.cpu),
        large.cpu / small.cpu,
        small.megabytes,
        large.megabytes,
        large.megabytes / small.megabytes,
    );
}
