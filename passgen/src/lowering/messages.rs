//! Finds MLIR's diagnostics in what a tool wrote to standard error.

pub const ERROR: &str = "error";
const SEVERITIES: [&str; 4] = [ERROR, "warning", "note", "remark"];

/// Each line, with its severity if it starts a diagnostic.
pub fn lines(stderr: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let next_lines = stderr.lines().skip(1).chain([""]);
    stderr.lines().zip(next_lines).map(|(line, next)| {
        // A line of the input that a message quotes has a caret under it, and may hold any text.
        if line.starts_with(' ') || next.trim() == "^" {
            return (line, None);
        }
        let before_message = line.rsplit_once(": ").unwrap_or_default().0;
        (line, before_message.split(": ").find(|part| SEVERITIES.contains(part)))
    })
}

pub fn has_error(stderr: &str) -> bool {
    lines(stderr).any(|(_, severity)| severity == Some(ERROR))
}

/// The lines of `stderr`, without the dumps of operations and of a crash's stack. A dump can hold a
/// whole module, and the frames have no names, since finding those takes seconds.
pub fn without_dumps(stderr: &str) -> Vec<&str> {
    let mut is_dump = false;
    let kept = lines(stderr.trim_end()).filter(|(line, severity)| {
        if severity.is_some() || line.starts_with("Stack dump without") {
            is_dump = severity.is_none() || line.contains(": note: see current operation:");
        }
        !is_dump
    });
    kept.map(|(line, _)| line).collect()
}
