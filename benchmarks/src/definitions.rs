//! Writes inputs of any size.

use std::fs::File;
use std::io::{BufWriter, Write as _};
use std::path::Path;

/// Text in which one part repeats, with its number for each `%`.
#[derive(Clone, Copy)]
pub struct Template {
    pub start: &'static str,
    pub repeated: &'static str,
    pub end: &'static str,
}

impl Template {
    pub fn write(self, path: &Path, count: usize) {
        let mut file = BufWriter::new(File::create(path).unwrap());
        let parts = (0..count).map(|number| self.repeated.replace('%', &number.to_string()));
        for part in [self.start.to_owned()].into_iter().chain(parts).chain([self.end.to_owned()]) {
            file.write_all(part.as_bytes()).unwrap();
        }
        file.flush().unwrap();
    }
}

/// Passes with a description and three options each.
pub const TOML: Template = Template {
    start: r#"format = 1
group.name = "Big"
enum.Mode.values = [{ flag = "a" }, { flag = "b" }]
"#,
    repeated: r#"
[[pass]]
flag = "pass-number-%"
anchor = "func.func"
summary = "Does the work of pass %, in one sentence."
description = """
A paragraph that explains pass % at the usual length, with `code` in it,
over two lines.
"""
dialects = ["arith", "scf"]

[[pass.option]]
flag = "count"
type = "u32"
default = 4
help = "What the option count means here."

[[pass.option]]
flag = "label"
type = "string"
default = "x"
help = "What the option label means here."

[[pass.option]]
flag = "mode"
type = "Mode"
default = "a"
help = "What the option mode means here."
"#,
    end: "",
};

/// The same passes as [`TOML`].
pub const TABLEGEN: Template = Template {
    start: "include \"mlir/Pass/PassBase.td\"\n",
    repeated: r#"
def PassNumber% : Pass<"pass-number-%", "::mlir::func::FuncOp"> {
  let summary = "Does the work of pass %, in one sentence.";
  let description = [{
    A paragraph that explains pass % at the usual length, with `code` in it,
    over two lines.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::scf::SCFDialect"];
  let options = [
    Option<"count", "count", "unsigned", "4", "What the option count means here.">,
    Option<"label", "label", "std::string", "\"x\"", "What the option label means here.">,
    Option<"mode", "mode", "Mode", "Mode::A", "What the option mode means here.",
           [{::llvm::cl::values(clEnumValN(Mode::A, "a", ""), clEnumValN(Mode::B, "b", ""))}]>
  ];
}
"#,
    end: "",
};
