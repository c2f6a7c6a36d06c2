//! Where a pass goes in a pipeline that starts at a module.

use super::ANY;
use crate::model::{Anchor, Pass};

const ROOT: &str = "builtin.module";

/// Operations of MLIR that cannot stand directly in a module, each after the one that holds it.
const PARENTS: [[&str; 2]; 3] = [
    ["gpu.module", "gpu.func"],
    ["spirv.module", "spirv.func"],
    ["spirv.module", "spirv.ARM.Graph"],
];

/// The anchors between the module and `pass`, outermost first.
pub fn path(pass: &Pass) -> Vec<&str> {
    match &pass.anchor {
        Anchor::Operation(name) if name.value != ROOT => {
            let nested = PARENTS.iter().find(|[_, child]| *child == name.value);
            nested.map_or_else(|| vec![name.as_str()], |path| path.to_vec())
        }
        Anchor::Interface(_) => vec![ANY],
        _ => Vec::new(),
    }
}

/// The pipeline that runs only `pass`, with the option text `options`.
pub fn pipeline(pass: &Pass, options: &str) -> String {
    let anchors = [ROOT].into_iter().chain(path(pass));
    anchors.rfold(call(pass, options), |inner, anchor| format!("{anchor}({inner})"))
}

/// `pass` as one step of a pipeline.
pub fn call(pass: &Pass, options: &str) -> String {
    match options.trim() {
        "" => pass.flag.to_string(),
        options => format!("{}{{{options}}}", pass.flag),
    }
}
