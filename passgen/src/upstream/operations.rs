//! The operations of MLIR that a pass can run on, which are those that are isolated from above,
//! and where each stands in IR.

use std::sync::LazyLock;

use super::classes::ANCHORS;
use crate::model::{Model, Operation};

static OF_MLIR: LazyLock<Vec<Operation>> =
    LazyLock::new(|| ANCHORS.lines().map(row).filter(|row| row.name.contains('.')).collect());

fn row(line: &str) -> Operation {
    let mut words = line.split_ascii_whitespace();
    let name = words.next().unwrap_or_default().to_owned();
    let has = |fact| words.clone().any(|word| word == fact);
    Operation {
        name,
        is_isolated: true,
        is_function: has("function"),
        is_symbol: has("symbol"),
        is_symbol_table: has("table"),
        parents: words.filter_map(|word| word.strip_prefix("in=")).map(str::to_owned).collect(),
    }
}

/// The operation that has this `name` in IR, be it MLIR's or in the catalog of `model`.
pub fn named<'a>(model: &'a Model, name: &str) -> Option<&'a Operation> {
    let of_mlir = OF_MLIR.iter().find(|operation| operation.name == name);
    of_mlir.or_else(|| model.catalog.operations.get(name))
}

/// The kind of function that belongs in `holder` alone, as `gpu.func` does in `gpu.module`.
pub fn own_function<'a>(model: &'a Model, holder: &str) -> Option<&'a Operation> {
    isolated(model).filter(|known| known.is_function && known.parents == [holder]).last()
}

/// Whether the operation called `name` is known to be a function.
pub fn is_function(model: &Model, name: &str) -> bool {
    named(model, name).is_some_and(|known| known.is_function)
}

/// Every operation that a pass is known to be able to run on.
pub fn isolated(model: &Model) -> impl Iterator<Item = &Operation> {
    OF_MLIR.iter().chain(model.catalog.operations.values()).filter(|known| known.is_isolated)
}
