//! This module evaluates the operators on strings, such as `!substr`. Positions count bytes.

use regex_lite::{Regex, RegexBuilder};

use super::{Error, Evaluator, Operands, Result, Span, Value};
use crate::read::tablegen::eval::encloses;
use crate::read::tablegen::eval::scope::Site;
use crate::read::tablegen::limits;

/// The most memory that a compiled pattern may take.
const PATTERN_BYTES: usize = 1 << 16;

impl Evaluator<'_> {
    pub(super) fn text(&mut self, text: String, call: &Operands) -> Result<Value> {
        self.budget.string(text, self.origin(&call.values, call), false)
    }

    /// The span to report for a string built `from` other strings. A class's expression serves many
    /// records, so inside a class the piece that the user passed in is the better place.
    fn origin(&self, from: &[Value], &Operands { env, at, .. }: &Operands) -> Span {
        let (Site::Inside { part, .. }, Some(record)) = (env.site, env.record) else { return at };
        if self.record(record).layout.parts[part as usize].class.is_none() {
            return at;
        }
        let passed_in = from.iter().filter_map(|value| match value {
            Value::String(string) if !encloses(at, string.span) => Some(string.span),
            _ => None,
        });
        let nearest =
            |span: &Span| (span.file == self.input, span.file != at.file, span.bytes().start);
        passed_in.max_by_key(nearest).unwrap_or(at)
    }

    pub(super) fn concatenate_strings(&mut self, call: &Operands) -> Result<Value> {
        let mut text = String::new();
        for index in 0..call.values.len() {
            text.push_str(self.string_operand(call, index)?);
            limits::VALUE.check(text.len(), call.at)?;
        }
        let is_code = call.values.iter().any(Value::is_code);
        self.budget.string(text, self.origin(&call.values, call), is_code)
    }

    pub(super) fn interleave(&mut self, call: &Operands) -> Result<Value> {
        let (items, separator) = (self.list_operand(call, 0)?, self.string_operand(call, 1)?);
        let mut text = String::new();
        for (index, item) in items.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { separator });
            match item.as_int() {
                Some(number) => text.push_str(&number.to_string()),
                None => text.push_str(self.expect_string(item, call.exprs[0].span)?),
            }
            limits::VALUE.check(text.len(), call.at)?;
        }
        self.budget.string(text, self.origin(items, call), items.iter().any(Value::is_code))
    }

    pub(super) fn substring(&mut self, call: &Operands) -> Result<Value> {
        let text = self.string_operand(call, 0)?.as_bytes();
        let rest = &text[self.start(call, 1, text.len())?..];
        let length = if call.values.len() > 2 { self.int_operand(call, 2)? } else { i64::MAX };
        let length =
            usize::try_from(length).map_err(|_| call.error("cannot take a negative length"))?;
        self.text(String::from_utf8_lossy(&rest[..length.min(rest.len())]).into_owned(), call)
    }

    pub(super) fn find(&self, call: &Operands) -> Result<Value> {
        let (text, sought) = (self.string_operand(call, 0)?, self.string_operand(call, 1)?);
        let start = text.ceil_char_boundary(self.start(call, 2, text.len())?);
        let found = text[start..].find(sought);
        Ok(found.map_or(Value::Int(-1), |found| (start + found).into()))
    }

    /// Reads operand `index` as a position from 0 to `length`. An absent operand means 0.
    fn start(&self, call: &Operands, index: usize, length: usize) -> Result<usize> {
        let start = if index < call.values.len() { self.int_operand(call, index)? } else { 0 };
        let position = usize::try_from(start).ok().filter(|&position| position <= length);
        position.ok_or_else(|| call.error(&format!("cannot start at {start} in {length} bytes")))
    }

    pub(super) fn substitute(&mut self, call: &Operands) -> Result<Value> {
        let (target, subject) = (&call.values[0], &call.values[2]);
        let (Value::String(target), Value::String(subject)) = (target, subject) else {
            return Ok(call.values[if target == subject { 1 } else { 2 }].clone());
        };
        let (target, replacement) = (&*target.text, self.string_operand(call, 1)?);
        if target.is_empty() || !subject.text.contains(target) {
            return Ok(call.values[2].clone());
        }
        let mut text = String::new();
        for (index, kept) in subject.text.split(target).enumerate() {
            text.extend([if index == 0 { "" } else { replacement }, kept]);
            self.budget.work(1, call.at)?;
            limits::VALUE.check(text.len(), call.at)?;
        }
        self.text(text, call)
    }

    pub(super) fn is_match(&mut self, call: &Operands) -> Result<Value> {
        let pattern = self.pattern(call, 1)?;
        self.search(&pattern, self.string_operand(call, 0)?, call).map(Value::from)
    }

    pub(super) fn pattern(&mut self, call: &Operands, index: usize) -> Result<Regex> {
        let (source, at) = (self.string_operand(call, index)?, call.exprs[index].span);
        self.budget.work(50 + states(source) * 4, at)?;
        let translated = from_posix(source).map_err(|(what, advice)| {
            Error::new(at, format!("passgen cannot match a pattern with {what}")).help(advice)
        })?;
        let mut builder = RegexBuilder::new(&translated);
        let regex = builder.dot_matches_new_line(true).size_limit(PATTERN_BYTES).build();
        regex.map_err(|error| Error::new(at, format!("invalid regular expression: {error}")))
    }

    pub(super) fn search(&mut self, pattern: &Regex, text: &str, call: &Operands) -> Result<bool> {
        self.budget.scan(text.len().saturating_mul(states(pattern.as_str())), call.at)?;
        Ok(pattern.is_match(text))
    }
}

/// About the most states that a search keeps for each byte. A count such as `{50}` repeats states.
fn states(pattern: &str) -> usize {
    pattern.len() + if pattern.contains('{') { 500 } else { 4 }
}

/// Translates a POSIX extended pattern for `regex_lite`. In POSIX a backslash only quotes, and is
/// plain inside brackets. An error names the unsupported construct, and what to write instead.
fn from_posix(source: &str) -> Result<String, (&'static str, &'static str)> {
    let (mut pattern, mut rest) = (String::new(), source);
    let mut in_brackets = false;
    while let Some(next) = rest.chars().next() {
        let mut taken = next.len_utf8();
        let after = &rest[taken..];
        match next {
            '\\' if !in_brackets && after.starts_with(|c| matches!(c, '1'..='9')) => {
                return Err(("a back-reference", "compare the parts with `!substr` and `!eq`"));
            }
            '[' if in_brackets && after.starts_with(['.', '=']) => {
                return Err(("`[.x.]` or `[=x=]`", "write the character itself"));
            }
            '[' if after.starts_with(":<:]") || after.starts_with(":>:]") => {
                let advice =
                    "write `(^|[^[:alnum:]_])` before a word, or `($|[^[:alnum:]_])` after it";
                return Err(("a word boundary", advice));
            }
            // A `{` starts a count only before a digit.
            '{' if !after.starts_with(|c: char| c.is_ascii_digit()) => pattern.push_str("\\{"),
            '[' if !in_brackets => {
                // A `]` right after `[` or `[^` is a member of the set.
                taken += ["^]", "]", "^"]
                    .iter()
                    .find(|prefix| rest[1..].starts_with(*prefix))
                    .map_or(0, |prefix| prefix.len());
                pattern.push_str(&rest[..taken]);
                in_brackets = true;
            }
            '[' if rest.starts_with("[:") => {
                taken = rest.find(":]").map_or(rest.len(), |end| end + 2);
                pattern.push_str(&rest[..taken]);
            }
            '[' | '\\' | '&' | '~' if in_brackets => pattern.extend(['\\', next]),
            '\\' if let Some(quoted) = rest[1..].chars().next() => {
                taken += quoted.len_utf8();
                pattern.push_str(&regex_lite::escape(&rest[1..taken]));
            }
            _ => {
                in_brackets &= next != ']';
                pattern.push(next);
            }
        }
        rest = &rest[taken..];
    }
    Ok(pattern)
}
