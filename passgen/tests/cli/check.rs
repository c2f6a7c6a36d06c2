//! What `passgen check` says of definitions that are sound, but that some output or host refuses.

use crate::project::{Project, assert_has};

fn with_pass(keys: &str) -> Project {
    let project = Project::new();
    project.write("defs.toml", &format!("group.name = 'G'\n[[pass]]\nflag = 'fold'\n{keys}\n"));
    project
}

#[test]
fn what_a_default_generate_refuses_is_a_warning() {
    for keys in [
        "anchor = 'func.fnuc'\ndialects = ['arit']",
        "anchor = 'toy.func'",
        "interface = 'ToyInterface'",
    ] {
        let project = with_pass(keys);
        let refused = project.passgen(1, "generate defs.toml --out out").stderr;
        let warned = project.passgen(0, "check defs.toml").stderr;
        assert_eq!(warned, refused.replace("error: ", "warning[cannot-generate]: "));
        project.passgen(1, "check defs.toml --deny-warnings");
        project.passgen(0, "generate defs.toml --out out --emit rust,markdown");
    }
}

#[test]
fn a_prefix_that_generate_refuses_is_a_warning() {
    let project = Project::new();
    let source = "#[pass(flag = \"fold\")]\nstruct Fold;\n\
                  pass_group!(name = \"G\", passes(Fold), c_api, prefix = \"my\");";
    project.write("lib.rs", source);
    let refused = project.passgen(1, "generate lib.rs --out out").stderr;
    assert_has(&refused, &["`--prefix my`"]);
    assert_eq!(
        project.passgen(0, "check lib.rs").stderr,
        refused.replace("error: ", "warning[cannot-generate]: ")
    );
    project.passgen(0, "check lib.rs --prefix my --deny-warnings");
}

#[test]
fn an_anchor_that_is_not_isolated_from_above_is_a_warning() {
    for keys in [
        "anchor = 'scf.for'\nimplementation = 'rust'",
        "anchor = 'scf.for'\n[anchor.'scf.for']\ncpp.type = '::mlir::scf::ForOp'",
        "cpp.base = '::mlir::OperationPass<mlir::arith::AddIOp>'",
    ] {
        let warned = with_pass(keys).passgen(0, "check defs.toml").stderr;
        assert_has(
            &warned,
            &[
                "warning[anchor-not-isolated]: `fold` cannot run on",
                "isolated from above",
                "defs.toml:4",
            ],
        );
    }
}

#[test]
fn anchors_that_are_not_mlirs_are_trusted() {
    for keys in [
        "anchor = 'toy.func'\nimplementation = 'rust'",
        "anchor = 'builtin.func'\nimplementation = 'rust'",
        "anchor = 'shape.unit'\nimplementation = 'rust'\n[dialect.shape]\ncpp.type = 'my::Shapes'",
    ] {
        with_pass(keys).passgen(0, "check defs.toml --deny-warnings");
    }
    let project = with_pass("anchor = 'scf.for'\nimplementation = 'rust'");
    assert_eq!(project.passgen(0, "generate defs.toml --out out --host pliron").stderr, "");
}

/// Asserts that `text` fails `check` and the targets in `refusing` with `message`, and no others.
#[track_caller]
fn only_stops(refusing: &[&str], text: &str, message: &str) {
    let project = with_pass(text);
    assert_has(&project.passgen(1, "check defs.toml").stderr, &[message]);
    for kind in ["rust", "c", "cpp", "markdown"] {
        let command = format!("generate defs.toml --out {kind} --emit {kind}");
        if refusing.contains(&kind) {
            assert_has(&project.passgen(1, &command).stderr, &[message]);
            assert!(!project.path(kind).exists());
        } else {
            assert_eq!(project.passgen(0, &command).stderr, "");
            assert!(project.contents(kind).values().any(|text| text.contains("fold")));
        }
    }
}

#[test]
fn a_name_that_rust_has_taken_stops_only_rust() {
    let text = "option = [{ flag = 'mode', type = 'Vec' }]\n[enum.Vec]\nvalues = [{ flag = 'a' }]";
    // The functions behind a C header are Rust, unless C++ was asked for.
    only_stops(&["rust", "c"], text, "`Vec`");
}

#[test]
fn a_cpp_keyword_stops_only_cpp() {
    only_stops(&["cpp"], "option = [{ flag = 'kind', name = 'class', type = 'bool' }]", "`class`");
}
