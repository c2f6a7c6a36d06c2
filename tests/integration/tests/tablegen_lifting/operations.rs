//! The built-in table of operations that passes run on, against MLIR's `.td` files.

use std::collections::BTreeMap;
use std::process::Command;

use passgen_test_support::{Run, mlir_include, tool};

use crate::classes;

/// The facts of each operation that is isolated from above, as the table spells them.
fn installed() -> BTreeMap<String, String> {
    let mut grep = Command::new("grep");
    grep.args(["-rl", "--include=*.td", "IsolatedFromAbove"]).arg(mlir_include().join("mlir"));
    let mut operations = BTreeMap::new();
    for file in grep.succeeds().stdout.lines() {
        let mut tblgen = tool("mlir-tblgen");
        let code = tblgen.args(["-gen-op-decls", file, "-I"]).arg(mlir_include()).succeeds().stdout;
        let classes = code.split("\nclass ").filter_map(|class| class.split_once('\n'));
        let isolated = classes.filter(|(bases, _)| bases.contains("::IsIsolatedFromAbove"));
        let isolated: Vec<_> = isolated.collect();
        let name_in = |body: &str| {
            let (_, getter) = body.split_once("getOperationName()").unwrap();
            getter.split('"').nth(1).unwrap().to_owned()
        };
        for (bases, body) in &isolated {
            let is_symbol =
                bases.contains("SymbolOpInterface") && !body.contains("isOptionalSymbol");
            let facts = [
                (bases.contains("FunctionOpInterface"), " function"),
                (is_symbol, " symbol"),
                (bases.contains("::SymbolTable"), " table"),
            ];
            let mut facts: String = facts.iter().filter(|fact| fact.0).map(|fact| fact.1).collect();
            let name = name_in(body);
            if let Some((_, rest)) = bases.split_once("HasParent<") {
                let class = format!("{} :", rest.split_once('>').unwrap().0);
                let parent = isolated.iter().find(|(bases, _)| bases.starts_with(&class)).unwrap();
                facts = format!("{facts} in={}", name_in(parent.1));
            } else if name.starts_with("spirv.") && is_symbol {
                // SPIR-V asks only for a parent like a module, and serializes only its own.
                facts += " in=spirv.module";
            }
            operations.insert(name, facts);
        }
    }
    operations
}

#[test]
fn the_table_has_every_isolated_operation_with_its_facts_and_its_class() {
    let operations = classes::rows().filter(|words| words[0].contains('.'));
    let table: Vec<_> =
        operations.map(|words| [&words[..1], &words[3..]].concat().join(" ")).collect();
    let expected: Vec<_> =
        installed().iter().map(|(name, facts)| format!("{name}{facts}")).collect();
    assert_eq!(table, expected);
}
