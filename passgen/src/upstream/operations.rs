//! The operations of MLIR that a pass can run on, which are those that are isolated from above,
//! and where each stands in IR.

use std::sync::LazyLock;

use crate::model::{Model, Operation};

/// Each line has a name and its facts, which a test holds against MLIR's `.td` files:
///
/// - `function`: it has `FunctionOpInterface`.
/// - `symbol`: it always defines a symbol, and so stands only in a `table` of symbols.
/// - `in=PARENT`: it stands in `PARENT`, and not directly in a `builtin.module`.
const ISOLATED: &str = "\
    acc.firstprivate.recipe symbol
    acc.global_ctor symbol
    acc.global_dtor symbol
    acc.private.recipe symbol
    acc.reduction.recipe symbol
    acc.routine
    async.func function symbol
    builtin.module table
    emitc.class symbol table
    emitc.expression
    emitc.file table
    emitc.func function symbol
    func.func function symbol
    gpu.all_reduce
    gpu.func function symbol in=gpu.module
    gpu.module symbol table
    irdl.dialect symbol table
    llvm.func function symbol
    llvm.mlir.alias symbol
    llvm.mlir.global symbol
    llvm.mlir.ifunc symbol
    ml_program.func function symbol
    ml_program.subgraph function symbol
    omp.declare_mapper symbol
    omp.declare_reduction symbol
    omp.private
    omp.target
    pdl.pattern
    pdl_interp.func function symbol
    shape.func function symbol
    shape.function_library symbol table
    smt.solver
    spirv.ARM.Graph function symbol in=spirv.module
    spirv.func function symbol in=spirv.module
    spirv.module table
    transform.alternatives
    transform.named_sequence function symbol
    transform.structured.replace
    wasmssa.func function symbol
    wasmssa.global symbol";

static OF_MLIR: LazyLock<Vec<Operation>> = LazyLock::new(|| ISOLATED.lines().map(row).collect());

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
