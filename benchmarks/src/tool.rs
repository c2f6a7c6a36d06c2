//! Reading a compiler's tool: for the first time, and again from the cache.

use passgen_test_support::{scratch, test_tools, tool_path};

use crate::cost::{Cost, medians};
use crate::passgen;
use crate::report::{table, time};

pub fn run() {
    table("Tool | First | Again");
    for tool in [tool_path("mlir-opt"), test_tools().join("iree/bin/iree-opt")] {
        let [first, again] = medians(5, || {
            let mut check = passgen();
            check.env("XDG_CACHE_HOME", scratch("speed-tool"));
            check.args(["pipeline", "builtin.module(cse)", "--opt"]).arg(&tool);
            [Cost::of(&mut check), Cost::of(&mut check)]
        });
        let name = tool.file_name().unwrap().display();
        println!("| `{name}` | {} | {} |", time(first.wall), time(again.wall));
    }
}
