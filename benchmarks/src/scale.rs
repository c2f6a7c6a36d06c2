//! 3,000 and 30,000 passes in one file.

use std::fs;
use std::path::{Path, PathBuf};

use passgen_test_support::{scratch, tool};

use crate::cost::{Cost, Pair};
use crate::definitions::{TABLEGEN, TOML, Template};
use crate::report::{table, target, time};
use crate::{passgen, reading, upstream};

const SIZES: [usize; 2] = [3_000, 30_000];
const ROUNDS: usize = 5;
/// Ten times the input also misses the caches more often. Quadratic work would give 100.
pub const LINEAR: f64 = 15.0;

pub fn run() {
    let folder = scratch("speed-scale");
    let (toml, tablegen) = (inputs(TOML, "Big.toml"), inputs(TABLEGEN, "Big.td"));
    let mut ours = Vec::new();
    table("Input | Command | 3,000 | 30,000 | Growth | Memory, 3,000 | Memory, 30,000 | Growth");
    for (language, inputs) in [("TOML", &toml), ("TableGen", &tablegen)] {
        let out = |input: &Path| input.with_file_name("out");
        let generate =
            |input: &Path| Cost::of(reading("generate", &[input]).arg("--out").arg(out(input)));
        ours.extend([
            row(language, "`check`", inputs, |input| Cost::of(&mut reading("check", &[input]))),
            row(language, "`generate`", inputs, |input| {
                let _ = fs::remove_dir_all(out(input));
                generate(input)
            }),
            row(language, "`generate` again", inputs, generate),
        ]);
    }
    let call = |program, input: &Path| {
        upstream::call(program, "-gen-pass-decls", input, &input.with_extension("inc"))
    };
    row("TableGen", "`-gen-pass-decls`", &tablegen, |input| call(passgen(), input));
    row("TableGen", "the same in mlir-tblgen", &tablegen, |input| call(tool("mlir-tblgen"), input));
    fs::remove_dir_all(folder).unwrap();

    let is_linear = |&Pair { medians: [small, large], ratio }: &Pair| {
        ratio < LINEAR && large.megabytes / small.megabytes < LINEAR
    };
    target("time and memory grow linearly", ours.iter().all(is_linear));
    target("under 500 MB", ours.iter().all(|growth| growth.medians[1].megabytes < 500.0));
}

/// A file of each size, alone in its folder.
fn inputs(template: Template, name: &str) -> [PathBuf; 2] {
    SIZES.map(|count| {
        let input = scratch(&format!("speed-scale/{count}-{name}")).join(name);
        template.write(&input, count);
        input
    })
}

fn row(language: &str, command: &str, inputs: &[PathBuf; 2], run: impl Fn(&Path) -> Cost) -> Pair {
    let pair = Pair::of(ROUNDS, || inputs.each_ref().map(|input| run(input)));
    let [small, large] = pair.medians;
    println!(
        "| {language} | {command} | {} | {} | {:.1} | {:.0} MB | {:.0} MB | {:.1} |",
        time(small.cpu),
        time(large.cpu),
        pair.ratio,
        small.megabytes,
        large.megabytes,
        large.megabytes / small.megabytes,
    );
    pair
}
