//! Frees a description from the layout of the file that held it.

/// Removes the indentation that all lines share, and blank lines at both ends.
pub fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.bytes().position(|byte| !matches!(byte, b' ' | b'\t'));
    let lines = text.trim_end().split('\n');
    let mut lines: Vec<_> = lines.skip_while(|line| indentation(line).is_none()).collect();
    let shared = lines.iter().filter_map(|line| indentation(line)).min().unwrap_or(0);
    for line in &mut lines {
        *line = line.get(shared..).unwrap_or("");
    }
    lines.join("\n")
}
