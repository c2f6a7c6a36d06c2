//! Follows pipelines that run other pipelines, to find cycles and expansions without bound.

use std::collections::HashMap;

use passgen_runtime::PassCall;

use super::Parsed;
use super::syntax::{self, Reach};
use crate::check::Checked;
use crate::diagnostic::Diagnostics;
use crate::limits::{EXPANSION, PIPELINE_DEPTH};

/// What a pipeline expands to, if every branch is taken.
#[derive(Clone, Copy, Default)]
struct Extent {
    steps: usize,
    /// The pipelines in its longest chain, itself included.
    depth: usize,
}

struct Walk<'a, 'p> {
    model: &'a Checked,
    /// By current and former flag.
    pipelines: HashMap<&'a str, &'p Parsed>,
    finished: HashMap<(usize, usize), Extent>,
    /// The pipelines that are being followed, outermost first.
    open: Vec<&'p Parsed>,
    order: Vec<&'p Parsed>,
    diagnostics: &'a mut Diagnostics,
}

/// Every pipeline, after the pipelines that it runs.
pub fn callees_first<'p>(
    model: &Checked,
    parsed: &'p [Parsed],
    diagnostics: &mut Diagnostics,
) -> Vec<&'p Parsed> {
    let flags = |one: &'p Parsed| one.pipeline(model).flags().map(move |flag| (flag.as_str(), one));
    let pipelines = parsed.iter().flat_map(flags).collect();
    let (finished, open, order) = Default::default();
    let mut walk = Walk { model, pipelines, finished, open, order, diagnostics };
    for pipeline in parsed {
        walk.extent(pipeline);
    }
    walk.order
}

impl<'p> Walk<'_, 'p> {
    fn extent(&mut self, pipeline: &'p Parsed) -> Extent {
        if let Some(&extent) = self.finished.get(&pipeline.position) {
            return extent;
        }
        self.open.push(pipeline);
        let mut extent = Extent::default();
        for call in syntax::calls(&pipeline.steps, Reach::All) {
            let inner = self.follow(pipeline, call);
            extent = Extent {
                steps: extent.steps + 1 + inner.steps,
                depth: extent.depth.max(inner.depth),
            };
        }
        self.open.pop();
        extent.depth += 1;

        let bounds = [(&EXPANSION, extent.steps), (&PIPELINE_DEPTH, extent.depth)];
        if let Some((limit, _)) = bounds.into_iter().find(|(limit, found)| *found > limit.most) {
            limit.report(pipeline.pipeline(self.model).flag.span, self.diagnostics);
            // The pipelines that run this one need not repeat the error.
            extent = Extent::default();
        }
        self.finished.insert(pipeline.position, extent);
        self.order.push(pipeline);
        extent
    }

    /// The extent of what `call` names, which is nothing for a pass.
    fn follow(&mut self, outer: &Parsed, call: &PassCall) -> Extent {
        let Some(&callee) = self.pipelines.get(call.flag.as_str()) else {
            return Extent::default();
        };
        let span = outer.written(self.model).span(call.span.clone());
        if let Some(start) = self.open.iter().position(|open| open.position == callee.position) {
            let cycle = self.open[start..].iter().chain([&callee]);
            let flags: Vec<_> = cycle.map(|open| open.pipeline(self.model).flag.as_str()).collect();
            self.diagnostics
                .error(span, format!("pipelines form a cycle: {}", flags.join(" -> ")))
                .help("a pipeline cannot run itself; to repeat steps, write a hook");
        } else if self.open.len() > PIPELINE_DEPTH.most {
            PIPELINE_DEPTH.report(span, self.diagnostics);
        } else {
            return self.extent(callee);
        }
        Extent::default()
    }
}
