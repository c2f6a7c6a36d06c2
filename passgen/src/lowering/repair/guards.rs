//! Refuses plans that would reach the goal by spoiling the program.

use std::collections::HashSet;

use super::{Context, nests};
use crate::lowering::attempt::Attempt;
use crate::lowering::device;
use crate::lowering::outline::{Outline, Symbol};
use crate::upstream::libraries;

pub struct Guards<'a> {
    context: &'a Context<'a>,
    /// The user's own run.
    original: &'a Attempt,
    /// The public symbols of the input, with whether each has a body.
    public: Vec<(&'a str, bool)>,
    /// The functions that the user's input or steps already take to be provided.
    declared: HashSet<&'a str>,
}

impl<'a> Guards<'a> {
    pub fn new(context: &'a Context<'a>, input: &'a Outline, original: &'a Attempt) -> Self {
        let output = original.output.as_ref().ok();
        // The user's own steps may compile a module whole, and its symbols with it.
        let in_output = output.iter().flat_map(|it| &it.symbols);
        let in_output: HashSet<_> = in_output.map(|symbol| &symbol.name).collect();
        let outlives = |symbol: &Symbol| {
            let is_top_level = input.holders(&input.kinds[symbol.kind]).len() == 1;
            is_top_level || in_output.contains(&symbol.name)
        };
        let public = input.symbols.iter().filter(|symbol| !symbol.is_private && outlives(symbol));
        let public =
            public.map(|symbol| (symbol.name.as_str(), symbol.is_function && symbol.has_body));
        let declared = [input].into_iter().chain(output).flat_map(declarations);
        let declared = declared.map(|symbol| symbol.name.as_str()).collect();
        Self { context, original, public: public.collect(), declared }
    }

    pub fn allow(&self, attempt: &Attempt) -> bool {
        let is_sound = |output| self.keeps_symbols(output) && self.links(attempt, output);
        self.keeps_what_is_judged(attempt) && attempt.output.as_ref().ok().is_none_or(is_sound)
    }

    fn keeps_symbols(&self, output: &Outline) -> bool {
        let public = output.symbols.iter().filter(|symbol| !symbol.is_private);
        let kept: HashSet<_> = public
            .flat_map(|symbol| [false, symbol.has_body].map(|body| (symbol.name.as_str(), body)))
            .collect();
        self.public.iter().all(|symbol| kept.contains(symbol))
    }

    /// Whether something provides every function that the repair's own steps may have declared.
    fn links(&self, attempt: &Attempt, output: &Outline) -> bool {
        let functions = |at: usize| -> usize {
            let census = attempt.trace.censuses.get(at).into_iter().flatten();
            census.filter(|(name, _)| nests::is_function(name)).map(|(_, count)| count).sum()
        };
        let is_provided = |symbol: &Symbol| {
            let is_on_device = output.holders(&output.kinds[symbol.kind]).contains(&device::MODULE);
            self.declared.contains(symbol.name.as_str())
                || libraries::provides(&symbol.name, is_on_device)
        };
        declarations(output).all(is_provided)
            || self.own_steps(attempt).all(|at| functions(at + 1) <= functions(at))
    }

    /// Nothing is left within an operation that is gone.
    fn keeps_what_is_judged(&self, attempt: &Attempt) -> bool {
        let Some(within) = &self.context.goal.within else { return true };
        let count = |at: usize| attempt.trace.count(at, within);
        let mut finished = self.own_steps(attempt).filter(|&at| at < attempt.trace.finished());
        finished.all(|at| count(at + 1) >= count(at))
    }

    /// The positions of the steps that the repair has added, or given other options.
    fn own_steps(&self, attempt: &'a Attempt) -> impl Iterator<Item = usize> {
        let steps = attempt.plan.steps.iter().enumerate();
        let written = &self.original.plan.steps;
        let is_written = |origin, options: &str| {
            written.iter().any(|step| step.origin == origin && step.options == options)
        };
        steps.filter(move |(_, step)| !is_written(step.origin, &step.options)).map(|(at, _)| at)
    }

    /// Whether each of the user's steps that only set attributes, such as a target, still does. No
    /// other step takes over such work. Both runs must have been watched.
    pub fn keeps_attributes(&self, watched: &Attempt) -> bool {
        let Attempt { plan, trace, .. } = self.original;
        let setters = (0..trace.finished()).filter(|&at| trace.changed(at) && !trace.recounted(at));
        setters.filter(|&at| !plan.steps[at].options.is_empty()).all(|at| {
            let mut steps = watched.plan.steps.iter().enumerate();
            steps.any(|(now, step)| {
                step.origin == plan.steps[at].origin && watched.trace.changed(now)
            })
        })
    }
}

fn declarations(outline: &Outline) -> impl Iterator<Item = &Symbol> {
    outline.symbols.iter().filter(|symbol| symbol.is_function && !symbol.has_body)
}
