//! Parses the `steps` of a declared pipeline.
//!
//! The runtime's parser of pipeline text does the work. This module adds to its grammar: comments, a
//! last comma, `if`, hooks, and conditions. Nothing is looked up here.

use std::ops::Range;

use passgen_runtime::pipeline_text::{Grammar, Parser};
use passgen_runtime::{Error, PassCall};

use crate::model::Operator;

/// A step as it was written. Each range is of bytes in the text.
pub enum Step {
    Call(PassCall),
    Nest {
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

/// A condition with its place, which leaves out the parentheses around it.
pub struct Test {
    pub condition: Condition,
    pub bytes: Range<usize>,
}

pub enum Condition {
    Option(Range<usize>),
    Compare { option: Range<usize>, operator: Operator, literal: Range<usize> },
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
            let starts_item = text.ends_with(|c: char| c.is_whitespace() || "=,{<>".contains(c));
            let length = match next {
                _ if is_comment => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' if starts_item || text.ends_with(next) => {
                    rest[1..].find(next).map_or(1, |inside| inside + 2)
                }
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
        Parser::new(&self.masked).whole()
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

    fn call(call: PassCall) -> Self {
        Self::Call(call)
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
            _ => None,
        })
    }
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
    let start = parser.position;
    let condition = joined(parser, "||", Condition::Any, |parser| {
        joined(parser, "&&", Condition::All, |parser| operand(parser, depth))
    })?;
    let bytes = start..parser.position;
    if !parser.eat(')') {
        return Err(parser.error("expected `)`, `&&`, `||` or a comparison such as `==`"));
    }
    Ok(Test { condition, bytes })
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
    let Some(operator) = Operator::ALL.into_iter().find(|known| eat_sign(parser, known.sign()))
    else {
        return Ok(Condition::Option(option));
    };
    let literal = match parser.peek() {
        Some(quote @ ('"' | '\'')) => {
            let start = parser.position;
            let inside = parser.text[start + 1..].find(quote);
            parser.position += inside.ok_or_else(|| parser.error("unclosed quote"))? + 2;
            start..parser.position
        }
        _ => word(parser, "expected a number, a quoted string or the flag of an enum value")?,
    };
    Ok(Condition::Compare { option, operator, literal })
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
    rest.find(|c: char| c.is_whitespace() || "(){},!=<>&|\"'".contains(c)).unwrap_or(rest.len())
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

/// The calls among `steps` in every branch, in written order, each with the number of its nests.
pub fn calls(steps: &[Step], nests: usize) -> Vec<(&PassCall, usize)> {
    let each = unnested(steps).into_iter().flat_map(|step| match step {
        Step::Call(call) => vec![(call, nests)],
        Step::Nest { steps, .. } => calls(steps, nests + 1),
        Step::If { .. } | Step::Hook(_) => Vec::new(),
    });
    each.collect()
}
