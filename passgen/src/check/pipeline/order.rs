//! Holds declared pipelines and pipeline text to the `runs-after` of their passes.
//!
//! A pass is too early if one that it names runs after it, and has not run before it.

use std::collections::{HashMap, HashSet};

use passgen_runtime::Settings;

use super::frame::Frame;
use super::options::Signature;
use super::{Checker, samples};
use crate::check::{Checked, Found, runs};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::limits::{EXPANSION, PIPELINE_DEPTH};
use crate::model::{Call, Pipeline, Step};
use crate::source::Span;
use crate::upstream::passes;

/// A pass or a pipeline that runs, and the written step that leads to it.
#[derive(Clone, Copy)]
struct Run<'a> {
    found: Found<'a>,
    step: Span,
}

/// Checks the flags in `runs-after`, and then the steps of the project's pipelines.
pub fn check(model: &Checked, diagnostics: &mut Diagnostics) {
    // The user's compiler may lack one of MLIR's passes, which then never runs.
    let is_only_mlirs = |flag: &str| model.find(flag).is_none() && passes::find(flag).is_some();
    for (_, pass) in model.passes() {
        for flag in pass.runs_after.iter().filter(|flag| !is_only_mlirs(flag)) {
            runs::check_flag(model, flag, diagnostics);
            if pass.flags().any(|own| own == flag) {
                diagnostics.error(flag.span, "a pass cannot run after itself").help("remove this");
            }
        }
    }
    let ordered = ordered_flags(model);
    // Steps that have an error may form a cycle.
    if ordered.is_empty() || diagnostics.has_errors() {
        return;
    }
    for (_, pipeline) in model.pipelines() {
        let Some(written) = &pipeline.written else { continue };
        Checker::new(model, written, diagnostics).check_declared_order(pipeline, &ordered);
    }
}

/// The current flags of all that `runs-after` sets in an order.
fn ordered_flags(model: &Checked) -> HashSet<&str> {
    let passes = model.layers().flat_map(|layer| layer.passes()).map(|(_, pass)| pass);
    let passes = passes.filter(|pass| !pass.runs_after.is_empty());
    let flags = passes.flat_map(|pass| pass.runs_after.iter().chain([&pass.flag]));
    flags.filter_map(|flag| Some(model.find(flag)?.entry().flag.as_str())).collect()
}

/// The position of each of `all` that runs too early, with that of the one that it must follow.
pub fn too_early(model: &Checked, all: &[Found]) -> Vec<(usize, usize)> {
    let firsts = all.iter().enumerate().rev().map(|(at, found)| (found.entry().flag.as_str(), at));
    let firsts: HashMap<_, _> = firsts.collect();
    let first = |flag: &str| firsts.get(model.find(flag)?.entry().flag.as_str()).copied();
    let pairs = all.iter().enumerate().flat_map(|(at, found)| {
        found.callee.runs_after().iter().filter_map(move |flag| Some((at, first(flag)?)))
    });
    pairs.filter(|(at, named)| at < named).collect()
}

impl<'a> Checker<'a> {
    /// Reports each step of the pipeline text that runs too early.
    pub fn check_order(&mut self) {
        if ordered_flags(self.model).is_empty() {
            return;
        }
        let mut all = Vec::new();
        self.text_runs(&self.text.parse().unwrap_or_default(), &mut all);
        for error in self.order_errors(&all) {
            self.diagnostics.push(error);
        }
    }

    fn check_declared_order(&mut self, pipeline: &'a Pipeline, ordered: &HashSet<&str>) {
        let model = self.model;
        let Some(found) = model.find(&pipeline.flag) else { return };
        let signature = self.signature_of(found);
        let matters =
            |call: &Call| model.reached_from(call).any(|it| ordered.contains(it.flag.as_str()));
        for options in samples::deciding(model, &signature, pipeline, &matters) {
            let Some((frame, _)) = self.frame(&signature, &options) else { continue };
            let mut all = Vec::new();
            self.declared_runs(&frame, &pipeline.steps, None, 0, &mut all);
            for mut error in self.order_errors(&all) {
                if error.span.is_some_and(|span| self.diagnostics.has_error_at(span)) {
                    continue;
                }
                if !options.is_empty() {
                    error.message.extend([", given `", options.trim(), "`"]);
                }
                self.diagnostics.push(error);
            }
        }
    }

    fn order_errors(&self, all: &[Run]) -> Vec<Diagnostic> {
        let found: Vec<_> = all.iter().map(|run| run.found).collect();
        let errors = too_early(self.model, &found).into_iter().map(|(early, named)| {
            let (early, named) = (all[early], all[named]);
            let [first, second] = [early, named].map(|run| &run.found.entry().flag);
            let message = format!("`{first}` must run after `{second}`, but runs before it");
            let mut error = Diagnostic::new(Severity::Error, Some(early.step), message);
            if named.step != early.step {
                error.related(named.step, format!("`{second}` runs here"));
            }
            error.help(format!("move one of them; the `runs-after` of `{first}` asks for that"));
            error
        });
        errors.collect()
    }

    fn text_runs(&mut self, pipeline: &passgen_runtime::Pipeline, all: &mut Vec<Run<'a>>) {
        for step in &pipeline.steps {
            match step {
                passgen_runtime::Step::Nest(nest) => self.text_runs(&nest.pipeline, all),
                passgen_runtime::Step::Pass(call) => {
                    let Some(signature) = self.signature(&call.flag) else { continue };
                    let step = self.text.span(call.span.clone());
                    self.call_runs(&signature, &call.options, step, 0, all);
                }
            }
        }
    }

    /// `outer` is the written step that leads to `steps`, unless they are written themselves.
    fn declared_runs(
        &mut self,
        frame: &Frame,
        steps: &[Step],
        outer: Option<Span>,
        depth: usize,
        all: &mut Vec<Run<'a>>,
    ) {
        for step in steps {
            match step {
                Step::Call(call) => {
                    let callee = self.signature_of(self.model.callee(call));
                    let Ok(options) = frame.options_of(call, &callee, &mut |_| Ok(String::new()))
                    else {
                        continue;
                    };
                    self.call_runs(&callee, &options, outer.unwrap_or(call.flag.span), depth, all);
                }
                Step::Nest { steps, .. } => self.declared_runs(frame, steps, outer, depth, all),
                Step::If { test, then, otherwise } => {
                    let taken = if frame.holds(&test.condition) { then } else { otherwise };
                    self.declared_runs(frame, taken, outer, depth, all);
                }
                Step::Hook(_) => {}
            }
        }
    }

    fn call_runs(
        &mut self,
        callee: &Signature<'a>,
        options: &str,
        step: Span,
        depth: usize,
        all: &mut Vec<Run<'a>>,
    ) {
        all.push(Run { found: callee.found, step });
        // Known pipelines have not been checked for cycles.
        if depth < PIPELINE_DEPTH.most
            && all.len() < EXPANSION.most
            && let Some((frame, pipeline)) = self.frame(callee, options)
        {
            self.declared_runs(&frame, &pipeline.steps, Some(step), depth + 1, all);
        }
    }

    /// The pipeline of `signature` with these `options`, if it has steps and takes them.
    fn frame(&self, signature: &Signature<'a>, options: &str) -> Option<(Frame<'a>, &'a Pipeline)> {
        let pipeline = self.model.with_steps(signature.found)?;
        let given = Settings::parse(signature.descriptor, options, &mut Vec::new()).ok()?;
        let frame = Frame::new(self.model, signature, &given);
        frame.check_rules(&[]).and(frame.check_defaults(pipeline)).ok().map(|()| (frame, pipeline))
    }
}
