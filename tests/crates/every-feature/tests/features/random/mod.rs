//! Whatever `passgen check` accepts compiles, in Rust, C and C++, and survives a snapshot.
//!
//! `RANDOM_SEED` and `RANDOM_PASSES` ask for other definitions, and `RANDOM_WORDS` names a file of
//! other words for their names.

mod definitions;

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use definitions::Definitions;
use passgen_test_support::{Language, Run, compiler, passgen, scratch};

const GROUPS: usize = 4;

/// The folder of `defs`, and of what they give in `out`.
fn generated() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let number =
            |name, default| env::var(name).map_or(default, |digits| digits.parse().unwrap());
        let (seed, passes) = (number("RANDOM_SEED", 1), number("RANDOM_PASSES", 80));
        let words = env::var("RANDOM_WORDS").map(|path| fs::read_to_string(path).unwrap());
        let words = words.as_deref().unwrap_or(include_str!("words.txt"));
        let mut definitions = Definitions::new(seed as u64, words);

        let folder = scratch(&format!("random-{seed}"));
        let defs = folder.join("defs");
        fs::create_dir(&defs).unwrap();
        fs::write(defs.join("types.toml"), definitions.types(passes / 2)).unwrap();
        for group in 0..GROUPS {
            let text = definitions.group(passes / GROUPS);
            fs::write(defs.join(format!("{group}.toml")), text).unwrap();
        }
        fs::write(defs.join("found.toml"), include_str!("found.toml")).unwrap();
        while remove_what_is_refused(&defs) {}
        passgen().current_dir(&folder).args(["generate", "defs", "--out", "out"]).succeeds();
        folder
    })
}

/// Blanks each definition at which `check` reports something. False if there is none.
fn remove_what_is_refused(defs: &Path) -> bool {
    let reported = passgen().current_dir(defs).args(["check", "."]).output().unwrap().stderr;
    let reported = String::from_utf8(reported).unwrap();
    let mut has_removed = false;
    for report in reported.split("\n\n") {
        let Some((_, place)) = report.split_once("--> ") else { continue };
        let mut place = place.split(':');
        let path = defs.join(place.next().unwrap());
        let first = place.next().unwrap().parse::<usize>().unwrap() - 1;
        let text = fs::read_to_string(&path).unwrap();
        let mut lines: Vec<_> = text.lines().collect();
        let indent = |line: &str| line.find(|character| character != ' ').unwrap_or(usize::MAX);
        let parts =
            lines[first + 1..].iter().take_while(|line| indent(line) > indent(lines[first]));
        let last = first + parts.count();
        // Its passes need some group.
        let group = format!("group.name = 'G{}'", path.file_stem().unwrap().display());
        let rest = if lines[first].starts_with("group") { &group } else { "" };
        has_removed |= lines[first] != rest;
        lines[first..=last].fill("");
        lines[first] = rest;
        fs::write(&path, lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(has_removed, !reported.is_empty(), "{reported}");
    has_removed
}

/// The names of the generated files that end in `suffix`, without it.
fn files(suffix: &str) -> Vec<String> {
    let entries = fs::read_dir(generated().join("out")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        names.filter_map(|name| Some(name.strip_suffix(suffix)?.to_owned())).collect();
    names.sort();
    names
}

/// What follows `start` in each line of the generated `file` that has it.
fn after(start: &str, file: &str) -> Vec<String> {
    let text = fs::read_to_string(generated().join("out").join(file)).unwrap();
    text.lines().filter_map(|line| Some(line.strip_prefix(start)?.to_owned())).collect()
}

fn compile(compiler: &mut Command, name: &str, source: &str) {
    fs::write(generated().join(name), source).unwrap();
    compiler.current_dir(generated()).arg(name).succeeds();
}

#[test]
fn rust_compiles() {
    let mut source = "//! Random passes.\ninclude!(\"out/mod.rs\");\n".to_owned();
    for module in files("_passes.rs") {
        for pass in after("impl runtime::Definition for ", &format!("{module}_passes.rs")) {
            source += "impl passgen_mlir::Pass for ";
            source += &pass;
            source += "fn run<'c>(
                &mut self, _: passgen_mlir::melior::ir::operation::OperationRefMut<'c, '_>,
            ) -> Result<(), passgen_mlir::Failure<'c>> { Ok(()) } }\n";
        }
    }
    // Cargo has just brought the host up to date for this test, and would build it all again for
    // another crate.
    let libraries = env::current_exe().unwrap().parent().unwrap().to_owned();
    let hosts = fs::read_dir(&libraries).unwrap().map(Result::unwrap).filter(|entry| {
        let name = entry.file_name().into_string().unwrap();
        name.starts_with("libpassgen_mlir-") && entry.path().extension() == Some("rlib".as_ref())
    });
    let host = hosts.max_by_key(|entry| entry.metadata().unwrap().modified().unwrap()).unwrap();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings"]);
    rustc.args(["-Dmissing-docs", "-L"]).arg(libraries);
    rustc.arg(format!("--extern=passgen_mlir={}", host.path().display()));
    compile(&mut rustc, "all.rs", &source);
}

#[test]
fn c_compiles() {
    let mut source = String::new();
    for group in files("Passes.h.inc") {
        writeln!(source, "#include \"out/{group}.h\"").unwrap();
    }
    compile(compiler(Language::C99).arg("-fsyntax-only"), "all.c", &source);
}

#[test]
fn cpp_compiles() {
    let mut source = "#include \"mlir/IR/BuiltinDialect.h\"\n#include \"mlir/IR/BuiltinOps.h\"\n\
        #include \"mlir/Interfaces/FunctionInterfaces.h\"\n#include \"mlir/Pass/Pass.h\"\n"
        .to_owned();
    let groups = files("Passes.h.inc");
    assert_eq!(groups.len(), GROUPS + 1);
    for (number, group) in groups.iter().enumerate() {
        let file = format!("{group}Passes.h.inc");
        source += "namespace demo {\n#define GEN_PASS_DECL\n#define GEN_PASS_REGISTRATION\n";
        let bases = after("class ", &file);
        let passes: Vec<_> =
            bases.iter().map(|base| base.split_once("Base : ").unwrap().0).collect();
        for pass in &passes {
            writeln!(source, "#define GEN_PASS_DEF_{}", pass.to_uppercase()).unwrap();
        }
        writeln!(source, "#include \"out/{file}\"").unwrap();
        for (position, pass) in passes.iter().enumerate() {
            let class = format!("Pass{number}x{position}");
            writeln!(source, "struct {class} : impl::{pass}Base<{class}> {{").unwrap();
            source += "  using Base::Base;\n  void runOnOperation() override {}\n};\n";
        }
        source += "}\n";
    }
    source += "using namespace demo;\n";
    for group in &groups {
        writeln!(source, "#include \"out/{group}Passes.capi.cpp.inc\"").unwrap();
    }
    compile(compiler(Language::Cpp17).arg("-fsyntax-only"), "all.cpp", &source);
}

#[test]
fn the_snapshot_reads_back_the_same() {
    let run = |arguments: &[&str]| passgen().current_dir(generated()).args(arguments).succeeds();
    let snapshot = run(&["dump", "defs"]).stdout;
    assert!(snapshot.matches("\"type\": ").count() > 50, "too few options were accepted");
    fs::write(generated().join("snapshot.json"), &snapshot).unwrap();
    assert!(run(&["dump", "snapshot.json"]).stdout == snapshot);
    run(&["generate", "snapshot.json", "--out", "out", "--check"]);
    run(&["diff", "defs", "snapshot.json"]);
}
