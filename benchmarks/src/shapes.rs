//! Inputs that grow in other ways than by their number of passes, where quadratic work could hide.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::scratch;

use crate::cost::{Cost, Pair};
use crate::definitions::Template;
use crate::reading;
use crate::report::{table, target, time};
use crate::scale::LINEAR;

const SIZES: [usize; 2] = [1_000, 10_000];

const GROUP: &str = "format = 1\ngroup.name = 'Big'\n";
const PASS: &str = "format = 1\ngroup.name = 'Big'\n[[pass]]\nflag = 'p'\nsummary = 'S.'\n";
const BASE: &str = "include \"mlir/Pass/PassBase.td\"\n";

struct Shape {
    name: &'static str,
    /// With an `%`, each repeat is a file of its own.
    file: &'static str,
    text: Template,
    exit: i32,
    /// Runs on the input, with the number of repeats.
    command: fn(&Path, usize) -> Command,
}

const fn shape(name: &'static str, [start, repeated, end]: [&'static str; 3]) -> Shape {
    Shape {
        name,
        file: "Big.toml",
        text: Template { start, repeated, end },
        exit: 0,
        command: generate,
    }
}

fn generate(input: &Path, _: usize) -> Command {
    writing("generate", input)
}

fn import(input: &Path, _: usize) -> Command {
    writing("import", input)
}

fn writing(name: &str, input: &Path) -> Command {
    let mut command = reading(name, &[input]);
    command.arg("--out").arg(scratch("speed-shapes/out"));
    command
}

/// Checks text that names `count` passes which `input` does not define.
fn unknown_passes(input: &Path, count: usize) -> Command {
    let passes: Vec<_> = (0..count).map(|number| format!("q{number}")).collect();
    let mut command = reading("pipeline", &[format!("builtin.module({})", passes.join(","))]);
    command.arg("--defs").arg(input);
    command
}

const fn imported(name: &'static str, repeated: &'static str) -> Shape {
    Shape { file: "Big.td", command: import, ..shape(name, [BASE, repeated, ""]) }
}

const SHAPES: [Shape; 13] = [
    Shape {
        file: "%.toml",
        ..shape(
            "Groups, each with a pass and an enum",
            [
                "",
                "format = 1\ngroup.name = 'G%'\nenum.E%.values = [{ flag = 'a' }]\n\
                 [[pass]]\nflag = 'p%'\nsummary = 'S.'\n\
                 option = [{ flag = 'o', type = 'E%', default = 'a', help = 'H.' }]\n",
                "",
            ],
        )
    },
    shape(
        "Passes, each with an enum",
        [
            GROUP,
            "[enum.E%]\nvalues = [{ flag = 'a' }]\n[[pass]]\nflag = 'p%'\nsummary = 'S.'\n\
             option = [{ flag = 'o', type = 'E%', default = 'a', help = 'H.' }]\n",
            "",
        ],
    ),
    Shape {
        file: "Big.td",
        ..shape(
            "The same in TableGen",
            [
                BASE,
                r#"def P% : Pass<"p%"> { let summary = "S."; let options = [
                     Option<"o", "o", "E%", "E%::A", "H.",
                            [{::llvm::cl::values(clEnumValN(E%::A, "a", ""))}]>]; }
                "#,
                "",
            ],
        )
    },
    shape(
        "Options of one pass",
        [PASS, "[[pass.option]]\nflag = 'o%'\ntype = 'u32'\nhelp = 'H.'\n", ""],
    ),
    shape(
        "Values of one enum",
        [
            PASS,
            "[[enum.E.values]]\nflag = 'v%'\n",
            "[[pass.option]]\nflag = 'o'\ntype = 'E'\ndefault = 'v0'\nhelp = 'H.'\n",
        ],
    ),
    Shape { exit: 1, ..shape("Errors: unknown keys", [GROUP, "[[pass]]\nflags = 'p%'\n", ""]) },
    Shape { exit: 1, ..shape("Errors: duplicate flags", [GROUP, "[[pass]]\nflag = 'p'\n", ""]) },
    Shape {
        exit: 1,
        ..shape(
            "Errors: unknown types, among as many enums",
            [
                GROUP,
                "[enum.Mode%]\nvalues = [{ flag = 'a' }]\n[[pass]]\nflag = 'p%'\nsummary = 'S.'\n\
                 option = [{ flag = 'o', type = 'Mood%', help = 'H.' }]\n",
                "",
            ],
        )
    },
    imported(
        "`import`: passes, all with the same option",
        r#"def P% : Pass<"p%"> { let options = [Option<"o", "o", "int", "1", "H.">]; }
        "#,
    ),
    imported(
        "`import`: passes, each with its own option",
        r#"def P% : Pass<"p%"> { let options = [Option<"o%", "o%", "int", "1", "H.">]; }
        "#,
    ),
    imported(
        "`import`: pairs of passes, each with an option set",
        r##"foreach x = ["a", "b"] in
             def P%#x : Pass<"p%"#x> { let options = [Option<"o", "o", "int", "1", "H%.">]; }
        "##,
    ),
    imported(
        "`import`: passes, each with an enum",
        r#"def P% : Pass<"p%"> { let options = [Option<"o", "o", "E%", "E%::A", "H.",
             [{::llvm::cl::values(clEnumValN(E%::A, "a", ""))}]>]; }
        "#,
    ),
    Shape {
        command: unknown_passes,
        exit: 1,
        ..shape(
            "`pipeline`: unknown passes, among as many known",
            [GROUP, "[[pass]]\nflag = 'p%'\n", ""],
        )
    },
];

pub fn run() {
    let mut is_linear = true;
    table("Input | 1,000 | 10,000 | Growth");
    for shape in SHAPES {
        let inputs = SIZES.map(|count| (shape.write(count), count));
        let cost = |(input, count): &(PathBuf, usize)| {
            Cost::of_exit(&mut (shape.command)(input, *count), shape.exit)
        };
        let Pair { medians: [small, large], ratio } = Pair::of(5, || inputs.each_ref().map(cost));
        println!("| {} | {} | {} | {ratio:.1} |", shape.name, time(small.cpu), time(large.cpu));
        is_linear &= ratio < LINEAR;
    }
    target("time grows linearly", is_linear);
}

impl Shape {
    fn write(&self, count: usize) -> PathBuf {
        let mut input = scratch(&format!("speed-shapes/{count}"));
        if self.file.contains('%') {
            for number in 0..count {
                let numbered = |text: &str| text.replace('%', &number.to_string());
                fs::write(input.join(numbered(self.file)), numbered(self.text.repeated)).unwrap();
            }
        } else {
            input.push(self.file);
            self.text.write(&input, count);
        }
        input
    }
}
