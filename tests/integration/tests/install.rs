//! Each way to get passgen in `docs/install.md`, from a copy of the working tree.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use passgen_test_support::{
    Run, assert_contains, cargo, code_blocks, repository, scratch, side_target,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

const DEFINITION: &str = "\
[group]
name = 'Loops'
[[pass]]
flag = 'tile'
implementation = 'rust'
option = [{ flag = 'size', type = 'u32', default = 8 }]
";

const PROGRAM: &str = r#"
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::pass::{AnalysisManager, PassResult};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

/// Unrolls loops.
#[passgen_pliron::pass(flag = "unroll")]
pub struct Unroll {
    /// Copies of the body.
    #[option(default = 4)]
    factor: u32,
}

macro_rules! do_nothing {
    ($($pass:ty),*) => {$(
        impl passgen_pliron::Pass for $pass {
            fn run(
                &mut self, _: Ptr<Operation>, _: &mut Context, _: &mut AnalysisManager,
            ) -> pliron::result::Result<PassResult> {
                Ok(passgen_pliron::changed(false))
            }
        }
    )*};
}
do_nothing!(Tile, Unroll);

fn main() {
    create_tile().and(create_unroll()).unwrap();
    print!("{} {}", TileOptions::default(), UnrollOptions::default());
}
"#;

/// A git repository whose one commit is the working tree, which need not be committed or in git.
fn published() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = scratch("install-repository");
        let git = |tree: &Path, arguments: &str| {
            let mut git = Command::new("git");
            git.current_dir(tree).env("GIT_DIR", folder.join(".git")).env("GIT_WORK_TREE", tree);
            git.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_INDEX_FILE");
            // The same files then give the same commit, which cargo need not build again.
            git.envs(
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|variable| (variable, "@0 +0000")),
            );
            git.args(["-c", "user.name=test", "-c", "user.email=test"]);
            git.args(arguments.split(' ')).succeeds();
        };
        git(&folder, "init");
        git(repository(), "add --all");
        git(&folder, "commit --message=All");
        git(&folder, "checkout .");
        folder
    })
}

fn url() -> String {
    format!("file://{}", published().display())
}

/// Cargo, with the target folder that these tests share.
fn cargo_in(folder: &Path, arguments: &str) -> Command {
    let mut cargo = cargo();
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", side_target()).args(arguments.split(' '));
    cargo
}

/// Runs the program that was installed in `root`, on the files that only `root` holds.
fn does_the_main_job(root: &Path) {
    fs::write(root.join("loops.toml"), DEFINITION).unwrap();
    for (command, file) in [
        ("generate", "loops_passes.rs"),
        ("generate", "passgen-c-api.h"),
        ("site", "source/src/passgen.css"),
    ] {
        let mut passgen = Command::new(root.join("bin/passgen"));
        passgen.current_dir(root).args([command, "loops.toml", "--out", command]).succeeds();
        assert!(root.join(command).join(file).is_file(), "{command} wrote no {file}");
    }
    // The second cache is a file, so it cannot be written.
    for cache in ["cache", "loops.toml"] {
        let mut passgen = Command::new(root.join("bin/passgen"));
        passgen.env("XDG_CACHE_HOME", root.join(cache)).env("TMPDIR", root).arg("cmake-dir");
        assert!(Path::new(passgen.succeeds().stdout.trim_end()).join("Passgen.cmake").is_file());
    }
}

/// One test, because both installs build their program at one path.
#[test]
fn the_program_installs() {
    for install in [from_git, from_archives] {
        // Cargo takes what it built from another commit or archive for fresh.
        cargo_in(published(), "clean --package passgen --package passgen-runtime").succeeds();
        install();
    }
}

fn from_git() {
    let root = scratch("install-from-git");
    cargo_in(&root, "install passgen --debug --locked --root . --git").arg(url()).succeeds();
    does_the_main_job(&root);
}

fn from_archives() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    // To verify them would build MLIR's bindings once more.
    let mut package = cargo_in(published(), "package --no-verify --package generated-example");
    let crates = ["", "-runtime", "-macros", "-mlir", "-pliron"];
    package.args(crates.map(|suffix| format!("--package=passgen{suffix}"))).succeeds();
    for name in ["passgen", "passgen-runtime", "generated-example"] {
        let archive = side_target().join(format!("package/{name}-{VERSION}.crate"));
        Command::new("tar").current_dir(root).arg("-xf").arg(archive).succeeds();
    }
    assert!(root.join(format!("passgen-{VERSION}/cmake/Passgen.cmake")).is_file());
    assert!(root.join(format!("generated-example-{VERSION}/defs/gpu.toml")).is_file());

    let patch = format!("patch.crates-io.passgen-runtime.path='passgen-runtime-{VERSION}'");
    let install = format!("install --debug --root . --path passgen-{VERSION} --config {patch}");
    cargo_in(root, &install).succeeds();
    does_the_main_job(root);
}

#[test]
fn a_new_crate_builds_through_a_build_script_and_the_macros() {
    let manual = fs::read_to_string(repository().join("docs/install.md")).unwrap();
    assert_contains(&manual, &format!("Rust {}", env!("CARGO_PKG_RUST_VERSION")));
    let dependencies = code_blocks(&manual, "toml")[0];
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n\
         [profile.dev.package.'*']\ndebug = false\n{}",
        dependencies.replace("URL", &url())
    );
    let script = "fn main() {
        passgen::Build::new().input(\"loops.toml\").host(passgen::Host::Pliron).generate();
    }";
    let root = scratch("install-user");
    fs::create_dir(root.join("src")).unwrap();
    fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    for (name, text) in [
        ("Cargo.toml", manifest.as_str()),
        ("build.rs", script),
        ("loops.toml", DEFINITION),
        ("src/main.rs", PROGRAM),
    ] {
        fs::write(root.join(name), text).unwrap();
    }
    assert_eq!(cargo_in(&root, "run").succeeds().stdout, "size=8 factor=4");
}
