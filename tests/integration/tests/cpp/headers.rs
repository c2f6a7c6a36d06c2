//! MLIR's headers, less the operations that no pass names, which take minutes to compile.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{Language, Run, compiler, mlir_include, tool};

use crate::fixture;
use crate::sources::tblgen;

/// Where a test puts what is not passgen's, in which warnings do not count.
pub const SYSTEM: &str = "system";

/// A compiler that starts in `folder`, and looks there before it looks among MLIR's headers.
pub fn cpp_compiler(folder: &Path) -> Command {
    let usual = compiler(Language::Cpp17);
    let mut compiler = Command::new(usual.get_program());
    compiler.current_dir(folder).args(["-I.", "-isystem", SYSTEM]).args(usual.get_args());
    compiler.args(["-Wno-invalid-offsetof", "-I"]).arg(fixture("upstream"));
    compiler
}

/// The files of MLIR whose names match `pattern`, as an `#include` names them.
pub fn installed(pattern: &str) -> Vec<String> {
    let mut find = Command::new("find");
    let found = find.current_dir(mlir_include()).args(["mlir/", "-name", pattern]).succeeds();
    let mut files: Vec<_> = found.stdout.lines().map(str::to_owned).collect();
    files.sort();
    files
}

/// The namespace in which MLIR's header for the `.td` file declares its passes.
pub fn namespace(file: &str) -> String {
    let header = fs::read_to_string(mlir_include().join(file).with_extension("h")).unwrap();
    let mut open = Vec::new();
    for line in header.lines().take_while(|line| !line.starts_with("#define GEN_PASS_DECL")) {
        if let Some(name) = line.strip_prefix("namespace ") {
            open.push(name.trim_end_matches(" {"));
        } else if line == "}" || line.starts_with("} //") {
            open.pop();
        }
    }
    // Some leave all declarations to one header for each pass.
    if open.is_empty() { "mlir".to_owned() } else { open.join("::") }
}

/// The lines that include the anchors, `headers`, and the class of each dialect in `generated`.
pub fn includes(folder: &Path, headers: &[String], generated: &str) -> String {
    let system = folder.join(SYSTEM);
    let spirv = "mlir/Dialect/SPIRV/IR/SPIRVOps";
    let only_anchors = ["-gen-op-decls", "-op-include-regex=^spirv.(module|func)$"];
    let input = mlir_include().join(format!("{spirv}.td"));
    tblgen(tool("mlir-tblgen"), &input, &only_anchors, &system.join(format!("{spirv}.h.inc")));

    let mut files = vec!["anchors.h".to_owned()];
    files.extend_from_slice(headers);
    let mut seen = HashSet::new();
    for file in installed("*Dialect.h.inc") {
        let text = fs::read_to_string(mlir_include().join(&file)).unwrap();
        let mut classes =
            text.lines().filter_map(|line| line.strip_prefix("class ")?.split_once(" : "));
        // Some classes are installed twice.
        if let Some((class, _)) = classes.next()
            && generated.contains(&format!("{class}>()"))
            && seen.insert(class.to_owned())
        {
            // It has no guard, and another header may have included it.
            let guarded = system.join(&file);
            fs::create_dir_all(guarded.parent().unwrap()).unwrap();
            fs::write(guarded, format!("#pragma once\n#include_next <{file}>\n")).unwrap();
            files.push(file);
        }
    }
    files.iter().map(|file| format!("#include \"{file}\"\n")).collect::<Vec<_>>().concat()
}
