//! The operations of MLIR that a pass can run on, which are those that are isolated from above,
//! and where each stands in IR.

use std::sync::LazyLock;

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

/// An operation of MLIR that is isolated from above.
#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    facts: &'static str,
}

impl Operation {
    pub fn all() -> impl Iterator<Item = Self> {
        ISOLATED.lines().map(str::trim_start).map(|line| {
            let (name, facts) = line.split_once(' ').unwrap_or((line, ""));
            Self { name, facts }
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        static ALL: LazyLock<Vec<Operation>> = LazyLock::new(|| Operation::all().collect());
        ALL.iter().copied().find(|operation| operation.name == name)
    }

    pub fn is_function(self) -> bool {
        self.has("function")
    }

    /// The operation that holds this one, unless that can be a `builtin.module`.
    pub fn parent(self) -> Option<&'static str> {
        self.facts.split(' ').find_map(|fact| fact.strip_prefix("in="))
    }

    /// Whether IR has this operation directly inside `parent`.
    pub fn stands_in(self, parent: Self) -> bool {
        match self.parent() {
            Some(usual) => usual == parent.name,
            None => !self.has("symbol") || parent.has("table"),
        }
    }

    fn has(self, wanted: &str) -> bool {
        self.facts.split(' ').any(|fact| fact == wanted)
    }
}
