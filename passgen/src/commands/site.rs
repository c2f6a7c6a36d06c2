//! Writes the doc site: the source of an mdBook and, where mdBook is installed, its pages.

use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Session;
use super::examples::{self, Tool};
use super::process::{self, Failure};
use crate::output;
use crate::read::Request;
use crate::targets::site::{self, Site};
use crate::targets::{Batch, Draft, File, Job, Settings};

/// The folder of the book's source, within the site.
const SOURCE: &str = "source";

/// The site to write.
pub struct Plan<'a> {
    pub folder: &'a Path,
    pub title: &'a str,
    /// The program that runs the examples.
    pub tool: Option<&'a Tool>,
}

/// Where a site was written.
pub struct Written {
    pub index: PathBuf,
    pub source: PathBuf,
    /// Without mdBook there is only the source, and no index yet.
    pub is_rendered: bool,
}

pub fn run(
    session: &mut Session,
    request: &Request,
    settings: &Settings,
    plan: &Plan,
) -> Option<Written> {
    let model = session.load(&Request { is_project: true, ..request.clone() }, settings)?;
    let outputs = examples::check(&model, plan.tool, &mut session.diagnostics);
    let tool = plan.tool.filter(|_| !session.has_failed());
    let inputs = tool.map(|tool| examples::printed_inputs(&model, tool, &mut session.diagnostics));
    if session.has_failed() {
        return None;
    }
    let (job, inputs) = (Job { model: &model, settings }, inputs.unwrap_or_default());
    let site = Site { job, title: plan.title, inputs: &inputs, outputs: &outputs };
    write(plan.folder, site.files()).map_err(|error| session.error(error.to_string())).ok()
}

fn write(folder: &Path, book: Vec<File>) -> Result<Written, Box<dyn Error>> {
    let pages = render(&book)?;
    let is_rendered = pages.is_some();
    let source =
        book.into_iter().map(|file| File { path: format!("{SOURCE}/{}", file.path), ..file });
    write_files(folder, source.chain(pages.into_iter().flatten()))?;
    Ok(Written { index: folder.join("index.html"), source: folder.join(SOURCE), is_rendered })
}

fn write_files(folder: &Path, files: impl Iterator<Item = File>) -> Result<(), output::Error> {
    let batch = Batch { kind: "site", files: files.map(Draft::from).collect() };
    output::write(folder, &output::Origin::default(), vec![batch])
}

/// The pages that mdBook makes of `book`, or `None` if it is not installed.
fn render(book: &[File]) -> Result<Option<Vec<File>>, Box<dyn Error>> {
    // mdBook empties the folder that it writes to, so it gets a temporary one.
    let folder = tempfile::tempdir()?;
    write_files(folder.path(), book.iter().cloned())?;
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
