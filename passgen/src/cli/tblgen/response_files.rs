//! Replaces each argument `@FILE` with the arguments in that file, as LLVM's tools do.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::output::cannot;

/// An `@NAME` that names no file stays as it is. Every path is relative to the working directory.
///
/// `open` holds the response files that led to `arguments`.
pub fn expand(arguments: Vec<OsString>, open: &[&Path]) -> Result<Vec<OsString>, String> {
    let mut expanded = Vec::new();
    for argument in arguments {
        let path = argument.to_str().and_then(|text| text.strip_prefix('@')).map(Path::new);
        let Some(path) = path.filter(|path| path.exists()) else {
            expanded.push(argument);
            continue;
        };
        if open.contains(&path) {
            return Err(format!("the response file `{}` includes itself", path.display()));
        }
        let text = fs::read_to_string(path).map_err(cannot("read the response file", path))?;
        let inner = split(text.trim_start_matches('\u{feff}'));
        expanded.extend(expand(inner, &[open, &[path]].concat())?);
    }
    Ok(expanded)
}

/// Splits at white space outside quotes. A backslash escapes the next character, except on Windows,
/// where it separates folders and escapes only a quote. An empty argument is dropped.
fn split(text: &str) -> Vec<OsString> {
    let (mut arguments, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\\' => word.push(rest.next_if(|&next| !cfg!(windows) || next == '"').unwrap_or(c)),
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => word.push(c),
            '"' => quote = Some(c),
            '\'' if !cfg!(windows) => quote = Some(c),
            ' ' | '\t' | '\r' | '\n' => arguments.push(std::mem::take(&mut word)),
            _ => word.push(c),
        }
    }
    arguments.push(word);
    arguments.into_iter().filter(|word| !word.is_empty()).map(OsString::from).collect()
}
