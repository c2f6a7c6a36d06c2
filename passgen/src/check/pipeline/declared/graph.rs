//! Follows pipelines that run other pipelines, to find cycles and expansions without bound.
//!
//! A pipeline also runs what stands in an option of one of its steps, as `tidy` does in
//! `inline{default-pipeline=tidy}`, and what such an option has as its default.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{OptionDescriptor, PassCall, Scalar, Step};

use super::{Parsed, syntax};
use crate::check::{Checked, Found};
use crate::diagnostic::Diagnostics;
use crate::limits::{EXPANSION, NESTS, PIPELINE_DEPTH};
use crate::model::{Entry, OptionDef};
use crate::source::Span;
use crate::upstream::passes;

/// What a pipeline expands to, if every branch is taken.
#[derive(Default)]
struct Extent<'a> {
    steps: usize,
    /// The pipelines in its longest chain, itself included.
    depth: usize,
    nests: usize,
    /// The flags of its options that it forwards to one that holds steps.
    holders: HashSet<&'a str>,
}

/// One pipeline while it is followed.
struct Visit<'a> {
    pipeline: &'a Entry,
    extent: Extent<'a>,
    /// The texts of the inner pipelines that are still to be read, each with how deep it stands.
    pending: Vec<(String, usize)>,
    /// The flags of the passes whose defaults have been read. A default may name its own pass.
    seen: HashSet<&'a str>,
    inner_flags: BTreeSet<String>,
}

struct Walk<'a> {
    model: &'a Checked,
    parsed: &'a [Parsed],
    /// The position in `parsed`, by current and former flag.
    positions: HashMap<&'a str, usize>,
    finished: HashMap<usize, Rc<Extent<'a>>>,
    /// The pipelines that are being followed, outermost first.
    open: Vec<usize>,
    order: Vec<(usize, BTreeSet<String>)>,
    diagnostics: &'a mut Diagnostics,
}

/// The position of every pipeline, after those of the pipelines that it runs. With each come the
/// flags that stand in the options of its steps.
pub fn callees_first(
    model: &Checked,
    parsed: &[Parsed],
    diagnostics: &mut Diagnostics,
) -> Vec<(usize, BTreeSet<String>)> {
    let flags = |at: usize| parsed[at].pipeline(model).flags().map(move |flag| (flag.as_str(), at));
    let positions = (0..parsed.len()).flat_map(flags).collect();
    let (finished, open, order) = Default::default();
    let mut walk = Walk { model, parsed, positions, finished, open, order, diagnostics };
    for at in 0..parsed.len() {
        walk.extent(at);
    }
    walk.order
}

impl<'a> Walk<'a> {
    fn extent(&mut self, at: usize) -> Rc<Extent<'a>> {
        if let Some(extent) = self.finished.get(&at) {
            return extent.clone();
        }
        let (parsed, pipeline) = (&self.parsed[at], &self.parsed[at].pipeline(self.model).entry);
        let (extent, pending, seen, inner_flags) = Default::default();
        let mut visit = Visit { pipeline, extent, pending, seen, inner_flags };
        self.open.push(at);
        for (call, nests) in syntax::calls(&parsed.prepared.text, &parsed.steps, 0) {
            let span = parsed.written(self.model).span(call.span.clone());
            let inner = self.call(&mut visit, call, span, 0);
            visit.extent.nests = visit.extent.nests.max(nests + inner.nests);
            self.inner_pipelines(&mut visit, span);
        }
        for option in &pipeline.options {
            if visit.extent.holds_steps(pipeline, option) {
                visit.pending.extend(default_texts(option).map(|text| (text, 1)));
                self.inner_pipelines(&mut visit, option.flag.span);
            }
        }
        self.open.pop();
        visit.extent.depth += 1;

        let Extent { steps, depth, nests, .. } = visit.extent;
        let bounds = [(&EXPANSION, steps), (&PIPELINE_DEPTH, depth), (&NESTS, nests)];
        if let Some((limit, _)) = bounds.into_iter().find(|(limit, found)| *found > limit.most) {
            limit.report(pipeline.flag.span, self.diagnostics);
            // The pipelines that run this one need not repeat the error.
            visit.extent = Extent::default();
        }
        self.order.push((at, visit.inner_flags));
        self.finished.entry(at).insert_entry(visit.extent.into()).get().clone()
    }

    /// Counts `call`, which stands `level` options deep, and returns the extent of what it names.
    fn call(
        &mut self,
        visit: &mut Visit<'a>,
        call: &PassCall,
        span: Span,
        level: usize,
    ) -> Rc<Extent<'a>> {
        let is_declared = self.positions.contains_key(call.flag.as_str());
        let inner = self.follow(&call.flag, span);
        let extent = &mut visit.extent;
        extent.steps = extent.steps.saturating_add(1 + inner.steps);
        extent.depth = extent.depth.max(inner.depth);
        let Some(callee) = self.model.find(&call.flag).map(Found::entry) else {
            return inner;
        };
        for given in Assignment::all(&call.flag, &call.options).flatten() {
            let holder =
                callee.option(given.flag).filter(|option| inner.holds_steps(callee, option));
            let Some(option) = holder else { continue };
            if let Some(own) =
                given.value.strip_prefix('$').and_then(|own| visit.pipeline.option(own))
            {
                extent.holders.insert(&own.flag);
            } else {
                visit.pending.extend(given_texts(&given, option).map(|text| (text, level + 1)));
            }
        }
        if !is_declared && visit.seen.insert(&callee.flag) {
            let holders = callee.options.iter().filter(|option| inner.holds_steps(callee, option));
            visit.pending.extend(holders.flat_map(default_texts).map(|text| (text, level + 1)));
        }
        inner
    }

    /// Counts the calls in the pending texts. Their mistakes are for the check of steps to report.
    fn inner_pipelines(&mut self, visit: &mut Visit<'a>, span: Span) {
        while let Some((text, level)) = visit.pending.pop() {
            let readable = text.parse().ok().filter(|_| level <= PIPELINE_DEPTH.most);
            let mut steps =
                readable.map(|passgen_runtime::Pipeline { steps, .. }| steps).unwrap_or_default();
            while let Some(step) = steps.pop() {
                match step {
                    Step::Nest(nest) => steps.extend(nest.pipeline.steps),
                    Step::Pass(call) => {
                        self.call(visit, &call, span, level);
                        visit.inner_flags.insert(call.flag);
                    }
                }
            }
        }
    }

    /// The extent of what `flag` names at `span`, which is nothing for a pass.
    fn follow(&mut self, flag: &str, span: Span) -> Rc<Extent<'a>> {
        let Some(&callee) = self.positions.get(flag) else { return Rc::default() };
        if let Some(start) = self.open.iter().position(|open| *open == callee) {
            let cycle = self.open[start..].iter().chain([&callee]);
            let flags = cycle.map(|&open| self.parsed[open].pipeline(self.model).flag.as_str());
            let flags = flags.collect::<Vec<_>>().join(" -> ");
            self.diagnostics.error(span, format!("pipelines form a cycle: {flags}")).help(
                "a pipeline cannot run itself, even through an option or its default; to repeat \
                 steps, write a hook",
            );
        } else if self.open.len() > PIPELINE_DEPTH.most {
            PIPELINE_DEPTH.report(span, self.diagnostics);
        } else {
            return self.extent(callee);
        }
        Rc::default()
    }
}

impl Extent<'_> {
    /// Whether `option` of `owner`, which has this extent, is read as a pipeline.
    fn holds_steps(&self, owner: &Entry, option: &OptionDef) -> bool {
        self.holders.contains(option.flag.as_str())
            || passes::inner_pipeline(owner, option).is_some()
    }
}

fn given_texts(given: &Assignment, option: &OptionDef) -> impl Iterator<Item = String> + use<> {
    let mut shape = OptionDescriptor::new("", option.ty.shape.runtime(), Scalar::String);
    shape.key = option.ty.shape.key().map(|_| Scalar::String);
    option.ty.without_keys(given.items_of(&shape).unwrap_or_default())
}

fn default_texts(option: &OptionDef) -> impl Iterator<Item = String> {
    let items = option.default.iter().flat_map(|default| default.items());
    option.ty.without_keys(items).map(ToString::to_string)
}
