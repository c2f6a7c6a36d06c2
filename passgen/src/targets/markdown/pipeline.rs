//! Writes what the docs say of declared pipelines: their steps, where their options go, and which
//! of them run a given pass.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::emit::{bullet, fact, sublist};
use super::text::{code, prefixed};
use crate::check::Checked;
use crate::model::{Call, Callee, Entry, Group, OptionDef, Pipeline, Source, Step, Test};
use crate::targets::facts;

/// How long the list of the pipelines that run a pass may grow by those that do so through others.
const MOST_RUN_BY: usize = 10;

/// Which entries have a page, and which pipelines name each in their steps.
pub struct References<'a> {
    model: &'a Checked,
    pages: HashMap<&'a str, (&'a Group, &'a Entry)>,
    callers: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> References<'a> {
    pub fn new(model: &'a Checked) -> Self {
        let pages = model.public().map(|(group, entry)| (entry.flag.as_str(), (group, entry)));
        let mut callers = HashMap::<_, BTreeSet<_>>::new();
        for (_, pipeline) in model.pipelines() {
            for call in pipeline.calls() {
                callers.entry(call.flag.as_str()).or_default().insert(pipeline.flag.as_str());
            }
        }
        Self { model, pages: pages.collect(), callers }
    }

    /// The pipelines that run `flag` in any branch, and whether there are more. Those that name it
    /// are all there. Those that run it through others are there while the list is short, nearest
    /// first, or else every pass of a shared pipeline would repeat all of that one's callers.
    fn running(&self, flag: &str) -> (BTreeSet<&'a str>, bool) {
        let callers = |flag: &str| self.callers.get(flag).into_iter().flatten().copied();
        let mut found: BTreeSet<_> = callers(flag).collect();
        let mut pending: VecDeque<_> = found.iter().copied().collect();
        while let Some(flag) = pending.pop_front() {
            for caller in callers(flag) {
                if found.len() >= MOST_RUN_BY && !found.contains(caller) {
                    return (found, true);
                }
                pending.extend(found.insert(caller).then_some(caller));
            }
        }
        (found, false)
    }
}

/// Writes the cross-references of one page.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub references: &'a References<'a>,
    /// The address of an entry's docs, if this page can reach them.
    pub address: &'a dyn Fn(&Group, &Entry) -> Option<String>,
    /// The fragment of an option's address, by its flag, if options have addresses.
    pub options: Option<fn(&str) -> String>,
}

impl Links<'_> {
    /// The list item that names the pipelines that run `entry`, if any does.
    pub fn run_by(self, entry: &Entry) -> String {
        let (pipelines, has_more) = self.references.running(&entry.flag);
        let public = pipelines.into_iter().filter(|flag| self.references.pages.contains_key(flag));
        let links = public.map(|flag| self.link(flag));
        let more = has_more.then(|| "and more that run these".to_owned());
        fact("Run by", &links.chain(more).collect::<Vec<_>>().join(", "))
    }

    /// The steps of a pipeline, as a numbered list. A pass has none.
    pub fn steps(self, callee: Callee) -> String {
        match callee.as_pipeline() {
            Some(Pipeline { written: Some(_), steps, .. }) => self.list(steps, true),
            // Its description has them.
            Some(pipeline) if pipeline.is_from_tool => String::new(),
            Some(_) => "Its author's code chooses the steps.".to_owned(),
            None => String::new(),
        }
    }

    /// The list items that say which options of steps `option` sets, and which branches it decides.
    pub fn destinations(self, callee: Callee, option: &OptionDef) -> String {
        let reads = |test: &Test| test.condition.reads(&option.flag);
        let (mut set, mut decided) = (Vec::new(), Vec::new());
        for step in callee.as_pipeline().into_iter().flat_map(|it| Step::all(&it.steps)) {
            match step {
                Step::If { test, .. } if reads(test) => decided.push(condition(test)),
                Step::Call(call) => set.extend(call.arguments.iter().filter_map(|argument| {
                    let how = match &argument.source {
                        source if source.forwarded().iter().any(|own| ***own == **option.flag) => {
                            String::new()
                        }
                        Source::Test(test) if reads(test) => format!(", as {}", condition(test)),
                        _ => return None,
                    };
                    let taker =
                        linked(&argument.option, self.option_address(call, &argument.option));
                    Some(format!("{taker} of {}{how}", self.link(&call.flag)))
                })),
                _ => {}
            }
        }
        listed("Goes to", &set) + &listed("Decides", &decided)
    }

    /// `is_own` says that the steps are those of the page's pipeline, and so read its options.
    fn list(self, steps: &[Step], is_own: bool) -> String {
        if steps.is_empty() {
            return bullet("Nothing");
        }
        let items = steps.iter().flat_map(|step| self.items(step, is_own));
        let numbered = items.zip(1..).map(|(item, number)| {
            let marker = format!("{number}. ");
            prefixed(&marker, &" ".repeat(marker.len()), &item)
        });
        numbered.collect()
    }

    /// One item, or one for each branch.
    fn items(self, step: &Step, is_own: bool) -> Vec<String> {
        vec![match step {
            Step::Call(call) => match self.references.model.callee(call).callee {
                // It has no page of its own.
                Callee::Pipeline(inner) if inner.is_private && inner.written.is_some() => {
                    format!("{}:\n{}", self.call(call, is_own), self.list(&inner.steps, false))
                }
                _ => self.call(call, is_own),
            },
            Step::Nest { anchor, steps } => {
                let each = if anchor == "any" { "operation".to_owned() } else { code(anchor) };
                format!("On each {each}:\n{}", self.list(steps, is_own))
            }
            Step::If { .. } => return self.branches("If", std::slice::from_ref(step), is_own),
            Step::Hook(name) => {
                let hook = code(&format!("@{name}"));
                format!("The hook {hook}, which is code and is given every option")
            }
        }]
    }

    /// What is left of an `if`, in which the next condition follows `opening`.
    fn branches(self, opening: &str, rest: &[Step], is_own: bool) -> Vec<String> {
        match rest {
            [] => Vec::new(),
            [Step::If { test, then, otherwise }] => {
                let test =
                    self.with_links(&test.written, 0, &|flag| is_own && test.condition.reads(flag));
                let first = format!("{opening} {test}:\n{}", self.list(then, is_own));
                [vec![first], self.branches("Otherwise, if", otherwise, is_own)].concat()
            }
            _ => vec![format!("Otherwise:\n{}", self.list(rest, is_own))],
        }
    }

    fn call(self, call: &Call, is_own: bool) -> String {
        let arguments = call.arguments.iter().map(|argument| {
            let written = facts::argument(self.references.model, call, argument);
            let reads = |flag: &str| match &argument.source {
                _ if !is_own => false,
                Source::Test(test) => test.condition.reads(flag),
                source => source.forwarded().iter().any(|own| ***own == *flag),
            };
            let (option, value) = written.split_at(argument.option.len());
            match self.option_address(call, option) {
                None => self.with_links(&written, option.len(), &reads),
                address => linked(option, address) + &self.with_links(value, 0, &reads),
            }
        });
        match arguments.collect::<Vec<_>>().join(", ").as_str() {
            "" => self.link(&call.flag),
            arguments => format!("{} with {arguments}", self.link(&call.flag)),
        }
    }

    /// `text` as code, with a link at each word from the byte `at` on that `is_option` of this page.
    fn with_links(self, text: &str, mut at: usize, is_option: &dyn Fn(&str) -> bool) -> String {
        let Some(fragment) = self.options else { return code(text) };
        let (mut out, mut done) = (String::new(), 0);
        let is_sign = |c: char| !c.is_alphanumeric() && !"-_".contains(c);
        for piece in text[at..].split_inclusive(is_sign) {
            let word = piece.trim_end_matches(is_sign);
            if is_option(word) {
                let (start, end) = (at - usize::from(text[..at].ends_with('$')), at + word.len());
                let link = format!("[{}](#{})", code(&text[start..end]), fragment(word));
                out.extend([code(&text[done..start]), link]);
                done = end;
            }
            at += piece.len();
        }
        out + &code(&text[done..])
    }

    fn link(self, flag: &str) -> String {
        linked(flag, self.page(flag))
    }

    fn page(self, flag: &str) -> Option<String> {
        let (group, entry) = self.references.pages.get(flag)?;
        (self.address)(group, entry)
    }

    fn option_address(self, call: &Call, option: &str) -> Option<String> {
        Some(format!("{}#{}", self.page(&call.flag)?, self.options?(option)))
    }
}

fn linked(name: &str, address: Option<String>) -> String {
    address.map_or_else(|| code(name), |address| format!("[{}]({address})", code(name)))
}

fn condition(test: &Test) -> String {
    code(&test.written)
}

/// A list item with each of `items` once below it, or nothing if there are none.
fn listed(label: &str, items: &[String]) -> String {
    let mut seen = BTreeSet::new();
    let once = items.iter().filter(|item| seen.insert(*item));
    sublist(label, &once.map(|item| bullet(item)).collect::<String>())
}
