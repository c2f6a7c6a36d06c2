//! A real crate whose build script calls `passgen::Build`.

use std::fs;
use std::path::Path;

use crate::project::{
    Printed, Project, WITH_WARNING, assert_has, group, manual_blocks, repository, run,
};

const SHARED: &str = "format = 1\n[enum.Order]\nvalues = [{ flag = 'rows', help = 'First.' }]\n";

/// The program prints generated files. Compiling them needs a host, so other tests do that.
const MAIN: &str = r#"fn main() {
    for entry in std::fs::read_dir(concat!(env!("OUT_DIR"), "/passgen")).unwrap() {
        print!("{}", std::fs::read_to_string(entry.unwrap().path()).unwrap());
    }
}"#;

struct Crate(Project);

impl Crate {
    /// Each has its own `name`, because they share a target folder to build passgen once.
    fn new(name: &str) -> Self {
        let project = Project::new();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
             [build-dependencies]\n\
             passgen = {{ path = '{}', default-features = false, features = ['build'] }}\n",
            env!("CARGO_MANIFEST_DIR")
        );
        project.write("Cargo.toml", &manifest);
        project.write("src/main.rs", MAIN);
        fs::copy(repository().join("Cargo.lock"), project.path("Cargo.lock")).unwrap();
        Self(project)
    }

    fn build_with(&self, calls: &str) {
        self.0.write(
            "build.rs",
            &format!("fn main() {{ passgen::Build::new(){calls}.generate(); }}"),
        );
    }

    #[track_caller]
    fn cargo(&self, status: i32, arguments: &str) -> Printed {
        let mut cargo = self.0.command(env!("CARGO"), arguments);
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build-script");
        run(status, cargo.args(["--offline", "--color=never"]).env("CARGO_TARGET_DIR", target))
    }

    /// The generated text, or `None` if the build script did not run again.
    #[track_caller]
    fn regenerated(&self) -> Option<String> {
        let printed = self.cargo(0, "run --verbose");
        printed.stderr.contains("build-script-build`").then_some(printed.stdout)
    }
}

#[test]
fn cargo_generates_again_when_a_definition_changes() {
    let user = Crate::new("watching");
    let project = &user.0;
    project.write("build.rs", &manual_blocks("build-script.md", "rust")[0]);
    project.write("common.toml", SHARED);
    project.write("defs/loops.toml", &group("Loops", "tile"));
    project.edit("defs/loops.toml", "[group]", "include = ['../common.toml']\n[group]");
    assert_has(
        &user.regenerated().unwrap(),
        &["fn create_tile", "mlirCreateLoopsTile(void)", "First."],
    );

    project.write("README.md", "Nothing reads this.");
    assert_eq!(user.regenerated(), None);

    project.edit("common.toml", "First.", "Second.");
    assert_has(&user.regenerated().unwrap(), &["Second."]);

    project.write("defs/memory.toml", &group("Memory", "pack"));
    assert_has(&user.regenerated().unwrap(), &["fn create_pack"]);

    fs::remove_file(project.path("defs/memory.toml")).unwrap();
    assert!(!user.regenerated().unwrap().contains("create_pack"));

    let tree = user.cargo(0, "tree").stdout;
    assert_has(&tree, &["passgen-runtime"]);
    assert!(
        !["clap", "serde ", "serde_core", "pulldown"].iter().any(|name| tree.contains(name)),
        "{tree}"
    );
}

#[test]
fn cargo_shows_the_diagnostics() {
    let user = Crate::new("reporting");
    let project = &user.0;
    user.build_with(r#".input("loops.toml")"#);
    project.edit("loops.toml", "[group]", "include = ['absent.toml']\n[group]");
    let stderr = user.cargo(101, "build").stderr;
    assert_has(&stderr, &["--> loops.toml:2:", "2 | include = ", "rerun-if-changed=absent.toml"]);

    project.write("loops.toml", WITH_WARNING);
    let stderr = user.cargo(0, "build").stderr;
    assert_has(&stderr, &["warning: reporting@0.0.0: ", "--> loops.toml:"]);
    assert_has(&stderr, &["warning[duplicate-dialect]"]);

    user.build_with(r#".input("loops.toml").warn("duplicate-dialect").allow("duplicate-dialect")"#);
    let stderr = user.cargo(0, "build").stderr;
    assert!(!stderr.contains("listed twice"), "{stderr}");

    user.build_with(r#".input("loops.toml").extern_path("absent", "crate")"#);
    assert_has(&user.cargo(101, "build").stderr, &["`extern_path` names `absent`"]);

    user.build_with(r#".input("memory.toml").host(passgen::Host::Pliron).c_api().prefix("a-b")"#);
    assert_has(
        &user.cargo(101, "build").stderr,
        &["pliron cannot run `pack`", "no C API in pliron", "\"a-b\" is not an identifier"],
    );

    user.build_with("");
    assert_has(&user.cargo(101, "build").stderr, &["has no input"]);
}

#[test]
fn the_settings_choose_what_is_written_and_where() {
    let user = Crate::new("settings");
    user.build_with(r#".inputs(["loops.toml"]).out_dir("out")"#);
    user.cargo(0, "build");
    assert_eq!(user.0.names("out"), ".passgen-manifest loops_passes.rs mod.rs");

    user.build_with(r#".input("loops.toml").c_api().prefix("acme").out_dir("out")"#);
    user.cargo(0, "build");
    assert_has(&user.0.read("out/Loops.h"), &["acmeCreateLoopsTile"]);
    user.0.passgen(0, "generate loops.toml --out out --emit c --prefix acme --check");
}

#[test]
fn tablegen_needs_its_feature_and_watches_its_includes() {
    let user = Crate::new("with_tablegen");
    user.0.write(
        "Passes.td",
        "include \"Base.td\"\n#ifdef TILE\ndef Tile : PassBase<\"tile\">;\n#endif\n",
    );
    let base = "class PassBase<string flag> { string argument = flag; string summary = \"First.\";
        string baseClass = \"\"; string description = \"\"; string constructor = \"\";
        list<string> dependentDialects = []; list<int> options = []; list<int> statistics = []; }";
    user.0.write("include/Base.td", base);
    user.build_with(r#".input("Passes.td")"#);
    assert_has(&user.cargo(101, "build").stderr, &["feature `tablegen`"]);

    let manifest = fs::read_to_string(user.0.path("Cargo.toml")).unwrap();
    user.0.write("Cargo.toml", &manifest.replace("['build']", "['tablegen']"));
    user.build_with(r#".tablegen("Loops", "Passes.td").include_dir("include").define("TILE")"#);
    let generated = user.regenerated().unwrap();
    assert_has(&generated, &["register_loops_passes"]);
    assert_has(&generated, &["create_tile"]);
    user.0.write("include/Base.td", &base.replace("First", "Second"));
    assert_has(&user.regenerated().unwrap(), &["Second."]);
}

#[test]
fn try_generate_returns_the_diagnostics() {
    let project = Project::new();
    let build =
        passgen::Build::new().input(project.path("loops.toml")).out_dir(project.path("out"));
    build.clone().try_generate().unwrap();
    let written = project.contents("out");
    assert_has(&written["loops_passes.rs"], &["fn create_tile"]);

    project.edit("loops.toml", "'u32'", "'u33'");
    project.edit("loops.toml", "summary", "sumary");
    let error: Box<dyn std::error::Error> = build.try_generate().unwrap_err().into();
    // A `main` that returns the error prints it with `Debug`.
    for text in [error.to_string(), format!("{error:?}")] {
        assert_has(&text, &["loops.toml:6:", "6 | sumary = ", "9 | type = 'u33'"]);
    }
    assert_eq!(project.contents("out"), written);
}

#[test]
fn a_mistake_in_included_attributes_has_its_line() {
    let user = Crate::new("attributes");
    user.0.edit("Cargo.toml", "['build']", "['build', 'attributes']");
    user.build_with(".input(\"loops.toml\")");
    user.0.write("loops.toml", &format!("include = ['src/main.rs']\n{}", group("Loops", "tile")));
    user.0.write(
        "src/main.rs",
        "fn main() {}\n/// Fuses.\n#[pass(flag = \"fuse\", anchr = \"a.b\")]\nstruct Fuse {}",
    );
    assert_has(&user.cargo(101, "build").stderr, &["unknown key `anchr`", "src/main.rs:3:23"]);
}
