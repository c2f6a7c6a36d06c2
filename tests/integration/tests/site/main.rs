//! The doc site, examples and the JSON Schema, with mdBook, Chromium, MLIR and a schema validator.

mod browser;
mod calls;
mod editors;
mod examples;
mod links;
mod pages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use passgen_test_support::{Run, mlir_include, passgen, scratch, tool_path, upstream_pass_files};

/// The site of `defs/`, with its examples run.
fn gpu_site() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let out = scratch("site-defs");
        site(&out).args(["defs", "--opt"]).arg(tool_path("mlir-opt")).succeeds();
        out
    })
}

/// The site of every pass of the installed MLIR.
fn upstream_site() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let out = scratch("site-upstream");
        site(&out).args(upstream_pass_files()).arg("-I").arg(mlir_include()).succeeds();
        out
    })
}

/// The passes and pipelines of `defs/`.
const GPU_PAGES: usize = 64 + 2;

/// `passgen site`, still without inputs.
fn site(out: &Path) -> Command {
    let mut site = passgen();
    site.arg("site").arg("--out").arg(out);
    site
}

fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Every file below `folder` with `extension`.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all =
        paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// What a reader sees of the content of a page.
fn visible(html: &str) -> String {
    let main = html.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    let text: String = main
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, c)| text.replace(entity, c))
}
