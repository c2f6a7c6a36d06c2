//! Writes what the docs say of declared pipelines: their steps, where their options go, and which
//! of them run a given pass.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::emit::{bullet, fact, sublist};
use super::text::code;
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

    /// The steps of a pipeline, as a nested list. A pass has none.
    pub fn steps(self, callee: Callee) -> String {
        match callee.as_pipeline() {
            Some(Pipeline { written: Some(_), steps, .. }) => self.list(steps),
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
                    Some(format!("{} of {}{how}", code(&argument.option), self.link(&call.flag)))
                })),
                _ => {}
            }
        }
        listed("Goes to", &set) + &listed("Decides", &decided)
    }

    fn list(self, steps: &[Step]) -> String {
        if steps.is_empty() {
            return bullet("Nothing");
        }
        steps.iter().map(|step| self.step(step)).collect()
    }

    fn step(self, step: &Step) -> String {
        match step {
            Step::Call(call) => match self.references.model.callee(call).callee {
                // It has no page of its own.
                Callee::Pipeline(own) if own.is_private && own.written.is_some() => {
                    sublist(&self.call(call), &self.list(&own.steps))
                }
                _ => bullet(&self.call(call)),
            },
            Step::Nest { anchor, steps } => {
                let each = if anchor == "any" { "operation".to_owned() } else { code(anchor) };
                sublist(&format!("On each {each}"), &self.list(steps))
            }
            Step::If { .. } => self.branches("If", std::slice::from_ref(step)),
            Step::Hook(name) => bullet(&format!(
                "The hook {}, which is code and is given every option",
                code(&format!("@{name}"))
            )),
        }
    }

    /// What is left of an `if`, in which the next condition follows `opening`.
    fn branches(self, opening: &str, rest: &[Step]) -> String {
        match rest {
            [] => String::new(),
            [Step::If { test, then, otherwise }] => {
                let first = sublist(&format!("{opening} {}", condition(test)), &self.list(then));
                first + &self.branches("Otherwise, if", otherwise)
            }
            _ => sublist("Otherwise", &self.list(rest)),
        }
    }

    fn call(self, call: &Call) -> String {
        let arguments = call
            .arguments
            .iter()
            .map(|argument| code(&facts::argument(self.references.model, call, argument)));
        match arguments.collect::<Vec<_>>().join(", ").as_str() {
            "" => self.link(&call.flag),
            arguments => format!("{} with {arguments}", self.link(&call.flag)),
        }
    }

    fn link(self, flag: &str) -> String {
        let page = self.references.pages.get(flag);
        match page.and_then(|(group, entry)| (self.address)(group, entry)) {
            Some(address) => format!("[{}]({address})", code(flag)),
            None => code(flag),
        }
    }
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
