//! Writes the doc site: the source of an mdBook and, where mdBook is installed, its pages.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::{Session, examples};
use crate::output::{self, cannot};
use crate::programs::{self, Failure};
use crate::read::Request;
use crate::targets::{Batch, Draft, File, Job, Settings};
use crate::views::site::{self, Site};

/// The folder of the book's source, within the site.
pub const SOURCE: &str = "source";

/// Writes the site to `folder`, with the examples as the `opt` of `request` runs them.
/// Returns whether it has pages: without mdBook there is only the source.
pub fn run(
    session: &mut Session,
    request: Request,
    settings: &Settings,
    folder: &Path,
    title: &str,
) -> Option<bool> {
    let tool = request.opt_tool();
    let model = session.load(&Request { is_project: true, ..request }, settings)?;
    let outputs = examples::check(&model, tool.as_ref(), &mut session.diagnostics);
    let tool = tool.filter(|_| !session.has_failed());
    let inputs = tool.map(|tool| examples::printed_inputs(&model, &tool, &mut session.diagnostics));
    if session.has_failed() {
        return None;
    }
    let (job, inputs) = (Job { model: &model, settings }, inputs.unwrap_or_default());
    let book = Site { job, title, inputs: &inputs, outputs: &outputs }.files();
    let pages = session.ok(render(&book))?;
    let has_pages = pages.is_some();
    let source =
        book.into_iter().map(|file| File { path: format!("{SOURCE}/{}", file.path), ..file });
    session.ok(write_files(folder, source.chain(pages.into_iter().flatten())))?;
    Some(has_pages)
}

fn write_files(folder: &Path, files: impl Iterator<Item = File>) -> Result<(), String> {
    let batch = Batch { kind: "site", files: files.map(Draft::from).collect() };
    output::write(folder, &output::Origin::default(), vec![batch])
}

/// The pages that mdBook makes of `book`, or `None` if it is not installed.
fn render(book: &[File]) -> Result<Option<Vec<File>>, String> {
    // mdBook empties the folder that it writes to, so it gets a temporary one.
    let folder = tempfile::tempdir().map_err(|cause| cause.to_string())?;
    write_files(folder.path(), book.iter().cloned())?;
    let mut mdbook = Command::new("mdbook");
    mdbook.arg("build").arg(folder.path());
    let pages = folder.path().join("book");
    match programs::run(&mut mdbook, "", Duration::MAX) {
        Ok(_) => read_all(&pages, "").map(Some).map_err(cannot("read", &pages)),
        Err(Failure::NotStarted(cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(failure) => Err(format!("`mdbook build` {failure}")),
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
