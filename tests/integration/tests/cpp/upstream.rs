//! passgen in place of mlir-tblgen, on MLIR's own files and on awkward ones.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{Run, mlir_include, mlir_libraries, passgen, repository, scratch, tool};

use crate::fixture;
use crate::headers::{SYSTEM, cpp_compiler, includes, installed, namespace};
use crate::sources::{definitions, pass_names, same_options, stubs, tblgen};

/// Runs the three back ends that give code. Returns the declarations, and C++ that uses all three.
fn all_back_ends(input: &Path, name: &str, base: &Path) -> (String, String) {
    let [decls, header, source] =
        ["h.inc", "capi.h.inc", "capi.cpp.inc"].map(|extension| base.with_extension(extension));
    let text =
        tblgen(passgen(), input, &["-gen-pass-decls", "-name", name, "-DWITH_EXTRA"], &decls);
    tblgen(passgen(), input, &["-gen-pass-capi-header", "--prefix", name, "-DWITH_EXTRA"], &header);
    tblgen(passgen(), input, &["-gen-pass-capi-impl", "--prefix", name, "-DWITH_EXTRA"], &source);
    let names = pass_names(&text);
    let [decls, header, source] = [&decls, &header, &source].map(|path| path.display());
    let code = format!(
        "#define GEN_PASS_DECL\n#define GEN_PASS_REGISTRATION\n{}#include \"{decls}\"\n{}\
         #include \"{header}\"\nextern \"C\" {{\n#include \"{source}\"\n}}\n",
        definitions(&names),
        stubs(&names),
    );
    (text, code)
}

#[test]
fn every_upstream_pass_compiles_with_the_same_options() {
    let out = scratch("cpp-upstream");
    let (mut headers, mut code, mut generated) = (Vec::new(), String::new(), String::new());
    let files = installed("Passes.td");
    for (file, number) in files.iter().zip(0..) {
        let input = mlir_include().join(file);
        let theirs = format!("theirs{number}.inc");
        let expected = tblgen(
            tool("mlir-tblgen"),
            &input,
            &["-gen-pass-decls"],
            &out.join(SYSTEM).join(&theirs),
        );
        // This hides the installed file, so MLIR's own headers include passgen's.
        let (text, ours) = all_back_ends(&input, &format!("Group{number}"), &out.join(file));
        assert_eq!(pass_names(&text), pass_names(&expected));
        generated += &text;

        let outer = namespace(file);
        headers.push(file.replace(".td", ".h"));
        let [a, b] = ["ours", "theirs"].map(|side| format!("{outer}::{side}{number}"));
        writeln!(code, "namespace {a} {{\n{ours}}}").unwrap();
        writeln!(code, "namespace {b} {{\n#define GEN_PASS_DECL\n#include \"{theirs}\"\n}}")
            .unwrap();
        code += &same_options(&expected, &a, &b);
    }
    assert_eq!((files.len(), pass_names(&generated).len()), (33, 290));
    fs::write(out.join("all.cpp"), includes(&out, &headers, &generated) + &code).unwrap();
    cpp_compiler(&out).args(["-fsyntax-only", "all.cpp"]).succeeds();
}

#[test]
fn awkward_files_compile_and_behave() {
    let out = scratch("cpp-cases");
    let cases = fs::read_dir(repository().join("tests/fixtures/tablegen/cases")).unwrap();
    let mut code = String::new();
    for (case, number) in cases.map(|entry| entry.unwrap().path()).zip(0..) {
        let (_, uses) = all_back_ends(&case, "Case", &out.join(case.file_name().unwrap()));
        // All share one name, but for the functions of the whole group.
        let names = ["registerCasePasses", "mlirRegisterCasePasses"];
        for name in names {
            writeln!(code, "#undef {name}\n#define {name} {name}{number}").unwrap();
        }
        code += &uses;
    }
    fs::write(out.join("all.inc"), code).unwrap();
    let mut build = cpp_compiler(&out);
    build.arg(fixture("upstream/cases.cpp")).args(mlir_libraries()).succeeds();
    let awkward = "ends )PD\" here|ends )PO\" here|0|2|2\n".repeat(3);
    let others = "shrink{budget=-1 depth=3}\nschedule{limit=9223372036854775807 order=early}\n\
                  travel{reach=near}\nmap-wires{width=8}\nextra\n";
    assert_eq!(Command::new(out.join("a.out")).succeeds().stdout, awkward + others);
}
