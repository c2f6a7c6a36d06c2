//! What is known of a project's operations and dialects without being declared by its inputs.

use std::collections::BTreeMap;

use crate::source::Text;

/// The C++ class of a dialect, operation or interface.
#[derive(Clone, Debug, PartialEq)]
pub struct CppSpelling {
    pub name: Text,
    pub class: Text,
}

/// It comes from ODS records and from `--known` inputs, and is never generated or dumped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub dialects: Vec<CppSpelling>,
    /// The classes of operations and interfaces.
    pub anchors: Vec<CppSpelling>,
    /// Those that have an ODS record, by name in IR.
    pub operations: BTreeMap<String, Operation>,
}

/// What decides whether a pass can run on an operation, and where a pipeline finds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a trait of its own in ODS")]
pub struct Operation {
    /// Its name in IR.
    pub name: String,
    /// Only an operation that is isolated from above can be an anchor.
    pub is_isolated: bool,
    /// Whether it has `FunctionOpInterface`.
    pub is_function: bool,
    /// Whether it is known always to define a symbol, and so to stand only in a symbol table.
    pub is_symbol: bool,
    pub is_symbol_table: bool,
    /// The operations that can hold it, if it is known that no others can.
    pub parents: Vec<String>,
}

impl Operation {
    /// Whether IR can have this operation directly inside `parent`.
    pub fn stands_in(&self, parent: &Self) -> bool {
        match self.parents.as_slice() {
            [] => !self.is_symbol || parent.is_symbol_table,
            parents => parents.contains(&parent.name),
        }
    }
}
