//! Gathers the corpus, and generates its Rust. `corpus.toml` has the cases, and `pipelines.toml` is
//! the same without them.

mod random;

use std::path::{Path, PathBuf};
use std::{env, fs};

use passgen_test_support::mlir_include;
use toml_edit::DocumentMut;

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let passes = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/passes");
    println!("cargo::rerun-if-changed=corpus/pipelines");
    println!("cargo::rerun-if-env-changed=RANDOM_SEED");
    let seed = env::var("RANDOM_SEED").map_or(22, |seed| seed.parse().unwrap());

    let shared = toml_edit::Value::from(passes.join("shared.toml").to_str().unwrap());
    let mut text = format!("include = [{shared}]\ngroup.name = 'Corpus'\n");
    let files = fs::read_dir("corpus/pipelines").unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    text.extend(files.iter().map(|file| fs::read_to_string(file).unwrap()));
    text += &random::pipelines(seed);
    write_if_changed(&out.join("corpus.toml"), &text);

    let mut definitions: DocumentMut = text.parse().unwrap();
    for pipeline in definitions["pipeline"].as_array_of_tables_mut().unwrap().iter_mut() {
        pipeline.remove("case");
    }
    write_if_changed(&out.join("pipelines.toml"), &definitions.to_string());

    passgen::Build::new()
        .inputs(["probes", "in-rust", "restated"].map(|name| passes.join(format!("{name}.toml"))))
        .input(out.join("pipelines.toml"))
        .known(passes.join("Known.td"))
        .include_dir(mlir_include())
        .allow("unused-option")
        .c_api()
        .prefix("rust")
        .generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}

/// Cargo watches `pipelines.toml`, and runs this script again if that is newer than its last start.
fn write_if_changed(path: &Path, text: &str) {
    if !fs::read_to_string(path).is_ok_and(|old| old == text) {
        fs::write(path, text).unwrap();
        fs::File::open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
}
