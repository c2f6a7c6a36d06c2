//! A pipeline as a flat list of steps, each with its nest, which is the form that can be watched
//! and edited.

use std::fmt;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{Error, Pipeline};

use crate::check::Checked;
use crate::check::pipeline::{ANY, Checker, Hooks, Style, nesting, order};
use crate::diagnostic::{Diagnostics, Lint, Severity};
use crate::programs::Tool;
use crate::registered::hooks;
use crate::source::{Excerpt, Span};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The operations that it is nested under, outermost first, without the root.
    pub nest: Vec<String>,
    /// For a nest that cannot be taken apart, its whole text.
    pub flag: String,
    /// As the user spelt them.
    pub options: String,
    /// Its position in the user's plan. A step that a repair added has none.
    pub origin: Option<usize>,
}

impl Step {
    pub fn new(nest: Vec<String>, flag: &str) -> Self {
        Self { nest, flag: flag.to_owned(), options: String::new(), origin: None }
    }

    /// The flag and the options.
    pub fn call(&self) -> String {
        match self.options.as_str() {
            "" => self.flag.clone(),
            options => format!("{}{{{options}}}", self.flag),
        }
    }

    /// `steps` under the nest of this step.
    pub fn around(&self, steps: &str) -> String {
        self.nest.iter().rfold(steps.to_owned(), |inner, anchor| nesting::nested(anchor, &inner))
    }

    pub fn assignments(&self) -> impl Iterator<Item = Assignment<'_>> {
        Assignment::all(&self.flag, &self.options).flatten()
    }

    /// The text of the value that the step gives to `option`.
    pub fn value(&self, option: &str) -> Option<&str> {
        self.assignments().filter(|given| given.flag == option).last().map(|given| given.value)
    }

    /// Puts `assignment`, such as `a=1`, in place of what the step says of the same option.
    pub fn set(&mut self, assignment: &str) {
        let option = assignment.split('=').next();
        let others = self.assignments().filter(|given| Some(given.flag) != option);
        let texts: Vec<_> = others.map(|given| self.options[given.span].trim()).collect();
        self.options = [texts, vec![assignment]].concat().join(" ");
    }

    /// What the check of pipeline text makes of this step alone, and what it reports.
    pub fn checked(&self, model: &Checked, root: &str, style: Style) -> (String, Diagnostics) {
        let text = Excerpt::new(Span::BUILT_IN.holding(format!("{root}({self})")));
        let mut diagnostics = Diagnostics::default();
        (Checker::new(model, &text, &mut diagnostics).pipeline(root, style), diagnostics)
    }

    /// What this step expands to in the given `style`. The `tool` says what a hook adds.
    pub fn expanded(
        &self,
        model: &Checked,
        root: &str,
        tool: &Tool,
        style: Style,
    ) -> Result<Vec<Self>, String> {
        let expansion = |step: &Self, hooks| {
            let (text, diagnostics) =
                step.checked(model, root, Style { expands: true, hooks, ..style });
            let error = diagnostics.sorted().into_iter().find(|found| found.is_error());
            error.map_or(Ok(text), |error| Err(error.message.clone()))
        };
        let steps_of = |text: &str| -> Result<_, String> {
            let parsed = text.parse().map_err(|it: Error| it.message().to_owned())?;
            Ok(Plan::new(&parsed, root).steps)
        };
        let named = expansion(self, Hooks::Named)?;
        if !named.contains('@') {
            return steps_of(&named);
        }
        let mut all = Vec::new();
        for step in steps_of(&expansion(self, Hooks::LeftToTool)?)? {
            if step.flag.starts_with('@') {
                let (hook, flag) = (&step.flag, &self.flag);
                return Err(format!(
                    "`{flag}` reaches the hook `{hook}`, in a pipeline that `{tool}` lacks"
                ));
            }
            let text = expansion(&step, Hooks::Named)?;
            let inside =
                text.strip_prefix(root).and_then(|it| it.strip_prefix('(')?.strip_suffix(')'));
            let filled = hooks::filled(model, tool, &step.to_string(), inside.unwrap_or_default())?;
            all.extend(steps_of(&format!("{root}({filled})"))?);
        }
        Ok(all)
    }

    /// Whether the step is, or holds in an option, a declared pipeline that the tool lacks.
    pub fn is_only_declared(&self, model: &Checked, root: &str) -> bool {
        self.checked(model, root, Style::default()).1.has(Severity::Warning(Lint::NotInTool))
    }

    fn runs_as(&self, other: &Self) -> bool {
        (&self.nest, &self.flag, &self.options) == (&other.nest, &other.flag, &other.options)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.around(&self.call()))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plan {
    pub root: String,
    pub steps: Vec<Step>,
}

/// A step of the user's that names a declared pipeline, with what stands for it in the plan.
pub struct Expansion {
    pub step: Step,
    pub steps: Vec<Step>,
}

impl Plan {
    /// The steps of `pipeline` as they are written. It need not be wrapped in its `root`.
    pub fn new(pipeline: &Pipeline, root: &str) -> Self {
        let inside = match pipeline.steps.as_slice() {
            [passgen_runtime::Step::Nest(whole)] if [root, ANY].contains(&&*whole.anchor) => {
                &whole.pipeline
            }
            _ => pipeline,
        };
        let mut steps = Vec::new();
        flatten(inside, &[], &mut steps);
        Self::numbered(root, steps)
    }

    fn numbered(root: &str, mut steps: Vec<Step>) -> Self {
        for (position, step) in steps.iter_mut().enumerate() {
            step.origin = Some(position);
        }
        Self { root: root.to_owned(), steps }
    }

    /// The plan with the steps of each declared pipeline in its place, unless only code knows them.
    /// The `tool` says what a hook adds.
    pub fn expanded(&self, model: &Checked, tool: &Tool) -> (Self, Vec<Expansion>) {
        let (mut steps, mut expansions) = (Vec::new(), Vec::new());
        for step in &self.steps {
            let has_steps = model.find(&step.flag).and_then(|it| model.with_steps(it)).is_some();
            let is_declared = has_steps || step.is_only_declared(model, &self.root);
            let expanded =
                is_declared.then(|| step.expanded(model, &self.root, tool, Style::default()).ok());
            let Some(expanded) = expanded.flatten() else {
                steps.push(step.clone());
                continue;
            };
            let start = steps.len();
            steps.extend(expanded);
            for (position, inner) in steps.iter_mut().enumerate().skip(start) {
                inner.origin = Some(position);
            }
            expansions.push(Expansion { step: step.clone(), steps: steps[start..].to_vec() });
        }
        (Self::numbered(&self.root, steps), expansions)
    }

    /// The plans that have the steps which were added inside `expansion` after it, or before it.
    pub fn around(&self, expansion: &Expansion) -> Vec<Self> {
        let is_part = |step: &Step| expansion.steps.contains(step);
        let ends = self.steps.iter().position(is_part).zip(self.steps.iter().rposition(is_part));
        let Some((first, last)) = ends else { return Vec::new() };
        let (own, added): (Vec<_>, Vec<_>) =
            self.steps[first..=last].iter().cloned().partition(|step| step.origin.is_some());
        if added.is_empty() || own != expansion.steps {
            return Vec::new();
        }
        let with =
            |order: [&[Step]; 2]| self.with(|all| _ = all.splice(first..=last, order.concat()));
        vec![with([&own, &added]), with([&added, &own])]
    }

    /// The plan with each declared pipeline named again, if its steps are as they were.
    pub fn collapsed<'e>(&self, expansions: impl IntoIterator<Item = &'e Expansion>) -> Self {
        let mut plan = self.clone();
        for Expansion { step, steps } in expansions.into_iter().filter(|it| !it.steps.is_empty()) {
            if let Some(start) = plan.steps.windows(steps.len()).position(|found| found == steps) {
                plan.steps.splice(start..start + steps.len(), [step.clone()]);
            }
        }
        plan
    }

    /// The positions of each step that goes against its `runs-after`, and of the step that it names.
    pub fn misorders(&self, model: &Checked) -> Vec<(usize, usize)> {
        let known = self
            .steps
            .iter()
            .enumerate()
            .filter_map(|(at, step)| Some((at, model.find(&step.flag)?)));
        let (positions, found): (Vec<_>, Vec<_>) = known.unzip();
        let pairs = order::too_early(model, &found).into_iter();
        pairs.map(|(early, named)| (positions[early], positions[named])).collect()
    }

    pub fn with(&self, edit: impl FnOnce(&mut Vec<Step>)) -> Self {
        let mut plan = self.clone();
        edit(&mut plan.steps);
        plan
    }

    /// The plan with `step` at `position`, unless a neighbour there is the same.
    pub fn with_step(&self, position: usize, step: Step) -> Option<Self> {
        let mut neighbours = self.steps.iter().take(position + 1).skip(position.saturating_sub(1));
        let is_double = neighbours.any(|neighbour| neighbour.runs_as(&step));
        (!is_double).then(|| self.with(|steps| steps.insert(position, step)))
    }
}

/// Prints pipeline text, in which neighbours share their nest.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.root, text(&self.steps, 0))
    }
}

fn text(steps: &[Step], depth: usize) -> String {
    let share = |one: &Step, other: &Step| {
        one.nest.get(depth).is_some_and(|own| own != ANY && other.nest.get(depth) == Some(own))
    };
    let texts = steps.chunk_by(share).map(|neighbours| match neighbours[0].nest.get(depth) {
        Some(anchor) => nesting::nested(anchor, &text(neighbours, depth + 1)),
        None => neighbours[0].call(),
    });
    texts.collect::<Vec<_>>().join(",")
}

fn flatten(pipeline: &Pipeline, nest: &[String], steps: &mut Vec<Step>) {
    for step in &pipeline.steps {
        match step {
            passgen_runtime::Step::Pass(call) => {
                let options = call.options.trim().to_owned();
                steps.push(Step { options, ..Step::new(nest.to_vec(), &call.flag) });
            }
            // `any(a, b)` matches only what suits both, so it is not `any(a), any(b)`.
            passgen_runtime::Step::Nest(inner)
                if inner.pipeline.steps.is_empty()
                    || (inner.anchor == ANY && inner.pipeline.steps.len() > 1) =>
            {
                let whole = format!("{}({})", inner.anchor, inner.pipeline);
                steps.push(Step::new(nest.to_vec(), &whole));
            }
            passgen_runtime::Step::Nest(inner) => {
                let nest = [nest, std::slice::from_ref(&inner.anchor)].concat();
                flatten(&inner.pipeline, &nest, steps);
            }
        }
    }
}
