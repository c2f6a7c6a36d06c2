//! A debug build from nothing of a crate with one pass, beside a crate with one clap struct.

use std::fs;
use std::path::Path;

use passgen_test_support::{cargo, repository, scratch};

use crate::cost::{Cost, medians};
use crate::report::{table, target, time};

/// Stands in for `passgen-pliron`, with all of its dependencies but pliron.
const HOST: &str = r#"
#[cfg(feature = "macros")]
pub use passgen_macros::{__pliron_give_up as __give_up, __pliron_resume as __resume, pliron_pass as pass};
pub use passgen_runtime as runtime;

pub struct CreatedPass;
pub type Registry = runtime::Registry<CreatedPass>;

pub fn rust_pass<P: runtime::Definition>(_: P::Options) -> Result<CreatedPass, runtime::Error> {
    Ok(CreatedPass)
}"#;

const BUILD_SCRIPT: &str = r#"
fn main() {
    passgen::Build::new().input("tile.toml").host(passgen::Host::Pliron).generate();
}"#;

const TOML: &str = r#"
format = 1
group.name = "Loops"

[[pass]]
flag = "tile"
implementation = "rust"
summary = "Tiles loops."
option = [{ flag = "size", type = "u32", default = 8, help = "Rows in one tile." }]"#;

const BY_BUILD_SCRIPT: &str = r#"include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));"#;

const BY_MACRO: &str = r#"
/// Tiles loops.
#[passgen_pliron::pass(flag = "tile")]
pub struct Tile {
    /// Rows in one tile.
    #[option(default = 8)]
    size: u32,
}"#;

const BY_CLAP: &str = "
/// Tiles loops.
#[derive(clap::Parser)]
pub struct Tile {
    /// Rows in one tile.
    #[arg(long, default_value_t = 8)]
    size: u32,
}";

pub fn run() {
    let root = scratch("speed-cold-build");
    let ours = |name: &str, folder: &str, keys: &str| {
        let path = repository().join(folder);
        format!("{name} = {{ path = '{}', default-features = false{keys} }}\n", path.display())
    };
    let of_host = ours("passgen-macros", "passgen-macros", ", optional = true")
        + &ours("passgen-runtime", "runtime/core", "")
        + "[features]\nmacros = ['dep:passgen-macros']\n";
    write_crate(&root, "passgen-pliron", &of_host, HOST);

    let host = "passgen-pliron.path = '../passgen-pliron'\n";
    let with_macros = format!("{host}passgen-pliron.features = ['macros']\n");
    let generator = ours("passgen", "passgen", ", features = ['build']");
    for (name, host) in [("script", host), ("both", &with_macros)] {
        let dependencies = format!("{host}[build-dependencies]\n{generator}");
        write_crate(&root, name, &dependencies, BY_BUILD_SCRIPT);
        fs::write(root.join(name).join("build.rs"), BUILD_SCRIPT).unwrap();
        fs::write(root.join(name).join("tile.toml"), TOML).unwrap();
    }
    write_crate(&root, "attribute", &with_macros, BY_MACRO);
    write_crate(&root, "rival", "clap = { version = '4', features = ['derive'] }\n", BY_CLAP);

    let crates = ["script", "attribute", "both", "rival"];
    let [script, attribute, both, clap] = medians(5, || crates.map(|name| build(&root.join(name))));
    table("Crate | CPU | Against clap | Wall | Against clap");
    for (name, cost) in [
        ("By `build.rs`", script),
        ("By macro", attribute),
        ("By `build.rs`, with the host's `macros` left on", both),
        ("clap", clap),
    ] {
        let (cpu, wall) = (cost.cpu / clap.cpu, cost.wall / clap.wall);
        println!("| {name} | {} | {cpu:.2} | {} | {wall:.2} |", time(cost.cpu), time(cost.wall));
    }
    target("no more CPU time than clap", script.cpu.max(attribute.cpu) <= clap.cpu);
    target("no more wall time than clap", script.wall.max(attribute.wall) <= clap.wall);
}

/// A workspace of its own, with cargo's default profile and the versions that passgen has locked.
fn write_crate(root: &Path, name: &str, dependencies: &str, source: &str) {
    let folder = root.join(name);
    fs::create_dir_all(folder.join("src")).unwrap();
    let package = format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let manifest = format!("{package}[workspace]\n[dependencies]\n{dependencies}");
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), source).unwrap();
    fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

fn build(folder: &Path) -> Cost {
    // Downloads stay out of the time.
    Cost::of(cargo().current_dir(folder).arg("fetch"));
    let mut build = cargo();
    // As for a dependency from git or a registry. One given by path would be incremental.
    build.current_dir(folder).env("CARGO_INCREMENTAL", "0");
    Cost::of(build.args(["build", "--target-dir"]).arg(scratch("speed-cold-build/target")))
}
