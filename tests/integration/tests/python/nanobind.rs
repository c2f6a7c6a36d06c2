//! Compiles one module from the nanobind functions, and calls them.

use passgen_test_support::{Language, Run, compiler, mlir_libraries, passgen, scratch};

use crate::{TOOLS, fixture, python, run_cases};

const PATHS: &str = "import nanobind, sysconfig\n\
                     print(nanobind.__path__[0])\nprint(sysconfig.get_path('include'))";

#[test]
fn a_module_adds_passes_and_pipelines_to_its_own_manager() {
    let folder = scratch("python-nanobind");
    let generate = ["generate", TOOLS, "--emit", "cpp", "--emit", "nanobind", "--out"];
    passgen().args(generate).arg(&folder).succeeds();
    let paths = python(&folder).args(["-c", PATHS]).succeeds().stdout;
    let (nanobind, headers) = paths.trim_end().split_once('\n').unwrap();
    let compiler = || {
        let mut command = compiler(Language::Cpp17);
        command.current_dir(&folder).args(["-O0", "-fPIC", "-fexceptions", "-frtti", "-I."]);
        command.args(["-fvisibility=hidden", "-isystem", headers]);
        for part in ["include", "ext/robin_map/include"] {
            command.arg("-isystem").arg(format!("{nanobind}/{part}"));
        }
        command
    };
    compiler().args(["-w", "-c"]).arg(format!("{nanobind}/src/nb_combined.cpp")).succeeds();
    let mut module = compiler();
    module.arg(fixture("module.cpp")).args([
        "-xnone",
        "nb_combined.o",
        "-shared",
        "-o",
        "bound.so",
    ]);
    module.args(mlir_libraries()).succeeds();
    run_cases(&folder, "test_nanobind");
}
