//! Reads the code that a doc site shows.

use std::fs;
use std::path::Path;

/// The flag of each pass in the site at `folder`, with its call in `language` if it shows one.
#[must_use]
pub fn site_calls(folder: &Path, language: &str) -> Vec<(String, String)> {
    let start = format!("<code class=\"language-{language}\">");
    let pages = fs::read_dir(folder.join("source/src/passes")).unwrap();
    let mut calls: Vec<_> = (pages.map(|entry| entry.unwrap().path()))
        .filter_map(|path| {
            let page = fs::read_to_string(&path).unwrap();
            let code = page.split_once(&start)?.1.split_once("</code>")?.0;
            Some((path.file_stem()?.to_str()?.to_owned(), unescaped(code)))
        })
        .collect();
    calls.sort();
    calls
}

/// passgen writes only numeric references.
fn unescaped(html: &str) -> String {
    let mut parts = html.split("&#");
    let mut text = parts.next().unwrap().to_owned();
    for (number, rest) in parts.map(|part| part.split_once(';').unwrap()) {
        text.push(char::from_u32(number.parse().unwrap()).unwrap());
        text.push_str(rest);
    }
    text
}
