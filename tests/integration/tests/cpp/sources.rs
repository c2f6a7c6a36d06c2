//! Writes the C++ that puts a generated file to use.

use std::path::Path;
use std::process::Command;

use passgen_test_support::{Run, mlir_include};

/// Runs passgen or mlir-tblgen, which must have nothing to say.
pub fn tblgen(mut program: Command, input: &Path, arguments: &[&str], output: &Path) -> String {
    std::fs::create_dir_all(output.parent().unwrap()).unwrap();
    program.arg(input).args(arguments).arg("-I").arg(mlir_include()).arg("-o").arg(output);
    assert_eq!(program.succeeds().stderr, "");
    std::fs::read_to_string(output).unwrap()
}

/// The names of the passes in the output of `-gen-pass-decls`, from either program.
pub fn pass_names(declarations: &str) -> Vec<&str> {
    let classes = declarations.lines().filter_map(|line| line.strip_prefix("class "));
    classes.filter_map(|line| Some(line.split_once("Base : public ")?.0)).collect()
}

/// Asks for the base class of each of `names`, at the next inclusion.
pub fn definitions(names: &[&str]) -> String {
    let lines = names.iter().map(|name| format!("#define GEN_PASS_DEF_{}\n", name.to_uppercase()));
    lines.collect::<Vec<_>>().concat()
}

/// A class `<Name>Stub` for each of `names`, which is created and so instantiates all of its base.
pub fn stubs(names: &[&str]) -> String {
    let stub = "struct @Stub : impl::@Base<@Stub> { using Base::Base; void runOnOperation() override {} };\n\
                inline void use@() { @Stub().getName(); }\n";
    names.iter().map(|name| stub.replace('@', name)).collect()
}

/// Asserts that the structs in mlir-tblgen's `declarations`, which are in the namespace `theirs`,
/// have the layout, field names and field types of those of the same names in `ours`.
pub fn same_options(declarations: &str, ours: &str, theirs: &str) -> String {
    let mut assertions = Vec::new();
    for text in declarations.split("\nstruct ").skip(1) {
        let (name, body) = text.split_once(" {\n").unwrap();
        let (a, b) = (format!("{ours}::{name}"), format!("{theirs}::{name}"));
        assertions.push(format!("static_assert(sizeof({a}) == sizeof({b}));\n"));
        for field in body.split_once("\n};").unwrap().0.split_terminator(";\n") {
            let declarator = field.split(" = ").next().unwrap().trim_end_matches(';');
            let field = declarator.rsplit(' ').next().unwrap();
            assertions.push(format!(
                "static_assert(offsetof({a}, {field}) == offsetof({b}, {field}));\n\
                 static_assert(std::is_same_v<decltype({a}::{field}), decltype({b}::{field})>);\n"
            ));
        }
    }
    assertions.concat()
}
