//! mlir-tblgen's command line, and what `generate` does about passes that C++ cannot spell.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, mlir_include, passgen, scratch, tool,
};

const PASSES: &str = "include \"mlir/Pass/PassBase.td\"\ndef Zed : Pass<\"a\">;\n\
                      #ifdef MORE\ndef More : Pass<\"more\">;\n#endif\n";
const TOML: &str = "format = 1\ngroup.name = \"Loops\"\n[[pass]]\nflag = \"tile\"\n";

fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = scratch(&format!("cpp-command-{name}"));
    for (path, content) in files {
        fs::write(folder.join(path), content).unwrap();
    }
    folder
}

/// `arguments` has spaces between them, and `MLIR` for the folder of MLIR's `.td` files.
fn with(mut program: Command, folder: &Path, arguments: &str) -> Command {
    let mlir = mlir_include().display().to_string();
    program
        .current_dir(folder)
        .args(arguments.split(' ').map(|argument| argument.replace("MLIR", &mlir)));
    program
}

fn run(folder: &Path, arguments: &str) -> Command {
    with(passgen(), folder, arguments)
}

#[test]
fn every_spelling_that_mlir_tblgen_takes_gives_the_same() {
    let at = folder("spellings", &[("p.td", PASSES.as_bytes()), ("p.txt", PASSES.as_bytes())]);
    let expected = run(&at, "-gen-pass-decls -name G -I MLIR -D MORE p.td").succeeds().stdout;
    assert_contains(
        &expected,
        "inline void registerGPasses() {\n  registerMore();\n  registerZed();\n}",
    );
    for arguments in [
        "p.td --gen-pass-decls --name=G -IMLIR -DMORE",
        "--name G -I=MLIR -D=MORE -o - -gen-pass-decls -- p.txt",
        "-gen-pass-decls -name=G -I MLIR -D MORE",
        "-gen-pass-decls -name=G -I MLIR -D MORE -",
        "-gen-pass-decls -name G -I missing -I MLIR -D MORE p.td -allow-hugo-specific-features \
         --strip-prefix ::mlir:: -no-warn-on-unused-template-args --long-string-literals=0 \
         -dialect=demo --on-deprecated=error",
    ] {
        let [_, printed] = [tool("mlir-tblgen"), passgen()].map(|program| {
            with(program, &at, arguments).stdin(File::open(at.join("p.td")).unwrap()).succeeds()
        });
        assert_eq!((printed.stdout.as_str(), printed.stderr.as_str()), (expected.as_str(), ""));
    }
}

#[test]
fn what_builds_today_builds_in_silence() {
    let mistakes = b"// Caf\xe9.\ninclude \"mlir/Pass/PassBase.td\"\n\
        def A : Pass<\"same flag\">;\n\
        def B : Pass<\"same flag\"> { let options = [Option<\"x\", \"x\", \"int\", \"1.5\", \"\">]; }";
    let at = folder(
        "silence",
        &[("mistakes.td", mistakes), ("empty.td", b"include \"mlir/Pass/PassBase.td\"")],
    );
    run(&at, "check mistakes.td -I MLIR").fails();
    for back_end in ["decls", "capi-header", "capi-impl", "doc"] {
        for rest in ["mistakes.td", "empty.td", "mistakes.td -name= -prefix=", "empty.td -name a-b"]
        {
            let arguments = format!("-gen-pass-{back_end} -I MLIR {rest}");
            with(tool("mlir-tblgen"), &at, &arguments).succeeds();
            assert_eq!(run(&at, &arguments).succeeds().stderr, "");
        }
    }
    let unnamed = run(&at, "-gen-pass-decls -I MLIR empty.td").succeeds().stdout;
    assert_contains(&unnamed, "inline void registerPasses() {\n}");
}

#[test]
fn a_byte_that_is_not_utf8_is_refused_where_it_would_be_generated() {
    let pass = |fields: &[u8]| {
        [b"include \"mlir/Pass/PassBase.td\"\ndef A : Pass<\"a\"> {\n", fields, b" }"].concat()
    };
    let default = pass(b"let options = [Option<\"x\", \"x\", \"char\", \"'\xe9'\", \"\">];");
    let [summary, description] =
        [&b"let summary = \"\xe9\";"[..], b"let description = \"\xe9\";"].map(pass);
    let meant = pass("let summary = \"\u{fffd}\";".as_bytes());
    let at = folder(
        "bad-bytes",
        &[("x.td", &default), ("s.td", &summary), ("d.td", &description), ("meant.td", &meant)],
    );
    for refused in ["decls x.td", "decls s.td", "doc s.td", "doc d.td", "doc d.td -rich-doc"] {
        let printed = run(&at, &format!("-gen-pass-{refused} -I MLIR")).fails();
        assert_contains(&printed.stderr, "this text is not UTF-8");
        assert_contains(&printed.stderr, ".td:3:");
        assert_eq!(printed.stdout, "");
    }
    for accepted in ["decls d.td", "capi-header x.td", "decls meant.td", "doc meant.td"] {
        run(&at, &format!("-gen-pass-{accepted} -I MLIR")).succeeds();
    }
}

#[test]
fn bad_usage_is_explained() {
    let at = folder("usage", &[("p.td", b"")]);
    for (arguments, message) in [
        ("-gen-op-decls -op-thing p.td", "use mlir-tblgen for `-gen-op-decls`"),
        ("-gen-pass-decls -nmae G p.td", "unknown option `-nmae`: did you mean `name`?"),
        ("-gen-pass-decls p.td -name", "`-name` needs a value"),
        ("-gen-pass-doc p.td -mlir-version=old", "takes a release such as 19, not `old`"),
        ("-gen-pass-decls p.td -d p.d", "`-d` needs `-o`"),
        ("-gen-pass-decls p.td q.td", "expected one input, found `p.td` and `q.td`"),
    ] {
        assert_contains(&run(&at, arguments).exits_with(2).stderr, message);
    }
    assert_contains(&run(&at, "-gen-pass-doc --help").succeeds().stdout, "--write-if-changed");
}

#[test]
fn the_output_changes_only_for_a_whole_new_text() {
    let at = folder("output", &[("p.td", b"include \"a b#$.td\""), ("a b#$.td", b"")]);
    let (arguments, output) = ("-gen-pass-decls p.td -o p.inc -d p.d", at.join("p.inc"));
    let is_old = || fs::metadata(&output).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    run(&at, arguments).succeeds();
    assert_eq!(fs::read_to_string(at.join("p.d")).unwrap(), "p.inc: p.td a\\ b\\#$$.td\n");

    File::open(&output).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    run(&at, arguments).arg("--write-if-changed").succeeds();
    run(&at, "-gen-pass-decls missing.td -o p.inc").fails();
    run(&at, "-gen-pass-decls p.td -name New -o p.inc -d missing/p.d").fails();
    assert!(is_old());
    run(&at, arguments).succeeds();
    assert!(!is_old());

    std::os::unix::fs::symlink("p.inc", at.join("link")).unwrap();
    run(&at, "-gen-pass-decls p.td -name New -o link --write-if-changed").succeeds();
    assert_contains(&fs::read_to_string(&output).unwrap(), "registerNewPasses");
    assert_eq!(fs::read_dir(&at).unwrap().count(), 5);
}

#[test]
fn response_files_give_the_arguments_that_they_give_mlir_tblgen() {
    let at = folder("response", &[("a b.td", PASSES.as_bytes()), ("inner", b"-D MORE")]);
    for (text, name) in [
        ("-name G @inner 'a b.td'", "G"),
        ("\u{feff}-name\r\n\t\"G\"\r\n@inner a\\ b.td\r\n", "G"),
        ("@inner '' -name=x'y\\z'\\\"w \"a b.td", "xyz\"w"),
        ("@inner -name @absent a' 'b\".td\"", "@absent"),
    ] {
        fs::write(at.join("outer"), text).unwrap();
        fs::write(at.join("back-end"), "-gen-pass-decls").unwrap();
        for program in [tool("mlir-tblgen"), passgen()] {
            let code = with(program, &at, "@back-end -I MLIR @outer").succeeds().stdout;
            assert_contains(&code, &format!("register{name}Passes() {{\n  registerMore();"));
        }
    }
    for (bytes, message) in [(&b"@outer"[..], "includes itself"), (b"\xff\xfe-\0", "UTF-8")] {
        fs::write(at.join("outer"), bytes).unwrap();
        assert_contains(&run(&at, "@outer").exits_with(2).stderr, message);
    }
}

#[test]
fn toml_is_checked_and_names_its_own_group() {
    let renamed = format!("{TOML}former-groups = [\"Old\"]\n");
    let wrong = format!("{TOML}anchor = 1\n");
    let at = folder("toml", &[("p.toml", renamed.as_bytes()), ("wrong.toml", wrong.as_bytes())]);
    for (arguments, part) in [
        ("-gen-pass-decls", "void registerLoopsPasses()"),
        ("-gen-pass-decls -name Other", "void registerOtherPasses()"),
        ("-gen-pass-capi-header", "MlirPass mlirCreateLoopsTile(void);"),
        ("-gen-pass-capi-impl", "MlirPass mlirCreateOldTile(void) {"),
    ] {
        assert_contains(&run(&at, arguments).arg("p.toml").succeeds().stdout, part);
    }
    assert_contains(&run(&at, "-gen-pass-doc wrong.toml").fails().stderr, "wrong.toml:5:10");
}

#[test]
fn a_missing_class_is_an_error_unless_rust_has_no_need_of_it() {
    let in_cpp = format!("{TOML}anchor = \"toy.func\"\ndialects = [\"toy\"]\n");
    let in_rust = format!("{in_cpp}implementation = \"rust\"\n");
    let at =
        folder("classes", &[("cpp.toml", in_cpp.as_bytes()), ("rust.toml", in_rust.as_bytes())]);
    for arguments in [
        "generate cpp.toml --out out",
        "generate rust.toml --out out --emit cpp",
        "-gen-pass-decls cpp.toml -o out",
    ] {
        let errors = run(&at, arguments).fails().stderr;
        for part in
            [".toml:5:10", "add `[anchor.\"toy.func\"]` with `cpp.type", "[dialect.\"toy\"]"]
        {
            assert_contains(&errors, part);
        }
        assert!(!at.join("out").exists());
    }
    for host in ["mlir", "pliron"] {
        assert_eq!(
            run(&at, &format!("generate rust.toml --out {host} --host {host}")).succeeds().stderr,
            ""
        );
        let written = fs::read_to_string(at.join(host).join(".passgen-manifest")).unwrap();
        assert_contains(&written, "loops_passes.rs");
        assert_lacks(&written, ".inc");
    }
}
