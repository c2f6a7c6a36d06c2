//! Says what each word of `steps` stands for, even in text that does not parse.
//!
//! An editor asks about half-typed text, where [`syntax`](super::syntax) stops at the first mistake.
//! This scan judges nothing and never fails. It only follows the brackets.

use std::ops::Range;

use super::syntax::Prepared;
use crate::check::pipeline::ANY;
use crate::check::{Checked, Found};
use crate::limits::NESTING;
use crate::upstream::passes::{self, InnerPipeline};

/// A word of the text.
#[derive(Clone, Debug)]
pub struct Mention {
    pub bytes: Range<usize>,
    pub role: Role,
}

/// Each range is that of another word.
#[derive(Clone, Debug)]
pub enum Role {
    /// A pass or a pipeline.
    Callee(Within),
    /// The anchor of a nest.
    Operation(Within),
    Option {
        callee: Range<usize>,
    },
    Value {
        callee: Range<usize>,
        option: Range<usize>,
    },
    /// One of the pipeline's own options, after a `$` or in a condition.
    Own,
    /// What a condition compares one of those with.
    Comparand {
        option: Range<usize>,
    },
}

/// Where a step stands.
#[derive(Clone, Debug)]
pub struct Within {
    /// The operations that it runs on, of which `a|b(…)` has several.
    pub anchors: Vec<String>,
    /// The first operation of the nest around that.
    pub parent: String,
}

impl Within {
    fn root(anchor: &str) -> Self {
        Self { anchors: vec![anchor.to_owned()], parent: ANY.to_owned() }
    }
}

/// The words of the `steps` of a pipeline that runs on `anchor`, in order.
pub fn mentions(model: &Checked, steps: &str, anchor: Option<&str>) -> Vec<Mention> {
    let text = &Prepared::new(steps).text;
    let mut scan = Scan { model, text, at: 0, depth: 0, found: Vec::new() };
    let root = Within::root(anchor.unwrap_or(ANY));
    while scan.at < text.len() {
        scan.steps(&root, false);
        // Only a bracket that closes nothing ends the outermost steps.
        scan.advance();
    }
    scan.found
}

struct Scan<'a> {
    model: &'a Checked,
    text: &'a str,
    at: usize,
    depth: usize,
    found: Vec<Mention>,
}

impl Scan<'_> {
    /// Goes up to a closing bracket or, in a value that has no braces, up to a space.
    fn steps(&mut self, within: &Within, ends_at_space: bool) {
        while let Some(next) = self.peek() {
            match next {
                ')' | '}' => return,
                _ if next.is_whitespace() && ends_at_space => return,
                '(' | '{' => self.enclosed(within),
                _ if next.is_whitespace() || ",|".contains(next) => self.advance(),
                _ => self.step(within),
            }
        }
    }

    fn enclosed(&mut self, within: &Within) {
        self.advance();
        if self.depth < NESTING.most {
            self.depth += 1;
            self.steps(within, false);
            self.depth -= 1;
            self.advance();
        }
    }

    fn step(&mut self, within: &Within) {
        let first = self.word(",(){}|");
        match &self.text[first.clone()] {
            "if" if self.leads_to('(') => return self.condition(),
            word if word == "else" || word.starts_with('@') => return,
            _ => {}
        }
        let mut names = vec![first.clone()];
        while self.leads_to('|') {
            self.advance();
            self.skip_space();
            names.push(self.word(",(){}|"));
        }
        let is_nest = self.leads_to('(');
        if !is_nest && names.len() == 1 {
            self.note(first.clone(), Role::Callee(within.clone()));
            if self.leads_to('{') {
                self.options(&first, within);
            }
            return;
        }
        let anchors = names.iter().map(|name| self.text[name.clone()].to_owned()).collect();
        for name in names {
            self.note(name, Role::Operation(within.clone()));
        }
        if is_nest {
            self.enclosed(&Within { anchors, parent: within.anchors[0].clone() });
        }
    }

    fn options(&mut self, callee: &Range<usize>, within: &Within) {
        self.advance();
        while let Some(next) = self.peek() {
            match next {
                '}' => return self.advance(),
                // The options were never closed.
                ')' => return,
                _ if next.is_whitespace() || "={".contains(next) => self.advance(),
                _ => {
                    let option = self.word("={})");
                    self.note(option.clone(), Role::Option { callee: callee.clone() });
                    if self.eat('=') {
                        self.value(callee, option, within);
                    }
                }
            }
        }
    }

    fn value(&mut self, callee: &Range<usize>, option: Range<usize>, within: &Within) {
        let entry = self.model.find(&self.text[callee.clone()]).map(Found::entry);
        let declared = entry.and_then(|entry| entry.option(&self.text[option.clone()]));
        let held = entry.zip(declared).and_then(|(entry, it)| passes::inner_pipeline(entry, it));
        let Some(held) = held.filter(|_| !self.text[self.at..].starts_with(['$', '"', '\'']))
        else {
            return self.items(&Role::Value { callee: callee.clone(), option });
        };
        let within = if held == InnerPipeline::Here { within } else { &Within::root(ANY) };
        if self.peek() == Some('{') {
            self.enclosed(within);
        } else if self.depth < NESTING.most {
            self.depth += 1;
            self.steps(within, true);
            self.depth -= 1;
        }
    }

    /// A value that holds no steps.
    fn items(&mut self, role: &Role) {
        const ENDS: &str = ",{}()$\"'";
        let mut open = 0_usize;
        while let Some(next) = self.peek() {
            match next {
                _ if open == 0 && (next.is_whitespace() || "})".contains(next)) => return,
                '"' | '\'' => self.skip_quoted(next),
                '$' if self.text[self.at..].starts_with("$(") => {
                    self.advance();
                    self.condition();
                }
                '$' => {
                    self.advance();
                    open += usize::from(self.eat('{'));
                    let name = self.word(ENDS);
                    self.note(name, Role::Own);
                }
                _ if next.is_whitespace() || ENDS.contains(next) => {
                    open =
                        open + usize::from("{(".contains(next)) - usize::from("})".contains(next));
                    self.advance();
                }
                _ => {
                    let item = self.word(ENDS);
                    self.note(item, role.clone());
                }
            }
        }
    }

    /// From an opening parenthesis to its partner, or to a brace if it has none.
    fn condition(&mut self) {
        const SIGNS: &str = "(){}[],!=<>&|\"'$";
        let (mut open, mut subject) = (0_usize, None);
        while let Some(next) = self.peek() {
            match next {
                '{' | '}' => return,
                ')' if open == 1 => return self.advance(),
                '"' | '\'' => self.skip_quoted(next),
                _ if next.is_whitespace() || SIGNS.contains(next) => {
                    open = open + usize::from(next == '(') - usize::from(next == ')');
                    subject = subject.filter(|_| !"()&|".contains(next));
                    self.advance();
                }
                _ => {
                    let word = self.word(SIGNS);
                    match subject.clone() {
                        Some(_) if &self.text[word.clone()] == "in" => {}
                        Some(option) => self.note(word, Role::Comparand { option }),
                        None => self.note(subject.insert(word).clone(), Role::Own),
                    }
                }
            }
        }
    }

    fn note(&mut self, bytes: Range<usize>, role: Role) {
        self.found.extend((!bytes.is_empty()).then_some(Mention { bytes, role }));
    }

    /// Takes all up to a space or one of `ends`.
    fn word(&mut self, ends: &str) -> Range<usize> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        self.at += rest.find(|c: char| c.is_whitespace() || ends.contains(c)).unwrap_or(rest.len());
        start..self.at
    }

    /// Whether `sign` is next after any space. If so, it goes there.
    fn leads_to(&mut self, sign: char) -> bool {
        let is_next = self.text[self.at..].trim_start().starts_with(sign);
        if is_next {
            self.skip_space();
        }
        is_next
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
    }

    fn skip_quoted(&mut self, quote: char) {
        self.advance();
        self.at = self.text[self.at..].find(quote).map_or(self.text.len(), |at| self.at + at + 1);
    }

    fn eat(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn advance(&mut self) {
        self.at += self.peek().map_or(0, char::len_utf8);
    }
}

#[cfg(test)]
mod tests {
    use super::{Role, mentions};
    use crate::check::accept;
    use crate::upstream::passes;

    #[test]
    fn the_scan_finds_the_steps_that_the_check_does() {
        let model = accept(passes::pipelines());
        assert!(model.pipelines().count() > 3);
        for (_, pipeline) in model.pipelines() {
            let text = pipeline.written.as_ref().unwrap();
            let all = mentions(&model, text, None).into_iter();
            let callees = all.filter(|mention| matches!(mention.role, Role::Callee(_)));
            let scanned: Vec<_> = callees.map(|mention| &text[mention.bytes]).collect();
            let checked: Vec<_> = pipeline.calls().map(|call| call.written.as_str()).collect();
            assert_eq!(scanned, checked);
        }
    }
}
