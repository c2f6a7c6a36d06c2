//! Parses the `steps` of a declared pipeline.
//!
//! The runtime's parser of pipeline text does the work. This module adds to its grammar: comments, a
//! last comma, `if`, hooks, nests under several operations, and conditions. Nothing is looked up here.

use std::ops::{Deref, Range};

use passgen_runtime::pipeline_text::{Grammar, Parser};
use passgen_runtime::{Error, PassCall};

use crate::limits::EXPANSION;
use crate::model::Operator;

/// A step as it was written. Each range is of bytes in the text.
pub enum Step {
    Call(Call),
    Nest {
        /// One name, or several with `|` between them.
        anchor: Range<usize>,
        steps: Vec<Step>,
    },
    If {
        test: Test,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// The name, without its `@`.
    Hook(Range<usize>),
}

pub struct Call {
    /// With spaces in place of what is `held`.
    pub text: PassCall,
    pub held: Vec<Held>,
}

impl Deref for Call {
    type Target = PassCall;

    fn deref(&self) -> &PassCall {
        &self.text
    }
}

/// An option of a call, with the steps that are its value.
pub struct Held {
    pub flag: Range<usize>,
    pub steps: Vec<Step>,
}

/// A condition with its place, which leaves out the parentheses around it.
pub struct Test {
    pub condition: Condition,
    pub bytes: Range<usize>,
}

pub enum Condition {
    Option(Range<usize>),
    /// The `literal` may turn out to be another option.
    Compare {
        option: Range<usize>,
        operator: Operator,
        literal: Range<usize>,
    },
    In {
        option: Range<usize>,
        literals: Vec<Range<usize>>,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// The text of `steps`, made fit for the parser. Every byte keeps its offset.
pub struct Prepared {
    /// With spaces in place of its comments.
    pub text: String,
    /// Also with `_` in place of the inside of each `$(…)`, which is then one word of option text.
    masked: String,
}

impl Prepared {
    pub fn new(written: &str) -> Self {
        let (mut text, mut masked) = (String::new(), String::new());
        let mut rest = written;
        // In a value, such as `toolkit=file://x`, two slashes start no comment.
        let (mut in_value, mut open_in_test) = (false, 0_usize);
        while let Some(next) = rest.chars().next() {
            let is_comment = rest.starts_with("//") && (!in_value || open_in_test > 0);
            let starts_item = text.ends_with(|c: char| c.is_whitespace() || "=,{<>[".contains(c));
            let length = match next {
                _ if is_comment => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' if starts_item || text.ends_with(next) => {
                    rest[1..].find(next).map_or(1, |inside| inside + 2)
                }
                // Its brace ends no value.
                '$' if rest.starts_with("${") => rest.find('}').map_or(1, |close| close + 1),
                _ => next.len_utf8(),
            };
            let piece = if is_comment { &" ".repeat(length) } else { &rest[..length] };
            open_in_test -= usize::from(next == ')' && open_in_test > 0);
            masked += &if open_in_test > 0 { "_".repeat(length) } else { piece.to_owned() };
            open_in_test += usize::from(next == '(' && (open_in_test > 0 || text.ends_with("=$")));
            in_value = next == '=' || (in_value && !next.is_whitespace() && !"})".contains(next));
            text += piece;
            rest = &rest[length..];
        }
        Self { text, masked }
    }

    pub fn steps(&self) -> Result<Vec<Step>, Error> {
        self.steps_at(0..self.masked.len())
    }

    pub fn steps_at(&self, bytes: Range<usize>) -> Result<Vec<Step>, Error> {
        Parser { text: &self.masked[..bytes.end], position: bytes.start }.whole()
    }

    /// The whole text as one condition.
    pub fn whole_test(&self) -> Result<Test, Error> {
        let mut parser = Parser::new(&self.text);
        let test = bare_test(&mut parser, 0)?;
        match parser.peek() {
            None => Ok(test),
            Some(_) => Err(parser.error("expected `&&`, `||` or a comparison such as `==`")),
        }
    }

    /// The condition of the value `$(…)` at `bytes`.
    pub fn value_test(&self, bytes: Range<usize>) -> Result<Test, Error> {
        let mut parser = Parser::new(&self.text[..bytes.end]);
        parser.position = bytes.start + "$".len();
        let test = test(&mut parser, 0)?;
        match parser.peek() {
            None => Ok(test),
            Some(_) => Err(parser.error("`$(…)` must be the whole value")),
        }
    }
}

impl Grammar for Step {
    const TAKES_LAST_COMMA: bool = true;

    fn call(text: PassCall) -> Self {
        Self::Call(Call { text, held: Vec::new() })
    }

    fn nest(_: &str, anchor: Range<usize>, steps: Vec<Self>) -> Self {
        Self::Nest { anchor, steps }
    }

    fn other(parser: &mut Parser, name: Range<usize>, depth: usize) -> Result<Option<Self>, Error> {
        Ok(match &parser.text[name.clone()] {
            "if" => Some(branches(parser, depth + 1)?),
            "else" => {
                return Err(Error::new("this `else` follows no `if`")
                    .at(name)
                    .with_help("leave out the comma before it"));
            }
            word if word.starts_with('@') => Some(Self::Hook(name.start + 1..name.end)),
            word if word.contains('|') || parser.peek() == Some('|') => {
                Some(nests(parser, name.start, depth + 1)?)
            }
            _ => None,
        })
    }
}

/// Reads `a|b(steps)`, which starts at `start`.
fn nests(parser: &mut Parser, start: usize, depth: usize) -> Result<Step, Error> {
    let text = parser.text;
    parser.position =
        text[start..].find(['(', ')', '{', '}', ',']).map_or(text.len(), |at| start + at);
    let anchor = trimmed(text, start..parser.position);
    let is_name =
        |name: Range<usize>| !name.is_empty() && !text[name].contains(char::is_whitespace);
    if !anchors(text, &anchor).all(is_name) || !parser.eat('(') {
        let error = Error::new("`|` stands between the names of operations").at(anchor);
        return Err(error.with_help("write a nest as in `func.func|gpu.func(cse)`"));
    }
    let nest = Step::Nest { anchor: anchor.clone(), steps: parser.enclosed(['(', ')'], depth)? };
    if count(text, std::slice::from_ref(&nest)) > EXPANSION.most {
        return Err(Error::new(EXPANSION.message()).at(anchor));
    }
    Ok(nest)
}

/// How many steps there are once each nest is under one operation.
fn count(text: &str, steps: &[Step]) -> usize {
    let each = steps.iter().map(|step| match step {
        Step::Nest { anchor, steps } => {
            anchors(text, anchor).count().saturating_mul(count(text, steps))
        }
        Step::If { then, otherwise, .. } => {
            count(text, then).saturating_add(count(text, otherwise))
        }
        Step::Call(_) | Step::Hook(_) => 1,
    });
    each.fold(1, usize::saturating_add)
}

/// Each name in the `anchor` of a nest.
pub fn anchors(text: &str, anchor: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = anchor.start;
    text[anchor.clone()].split('|').map(move |name| {
        start += name.len() + 1;
        trimmed(text, start - 1 - name.len()..start - 1)
    })
}

/// `bytes` of `text`, without the space at either end.
pub fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let start = bytes.end - text[bytes.clone()].trim_start().len();
    start..start + text[bytes].trim().len()
}

/// What follows an `if`.
fn branches(parser: &mut Parser, depth: usize) -> Result<Step, Error> {
    let test = test(parser, depth)?;
    let then = block(parser, depth)?;
    let otherwise = match eat_word(parser, "else") {
        true if eat_word(parser, "if") => vec![branches(parser, depth + 1)?],
        true => block(parser, depth)?,
        false => Vec::new(),
    };
    Ok(Step::If { test, then, otherwise })
}

fn block(parser: &mut Parser, depth: usize) -> Result<Vec<Step>, Error> {
    if !parser.eat('{') {
        return Err(parser.error("expected `{`, and the steps of this branch"));
    }
    parser.enclosed(['{', '}'], depth)
}

/// A condition in parentheses.
fn test(parser: &mut Parser, depth: usize) -> Result<Test, Error> {
    if !parser.eat('(') {
        return Err(parser.error("expected `(`, and a condition"));
    }
    let test = bare_test(parser, depth)?;
    if !parser.eat(')') {
        return Err(parser.error("expected `)`, `&&`, `||` or a comparison such as `==`"));
    }
    Ok(test)
}

fn bare_test(parser: &mut Parser, depth: usize) -> Result<Test, Error> {
    let start = parser.position;
    let condition = joined(parser, "||", Condition::Any, |parser| {
        joined(parser, "&&", Condition::All, |parser| operand(parser, depth))
    })?;
    Ok(Test { condition, bytes: start..parser.position })
}

/// One `part`, or what `join` makes of several with `sign` between them.
fn joined(
    parser: &mut Parser,
    sign: &str,
    join: fn(Vec<Condition>) -> Condition,
    part: impl Fn(&mut Parser) -> Result<Condition, Error>,
) -> Result<Condition, Error> {
    let mut parts = vec![part(parser)?];
    while eat_sign(parser, sign) {
        parts.push(part(parser)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
}

fn operand(parser: &mut Parser, depth: usize) -> Result<Condition, Error> {
    parser.check_depth(depth)?;
    match parser.peek() {
        Some('(') => return Ok(test(parser, depth + 1)?.condition),
        Some('$') => {
            return Err(parser
                .error("a condition names an option with no `$`")
                .with_help("remove it"));
        }
        _ if parser.eat('!') => return Ok(Condition::Not(Box::new(operand(parser, depth + 1)?))),
        _ => {}
    }
    let option = word(parser, "expected the flag of an option")?;
    if eat_word(parser, "in") {
        return Ok(Condition::In { option, literals: literals(parser)? });
    }
    let Some(operator) = Operator::ALL.into_iter().find(|known| eat_sign(parser, known.sign()))
    else {
        return Ok(Condition::Option(option));
    };
    Ok(Condition::Compare { option, operator, literal: literal(parser)? })
}

/// At least one, in square brackets.
fn literals(parser: &mut Parser) -> Result<Vec<Range<usize>>, Error> {
    if !parser.eat('[') {
        return Err(parser.error("expected `[`, and the values that the option may have"));
    }
    let mut all = vec![literal(parser)?];
    while parser.eat(',') && parser.peek() != Some(']') {
        all.push(literal(parser)?);
    }
    if parser.eat(']') { Ok(all) } else { Err(parser.error("expected `,` or `]`")) }
}

fn literal(parser: &mut Parser) -> Result<Range<usize>, Error> {
    Ok(match parser.peek() {
        Some(quote @ ('"' | '\'')) => {
            let start = parser.position;
            let inside = parser.text[start + 1..].find(quote);
            parser.position += inside.ok_or_else(|| parser.error("unclosed quote"))? + 2;
            start..parser.position
        }
        _ => word(parser, "expected a number, a quoted string, an enum value or an option")?,
    })
}

fn word(parser: &mut Parser, complaint: &str) -> Result<Range<usize>, Error> {
    let length = word_length(parser);
    if length == 0 {
        return Err(parser.error(complaint));
    }
    parser.position += length;
    Ok(parser.position - length..parser.position)
}

fn word_length(parser: &mut Parser) -> usize {
    let rest = parser.rest();
    rest.find(|c: char| c.is_whitespace() || "(){}[],!=<>&|\"'".contains(c)).unwrap_or(rest.len())
}

fn eat_word(parser: &mut Parser, wanted: &str) -> bool {
    word_length(parser) == wanted.len() && eat_sign(parser, wanted)
}

fn eat_sign(parser: &mut Parser, sign: &str) -> bool {
    let is_there = parser.rest().starts_with(sign);
    parser.position += if is_there { sign.len() } else { 0 };
    is_there
}

/// The steps that run on the same operation as the list `steps`, in every branch and in written
/// order. None of them is an `if`.
pub fn unnested(steps: &[Step]) -> Vec<&Step> {
    let each = steps.iter().flat_map(|step| match step {
        Step::If { then, otherwise, .. } => [unnested(then), unnested(otherwise)].concat(),
        _ => vec![step],
    });
    each.collect()
}

/// The calls among the `steps` of `text` in every branch and option, in written order, each with the
/// number of its nests. It stops soon after there are more than a pipeline may have.
pub fn calls<'s>(text: &str, steps: &'s [Step], nests: usize) -> Vec<(&'s PassCall, usize)> {
    let each = unnested(steps).into_iter().flat_map(|step| match step {
        Step::Call(call) => {
            let held = call.held.iter().flat_map(|held| calls(text, &held.steps, nests));
            [(&call.text, nests)].into_iter().chain(held).collect()
        }
        Step::Nest { anchor, steps } => {
            calls(text, steps, nests + 1).repeat(anchors(text, anchor).count())
        }
        Step::If { .. } | Step::Hook(_) => Vec::new(),
    });
    each.take(EXPANSION.most + 1).collect()
}
