//! This module holds TableGen's strings, and decodes the literals that spell them.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::cpp_text;
use crate::source::{Sources, Span};

/// A string, written or computed. Only its text takes part in comparisons.
#[derive(Debug, Eq)]
pub struct Str {
    pub text: Box<str>,
    pub span: Span,
    /// Whether the string prints as `[{…}]`.
    pub is_code: bool,
}

impl Str {
    pub fn new(text: impl Into<Box<str>>, span: Span) -> Arc<Self> {
        Arc::new(Self { text: text.into(), span, is_code: false })
    }
}

impl PartialEq for Str {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

/// `"…"`, `[{…}]` or `$name`. Most are never read, so the text is copied out on first use.
#[derive(Debug, Default)]
pub struct Literal(OnceLock<Arc<Str>>);

impl Literal {
    /// A literal made of several neighbouring tokens, such as `"a" "b"`.
    pub fn joined(text: String, span: Span) -> Self {
        Self(Str::new(text, span).into())
    }

    /// What the token at `span` stands for.
    pub fn get(&self, span: Span, sources: &Sources) -> Arc<Str> {
        Arc::clone(self.0.get_or_init(|| {
            let token = &sources.get(span.file).text[span.bytes()];
            let is_code = token.starts_with('[');
            let text = match token.strip_prefix('$') {
                Some(name) => name.into(),
                None if is_code => token[2..token.len() - 2].into(),
                None => unescape(token).into(),
            };
            Arc::new(Str { text, span, is_code })
        }))
    }
}

/// The text of a `token` in quotes, whose escapes the lexer has checked.
pub fn unescape(token: &str) -> String {
    // Each of them means the same in C++.
    cpp_text::unescape(&token[1..token.len() - 1]).unwrap_or_default()
}
