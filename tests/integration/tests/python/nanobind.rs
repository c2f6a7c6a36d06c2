//! Compiles one module from the nanobind functions, and calls them.

use std::fs;
use std::path::Path;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_libraries, passgen, scratch, site_calls,
    site_settings,
};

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
    run_the_calls_of_the_site(&folder);
}

/// `folder` has the module `bound`.
fn run_the_calls_of_the_site(folder: &Path) {
    let site = folder.join("site");
    passgen().args(["site", TOOLS, "--out"]).arg(&site).succeeds();
    let mut script =
        "from bound import *\nmanager = PassManager('builtin.module')\nYOUR_CHIP = 'x'\n"
            .to_owned();
    for (flag, call) in site_calls(&site, "py") {
        script.extend([&call, "\n"]);
        let function = call.split('(').next().unwrap();
        for setting in site_settings(&site, &flag, "py") {
            script.extend([function, "(manager, ", &setting, ")\n"]);
        }
    }
    let printed = python(folder).args(["-c", &(script + "print(manager)")]).succeeds().stdout;
    for part in ["set-chip{chip=x}", "level=none", "aggressive"] {
        assert_contains(&printed, part);
    }
}

#[test]
fn long_text_is_in_pieces_that_msvc_takes() {
    let folder = scratch("python-nanobind-long");
    let words = "Größe ??/ \\ ".repeat(4000);
    let pass = format!("[[pass]]\nflag = 'long'\ndescription = '{words}'\nsummary = '{words}'\n");
    fs::write(folder.join("long.toml"), format!("group.name = 'Long'\n{pass}")).unwrap();
    let generate = ["generate", "long.toml", "--emit", "cpp,nanobind", "--out", "."];
    passgen().current_dir(&folder).args(generate).succeeds();
    for file in ["LongPasses.nanobind.h", "LongPasses.h.inc"] {
        let code = fs::read_to_string(folder.join(file)).unwrap();
        let pieces = code.split('"').filter(|piece| piece.contains("\\303\\266"));
        // An escape is one byte to the compiler.
        let sizes: Vec<_> =
            pieces.map(|piece| piece.len() - 3 * piece.matches("\\3").count()).collect();
        assert!(sizes.len() > 3 && sizes.iter().all(|size| *size < 16_380), "{file}: {sizes:?}");
    }
}
