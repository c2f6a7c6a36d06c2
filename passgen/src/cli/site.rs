//! `passgen site`.

use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap::Args;

use super::examples::Examples;
use super::generate::HostName;
use super::inputs::Inputs;
use super::terminal;
use crate::diagnostic::Severity;
use crate::driver::{self, Driver};
use crate::emit::{Draft, File, Settings, site};
use crate::names;
use crate::output::{self, Batch};
use crate::process::{self, Failure};

/// The folder of the book's source, within the site.
const SOURCE: &str = "source";

/// Write the doc site, which starts at DIR/index.html
#[derive(Args)]
#[command(after_help = "Example:\n  passgen site defs --out site --opt mlir-opt")]
pub struct Site {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name of the site
    #[arg(long, default_value = "Pass reference")]
    title: String,
    #[command(flatten)]
    examples: Examples,
    /// What C names start with
    #[arg(long, default_value = names::c::DEFAULT_PREFIX, value_parser = driver::c_prefix)]
    prefix: String,
    /// The framework that the generated Rust runs its passes in
    #[arg(long, default_value = "mlir")]
    host: HostName,
}

impl Site {
    pub fn run(self, driver: &mut Driver) {
        let settings = Settings { host: self.host.into(), prefix: self.prefix, c_api: false };
        let Some(model) = driver.load(&self.inputs.request(), &settings) else { return };
        let outputs = self.examples.check(&model, driver);
        if driver.diagnostics.has(Severity::Error) {
            return;
        }
        let site = site::Site {
            model: &model,
            settings: &settings,
            title: &self.title,
            outputs: &outputs,
        };
        match write(&self.out, site.files()) {
            Ok(message) => terminal::print(driver, &message),
            Err(error) => driver.error(error.to_string()),
        }
    }
}

/// Writes the book and its pages, and says where they are.
fn write(out: &Path, book: Vec<File>) -> Result<String, Box<dyn Error>> {
    let pages = render(&book)?;
    let [index, source] = ["index.html", SOURCE].map(|it| out.join(it).display().to_string());
    let message = match pages {
        Some(_) => format!("The site starts at {index}\n"),
        None => format!(
            "mdBook was not found, so only the source of the site is written, in {source}\n\
             Install it with `cargo install mdbook --locked`, then run this again to get {index}\n\
             Or render the source elsewhere with `mdbook build {source}`.\n"
        ),
    };
    let source = book.into_iter().map(|it| File { path: format!("{SOURCE}/{}", it.path), ..it });
    let files = source.chain(pages.into_iter().flatten()).map(Draft::from).collect();
    output::write(out, vec![Batch { kind: "site", files }])?;
    Ok(message)
}

/// What mdBook makes of `book`, if it is installed. It empties the folder that it writes to, so it
/// works in a temporary one.
fn render(book: &[File]) -> Result<Option<Vec<File>>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let files = book.iter().cloned().map(Draft::from).collect();
    output::write(folder.path(), vec![Batch { kind: "site", files }])?;
    let mut mdbook = Command::new("mdbook");
    mdbook.arg("build").arg(folder.path());
    match process::run(&mut mdbook, "", Duration::MAX) {
        Ok(_) => Ok(Some(read_all(&folder.path().join("book"), "")?)),
        Err(Failure::NotStarted(cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(failure) => Err(format!("`mdbook build` {failure}").into()),
    }
}

/// The files below `folder`, marked as passgen's own, with `prefix` before each path.
fn read_all(folder: &Path, prefix: &str) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            files.extend(read_all(&entry.path(), &format!("{path}/"))?);
        } else if path != ".nojekyll" {
            files.push(site::marked(&path, &fs::read_to_string(entry.path())?));
        }
    }
    Ok(files)
}
