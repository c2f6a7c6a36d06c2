//! The one sentence that introduces a pass, a pipeline or a group.

use std::ops::Deref;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    text: String,
    has_code: bool,
}

/// A piece of a text that may hold Markdown's code spans, and no other markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inline<'a> {
    Plain(&'a str),
    /// A code span, with its backticks.
    Code(&'a str),
}

impl Summary {
    /// If `marks_code`, backticks in `text` mark code. Otherwise all of it is plain.
    pub fn new(text: String, marks_code: bool) -> Self {
        Self { has_code: marks_code && Inline::split(&text).len() > 1, text }
    }

    pub fn has_code(&self) -> bool {
        self.has_code
    }
}

impl Deref for Summary {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<'a> Inline<'a> {
    /// Splits `text` into plain pieces, which may be empty, with a code span between each two.
    pub fn split(text: &'a str) -> Vec<Self> {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for (at, _) in text.match_indices('`') {
            match runs.last_mut() {
                Some((start, length)) if *start + *length == at => *length += 1,
                _ => runs.push((at, 1)),
            }
        }
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (position, &(start, length)) in runs.iter().enumerate() {
            // A span ends at the next run of as many backticks.
            if start >= done
                && !text[done..start].ends_with('\\')
                && let Some((end, _)) = runs[position + 1..].iter().find(|run| run.1 == length)
            {
                pieces.push(Self::Plain(&text[done..start]));
                done = end + length;
                pieces.push(Self::Code(&text[start..done]));
            }
        }
        pieces.push(Self::Plain(&text[done..]));
        pieces
    }
}
