//! Reads a pipeline as people write it: as text with comments, or as the command line of a tool, be
//! that from a shell script or from the `RUN:` lines of a test.

use std::iter::Peekable;
use std::mem::take;

use passgen_runtime::pipeline_text::unquoted;

use crate::diagnostic::Diagnostics;
use crate::source::{Excerpt, FileId, Span};

/// A character with its offset in the file.
type Placed = (usize, char);

pub enum Written {
    /// What `--pass-pipeline` takes.
    Text(Excerpt),
    /// The words of each command, without their quotes.
    Commands(Vec<Vec<Excerpt>>),
}

pub fn read(file: FileId, text: &str, diagnostics: &mut Diagnostics) -> Option<Written> {
    let mut script = run_lines(text);
    if script.is_empty() {
        let plain = without_comments(text);
        if plain.trim().is_empty() {
            return refuse_as_empty(file, diagnostics);
        }
        let head = plain.split('(').next().unwrap_or_default();
        if !head
            .split_whitespace()
            .any(|word| word.trim_start_matches(['\'', '"']).starts_with('-'))
        {
            // In quotes, a backslash is part of a value.
            let outside: Vec<_> = unquoted(&plain).map(|(at, _)| at).collect();
            let joined = joined(&plain.char_indices().collect::<Vec<_>>(), |at| {
                outside.binary_search(&at).is_ok()
            });
            return Some(Written::Text(Excerpt::of_characters(file, &joined)));
        }
        script = text.char_indices().collect();
    }
    let commands = commands(&joined(&script, |_| true)).map_err(|at| {
        diagnostics.error(Span::new(file, at..at + 1), "this is never closed");
    });
    if commands.as_ref().is_ok_and(Vec::is_empty) {
        return refuse_as_empty(file, diagnostics);
    }
    let words = |words: Vec<Vec<Placed>>| {
        words.iter().map(|word| Excerpt::of_characters(file, word)).collect()
    };
    Some(Written::Commands(commands.ok()?.into_iter().map(words).collect()))
}

fn refuse_as_empty(file: FileId, diagnostics: &mut Diagnostics) -> Option<Written> {
    diagnostics
        .error(Span::new(file, 0..0), "this is empty, or holds only comments")
        .help("a pipeline with no pass is `builtin.module()`");
    None
}

/// The command line that a shell would split into `arguments`.
pub fn of_arguments(arguments: &[String]) -> String {
    let quoted = |argument: &String| {
        let is_plain = |c: char| c.is_alphanumeric() || "-_.,:=/%+@".contains(c);
        let Some(special) = argument.find(|c| !is_plain(c)) else { return argument.clone() };
        let (flag, value) = argument.split_at(argument[..special].find('=').map_or(0, |at| at + 1));
        format!("{flag}'{}'", value.replace('\'', r"'\''"))
    };
    arguments.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Whether `argument` is one flag that a shell has already taken its quotes from, as
/// `--canonicalize=top-down=false max-iterations=2` is, and not a line of several.
pub fn is_one_flag(argument: &str) -> bool {
    let Some((flag, value)) = argument.split_once('=') else { return false };
    let mut depth = 0_usize;
    let has_further_flag = unquoted(value).any(|(at, c)| {
        depth =
            (depth + usize::from("({".contains(c))).saturating_sub(usize::from(")}".contains(c)));
        depth == 0 && c.is_whitespace() && value[at..].trim_start().starts_with(['-', '|'])
    });
    flag.starts_with('-')
        && !flag.contains(char::is_whitespace)
        && !value.starts_with(['\'', '"'])
        && !has_further_flag
}

/// The commands in comments such as `// RUN: mlir-opt %s --cse`.
fn run_lines(text: &str) -> Vec<Placed> {
    let (mut script, mut end) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        if let Some(command) =
            line.trim_start_matches([' ', '\t', '/', '#', ';']).strip_prefix("RUN:")
        {
            script.extend(command.char_indices().map(|(at, c)| (end - command.len() + at, c)));
        }
    }
    script
}

/// `text` with spaces in place of its comments. Among options, `#` and `//` may be in a value.
fn without_comments(text: &str) -> String {
    let (mut plain, mut depth) = (String::new(), 0_usize);
    while let Some(next) = text[plain.len()..].chars().next() {
        let rest = &text[plain.len()..];
        if depth == 0 && (next == '#' || rest.starts_with("//")) {
            plain += &" ".repeat(rest.find('\n').unwrap_or(rest.len()));
        } else {
            depth = (depth + usize::from(next == '{')).saturating_sub(usize::from(next == '}'));
            plain.push(next);
        }
    }
    plain
}

/// `text` without each backslash that ends a line and `counts`, and without that line's end.
fn joined(mut text: &[Placed], counts: impl Fn(usize) -> bool) -> Vec<Placed> {
    let mut kept = Vec::new();
    while let Some((&(at, c), rest)) = text.split_first() {
        if c == '\\'
            && counts(at)
            && let Some(end) = rest.iter().position(|(_, c)| !matches!(c, ' ' | '\t' | '\r'))
            && rest[end].1 == '\n'
        {
            text = &rest[end + 1..];
        } else {
            kept.push((at, c));
            text = rest;
        }
    }
    kept
}

/// Splits `script` as a shell would. Fails with the offset of a quote or bracket that stays open.
fn commands(script: &[Placed]) -> Result<Vec<Vec<Vec<Placed>>>, usize> {
    let (mut commands, mut command) = (Vec::new(), Vec::new());
    let (mut rest, mut is_new_line) = (script.iter().copied().peekable(), false);
    while let Some(&(_, next)) = rest.peek() {
        if next == '#' || rest.clone().take(2).map(|(_, c)| c).eq("//".chars()) {
            while rest.next_if(|(_, c)| *c != '\n').is_some() {}
        } else if next.is_ascii_whitespace() || "|;&".contains(next) {
            rest.next();
            is_new_line |= next == '\n';
            commands.extend((!next.is_ascii_whitespace()).then(|| take(&mut command)));
        } else {
            // A list of flags may have one on each line, with no backslash.
            commands.extend((take(&mut is_new_line) && next != '-').then(|| take(&mut command)));
            command.extend(Some(word(&mut rest)?).filter(|word| !word.is_empty()));
        }
    }
    commands.push(command);
    commands.retain(|command| !command.is_empty());
    Ok(commands)
}

fn word(rest: &mut Peekable<impl Iterator<Item = Placed>>) -> Result<Vec<Placed>, usize> {
    let mut word = Vec::new();
    while let Some((at, c)) = rest.next_if(|(_, c)| !c.is_ascii_whitespace() && !"|;".contains(*c))
    {
        match c {
            '\\' => word.extend(rest.next()),
            '\'' | '"' => loop {
                match rest.next().ok_or(at)? {
                    (_, end) if end == c => break,
                    escape @ (_, '\\') if c == '"' => {
                        word.push(rest.next_if(|(_, c)| "\"\\$`".contains(*c)).unwrap_or(escape));
                    }
                    inside => word.push(inside),
                }
            },
            // A shell would refuse this, but logs show `--pass-pipeline=a(b, c)` with no quotes.
            '(' => {
                word.push((at, c));
                let mut depth = 1;
                while depth > 0 {
                    let inside = *word.push_mut(rest.next().ok_or(at)?);
                    depth += i32::from(inside.1 == '(') - i32::from(inside.1 == ')');
                }
            }
            _ => word.push((at, c)),
        }
    }
    Ok(word)
}
