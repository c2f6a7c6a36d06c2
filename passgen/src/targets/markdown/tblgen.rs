//! Writes the page that `mlir-tblgen -gen-pass-doc` does, so that a project's docs stay the same.
//!
//! That page depends on white space that the model drops, so this works from the records. It
//! escapes nothing, because sites rely on the math and HTML in their texts.

use crate::read::tablegen::PassRecord;
use crate::targets::NOTICE;

/// What LLVM takes for white space.
const SPACE: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];

/// The page of `passes` as the release `mlir` lays it out. Releases differ in blank lines only.
pub fn page(mut passes: Vec<PassRecord>, mlir: u32) -> String {
    passes.sort_by(|a, b| a.argument.value.cmp(&b.argument.value));
    let is_spaced = mlir >= 21;
    let (gap, after_summary) = if is_spaced { ("\n", "") } else { ("", "\n") };
    let mut out = format!("<!-- {NOTICE} -->\n");
    for pass in &passes {
        out.extend([gap, "### `-", &pass.argument, "`\n"]);
        if !pass.summary.is_empty() {
            let mut summary = pass.summary.trim_matches(SPACE).to_owned();
            if let Some(initial) = summary.get_mut(..1) {
                initial.make_ascii_uppercase();
            }
            out.extend(["\n_", &summary, "_\n", after_summary]);
        }
        if !(is_spaced && pass.description.is_empty()) {
            let description = pass.description.trim_end_matches([' ', '\t']);
            let end = if mlir < 20 || description.ends_with('\n') { "" } else { "\n" };
            out.extend([gap, &unindented(description), end]);
        }
        let options = pass.options.iter().map(|row| [&*row.argument, &*row.description]);
        let statistics = pass.statistics.iter().map(|row| [&*row.name, &*row.description]);
        for (title, rows) in
            [("Options", table("-", options)), ("Statistics", table("", statistics))]
        {
            if !rows.is_empty() {
                out.extend(["\n#### ", title, "\n", gap, "```\n", &rows, "```\n"]);
            }
        }
    }
    out
}

/// `text` without its leading blank lines, and without the margin that the other lines share.
fn unindented(text: &str) -> String {
    let margin = |line: &str| line.trim_end_matches(['\n', '\r']).find(|c| c != ' ' && c != '\t');
    let lines = text.split_inclusive('\n').skip_while(|line| margin(line).is_none());
    let shared = lines.clone().filter_map(margin).min().unwrap_or(0);
    let is_blank = |line: &str| line.ends_with('\n') && line.trim_matches(SPACE).is_empty();
    lines.map(|line| if is_blank(line) { "\n" } else { line.get(shared..).unwrap_or("") }).collect()
}

/// A line for each name and its help, with the names padded to the same number of bytes.
fn table<'a>(prefix: &str, rows: impl Iterator<Item = [&'a String; 2]> + Clone) -> String {
    let width = rows.clone().map(|[name, _]| name.len()).max().unwrap_or(0);
    let mut out = String::new();
    for [name, help] in rows {
        out.extend([prefix, name, &" ".repeat(width - name.len()), " : ", help, "\n"]);
    }
    out
}
