//! Frees a description from the layout of the file that held it.

/// Removes the indentation that all lines share, and blank lines at both ends.
pub fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_blank = |line: &&str| indentation(line) == line.len();
    let lines = text.trim_end().split('\n').skip_while(is_blank);
    let shared = lines.clone().filter(|line| !is_blank(line)).map(indentation).min().unwrap_or(0);
    lines.map(|line| line.get(shared..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}
