//! Pipelines whose steps are defined elsewhere: in other namespaces, in another MLIR, or in MLIR's C++.

use std::fs;
use std::process::Command;

use passgen_test_support::{
    Language, Run, assert_contains, code_blocks, compiler, mlir_19_prefix, mlir_include,
    mlir_libraries, passgen, repository, scratch, tool, tool_path,
};

use crate::fixture;
use crate::older_mlir::compiler_for_19;
use crate::sources::tblgen;

#[test]
fn a_step_is_called_in_its_namespace_and_its_factory_gets_a_callback() {
    let out = scratch("cpp-known-namespaces");
    for (program, input, name) in [
        (tool("mlir-tblgen"), "front/Passes.td", "Front"),
        (tool("mlir-tblgen"), "back/Passes.td", "Back"),
        (passgen(), "pipelines.toml", "Driver"),
    ] {
        let (input, header) = (fixture("known").join(input), out.join(format!("{name}.h.inc")));
        tblgen(program, &input, &["-gen-pass-decls", "-name", name], &header);
    }
    let mut build = compiler(Language::Cpp17);
    build.current_dir(&out).args(["-I.", "-Wno-unused-parameter"]).arg(fixture("known/driver.cpp"));
    build.args(mlir_libraries()).succeeds();
    let printed = Command::new(out.join("a.out")).succeeds().stdout;
    assert_eq!(printed, "front 7\nback\nemitted\nreported\nfront 2\nback\n");
}

#[test]
fn a_callback_that_no_constructor_names_is_refused() {
    let folder = scratch("cpp-known-no-factory");
    let pass = "extends = 'Passes.td'\n\
        pass = [{ flag = 'emit', option = [{ flag = 'id', type = 'u8', code-only = true }] }]";
    let pipeline = "group.name = 'G'\nknown = [{ file = 'back' }]\n[[pipeline]]\nflag = 'p'\n\
        option = [{ flag = 'id', type = 'u8' }]\nsteps = 'emit{..}'";
    fs::create_dir(folder.join("back")).unwrap();
    fs::copy(fixture("known/back/Passes.td"), folder.join("back/Passes.td")).unwrap();
    fs::write(folder.join("back/more.toml"), pass).unwrap();
    fs::write(folder.join("p.toml"), pipeline).unwrap();
    let mut drop_in = passgen();
    drop_in.current_dir(&folder).args(["-gen-pass-decls", "p.toml", "-I"]).arg(mlir_include());
    assert_contains(&drop_in.fails().stderr, "as in `createPass($id)`");
}

/// MLIR has renamed the create functions of both passes since release 19.
#[test]
fn a_step_has_the_name_that_the_known_release_of_mlir_gives_it() {
    let out = scratch("cpp-known-release");
    let pipeline = "group.name = 'G'\n\
        known = [{ file = 'mlir/Conversion/Passes.td' }, { file = 'mlir/Dialect/Linalg/Passes.td' }]\n\
        pipeline = [{ flag = 'p', steps = 'convert-linalg-to-loops, convert-scf-to-cf, \
        reconcile-unrealized-casts, cse' }]";
    let source =
        ["Conversion/Passes", "Dialect/Linalg/Passes", "Pass/PassManager", "Transforms/Passes"]
            .map(|header| format!("#include \"mlir/{header}.h\"\n"))
            .concat()
            + "#define GEN_PASS_DECL\n#define GEN_PIPELINE_DEFS\n#include \"G.h.inc\"\n";
    fs::write(out.join("p.toml"), pipeline).unwrap();
    fs::write(out.join("p.cpp"), source).unwrap();
    let mut of_22 = compiler(Language::Cpp17);
    of_22.current_dir(&out);
    for (include, mut compiler, function) in [
        (mlir_19_prefix().join("include"), compiler_for_19(&out), "createConvertSCFToCFPass()"),
        (mlir_include(), of_22, "createSCFToControlFlowPass()"),
    ] {
        let mut drop_in = passgen();
        drop_in.current_dir(&out).args(["-gen-pass-decls", "p.toml", "-o", "G.h.inc", "-I"]);
        drop_in.arg(include).succeeds();
        assert_contains(&fs::read_to_string(out.join("G.h.inc")).unwrap(), function);
        compiler.args(["-fsyntax-only", "p.cpp"]).succeeds();
    }
}

/// The suite `tools` runs the commands of that page.
#[test]
fn the_pipeline_that_the_manual_moves_builds_what_mlirs_code_does() {
    let out = scratch("cpp-known-moved");
    let page = fs::read_to_string(repository().join("docs/moving-a-pipeline.md")).unwrap();
    fs::write(out.join("manual.inc"), code_blocks(&page, "cpp")[0]).unwrap();
    let mut import = passgen();
    import.current_dir(&out).args(["import", &format!("tool:{}", tool_path("mlir-opt").display())]);
    import.args(["--pipeline", "buffer-deallocation-pipeline", "--out", "defs"]).succeeds();
    passgen().current_dir(&out).args(["generate", "defs", "--emit=cpp", "--out=."]).succeeds();
    let mut build = compiler(Language::Cpp17);
    build.current_dir(&out).arg("-I.").arg(fixture("known/moved.cpp"));
    build.args(mlir_libraries()).succeeds();

    let printed = Command::new(out.join("a.out")).succeeds().stdout;
    let [own, theirs, own_dynamic, their_dynamic] = printed.lines().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!([own, own_dynamic], [theirs, their_dynamic]);
    assert_ne!(own, own_dynamic);
}
