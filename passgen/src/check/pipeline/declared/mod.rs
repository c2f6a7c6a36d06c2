//! Checks the `steps` of declared pipelines, in every branch, and fills in what they say.
//!
//! The work has four rounds: [`syntax`] and [`held`] parse each text, [`graph`] looks at how
//! pipelines run each other, [`wrapper`] settles what each starts on, and [`steps`] holds each step against the
//! definitions.

mod calls;
mod conditions;
mod forwards;
mod graph;
mod held;
#[cfg(feature = "cli")]
pub mod mentions;
mod parts;
mod rules;
mod steps;
mod syntax;
mod wrapper;

use super::{Checker, report_in};
use crate::check::Checked;
use crate::diagnostic::Diagnostics;
use crate::model::{Anchor, Pipeline};
use crate::source::Excerpt;
use syntax::{Prepared, Step};

/// One pipeline's steps, parsed.
struct Parsed {
    /// The position of the pipeline's group, and of the pipeline in it.
    position: (usize, usize),
    prepared: Prepared,
    steps: Vec<Step>,
    /// Whether an error in its wrapper has been reported.
    is_refused: bool,
}

impl Parsed {
    fn pipeline<'m>(&self, model: &'m Checked) -> &'m Pipeline {
        &model.groups[self.position.0].pipelines[self.position.1]
    }

    fn pipeline_mut<'m>(&self, model: &'m mut Checked) -> &'m mut Pipeline {
        &mut model.model.groups[self.position.0].pipelines[self.position.1]
    }

    fn written<'m>(&self, model: &'m Checked) -> &'m Excerpt {
        self.pipeline(model).written.as_ref().expect("only written steps are parsed")
    }
}

/// A pipeline whose steps have an error is left with none, as if its author's code built it.
pub fn check(model: &mut Checked, diagnostics: &mut Diagnostics) {
    rules::check(model, diagnostics);
    let mut parsed = parse_all(model, diagnostics);
    if parsed.is_empty() {
        return;
    }
    for (at, inner_flags) in graph::callees_first(model, &parsed, diagnostics) {
        let parsed = &mut parsed[at];
        let anchor = wrapper::take_off(model, parsed).unwrap_or_else(|error| {
            report_in(parsed.written(model), &error, diagnostics);
            parsed.is_refused = true;
            None
        });
        if let Some(anchor) = anchor.or_else(|| implied_anchor(model, parsed)) {
            parsed.pipeline_mut(model).anchor = anchor;
        }
        parsed.pipeline_mut(model).inner_flags = inner_flags;
    }
    let mut checker = Checker::new(model, parsed[0].written(model), diagnostics);
    checker.is_declared = true;
    let all: Vec<_> = parsed.iter().map(|pipeline| steps::check(&mut checker, pipeline)).collect();
    for (parsed, steps) in parsed.iter().zip(all) {
        let pipeline = parsed.pipeline_mut(model);
        match steps {
            Some(steps::Resolved { steps, defaults_in_code, unused }) => {
                (pipeline.steps, pipeline.defaults_in_code, pipeline.unused) =
                    (steps, defaults_in_code, unused);
            }
            None => pipeline.written = None,
        }
    }
    check_held_steps(model, diagnostics);
}

fn parse_all(model: &mut Checked, diagnostics: &mut Diagnostics) -> Vec<Parsed> {
    let (mut parsed, mut refused) = (Vec::new(), Vec::new());
    for (group_at, group) in model.groups.iter().enumerate() {
        for (at, pipeline) in group.pipelines.iter().enumerate() {
            let Some(written) = &pipeline.written else { continue };
            let (prepared, position) = (Prepared::new(written), (group_at, at));
            let steps = prepared.steps().and_then(|mut steps| {
                held::separate(model, &prepared, &mut steps, 0).map(|()| steps)
            });
            match steps {
                Ok(steps) => parsed.push(Parsed { position, prepared, steps, is_refused: false }),
                Err(error) => {
                    report_in(written, &error, diagnostics);
                    refused.push(position);
                }
            }
        }
    }
    for (group_at, at) in refused {
        model.model.groups[group_at].pipelines[at].written = None;
    }
    parsed
}

/// Text cannot carry a code-only option, and the steps in an option become text.
fn check_held_steps(model: &Checked, diagnostics: &mut Diagnostics) {
    let calls = model.pipelines().flat_map(|(_, pipeline)| pipeline.calls());
    for call in calls.flat_map(crate::model::Call::held).flat_map(crate::model::Step::calls) {
        let mut given = model.reached_from(call).flat_map(|inner| {
            inner
                .arguments
                .iter()
                .map(|given| (&inner.flag, given.option.of(model.callee(inner).entry())))
        });
        if let Some((flag, option)) = given.find(|(_, option)| option.code_only) {
            let message = format!(
                "the steps in an option become text, which cannot give `{flag}` its code-only `{}`",
                option.flag
            );
            diagnostics.error(call.flag.span, message).help("add the outer pass in a hook");
        }
    }
}

/// A pipeline that gives no anchor runs where the passes that it does not nest can run.
fn implied_anchor(model: &Checked, parsed: &Parsed) -> Option<Anchor> {
    if parsed.pipeline(model).anchor != Anchor::Any {
        return None;
    }
    let anchors = syntax::unnested(&parsed.steps).into_iter().filter_map(|step| {
        let Step::Call(call) = step else { return None };
        let span = parsed.written(model).span(call.span.clone());
        match &model.find(&call.flag)?.entry().anchor {
            Anchor::Any | Anchor::Unknown => None,
            Anchor::Operation(name) => Some(Anchor::Operation(span.holding(name.value.clone()))),
            Anchor::Interface(name) => Some(Anchor::Interface(span.holding(name.value.clone()))),
        }
    });
    // An operation says more than an interface does.
    anchors.min_by_key(|anchor| matches!(anchor, Anchor::Interface(_)))
}
