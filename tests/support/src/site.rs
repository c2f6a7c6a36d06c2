//! Reads the code that a doc site shows.

use std::fmt::Write as _;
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

/// What the page of `flag` shows in `language` for each option and value, except for placeholders.
#[must_use]
pub fn site_settings(folder: &Path, flag: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(folder.join(format!("source/src/passes/{flag}.md"))).unwrap();
    let start = format!("<span class=\"spelling in-{language}\">In ");
    let shown = page.split(&start).skip(1).map(|rest| rest.split('`').nth(1).unwrap().to_owned());
    shown.filter(|setting| !setting.contains("YOUR_")).collect()
}

/// A function for each Rust call of the site at `folder`, and for each option and value that it
/// shows. `manager` declares the argument of that name.
#[must_use]
pub fn site_rust(folder: &Path, manager: &str) -> String {
    let mut source = String::new();
    for (number, (flag, call)) in site_calls(folder, "rust").iter().enumerate() {
        writeln!(source, "pub fn call{number}({manager}) -> Result<(), Error> {{\n{call}").unwrap();
        if let Some((declaration, _)) = call.split_once("::default()") {
            let options = declaration.strip_prefix("let options = ").unwrap();
            for setting in site_settings(folder, flag, "rust") {
                writeln!(source, "let _ = {options}::default(){setting};").unwrap();
            }
        }
        source += "Ok(())\n}\n";
    }
    source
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
