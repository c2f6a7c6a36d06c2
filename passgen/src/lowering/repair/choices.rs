//! What a repair may choose for the user: which passes to add, and which options to give.
//!
//! A target, a chip and an index width are the user's to choose. They are only ever copied.

use super::Context;
use crate::check::{Found, Item};
use crate::lowering::outline::dialect;
use crate::lowering::plan::{Plan, Step};
use crate::model::{Entry, Kind, OptionDef, Value};

/// A pass or an option with such a word reports, writes files, or discards what it cannot lower.
const UNWANTED: &str = "\
    debug debuginfo drop dump erase host only print privatize remove snapshot strip test tests transform unknown view";

/// The words of each target, as flags and dialects have them. The first are the GPU's.
const TARGETS: [&str; 15] = [
    "nvgpu nvvm",
    "amdgpu rocdl",
    "spv xegpu xevm",
    "spirv spv",
    "acc openacc",
    "amx x86 x86vector",
    "arm arm_neon arm_sme arm_sve",
    "async",
    "emitc",
    "gpu",
    "mpi shard",
    "omp openmp",
    "pdl",
    SPARSE,
    "vm vmvx",
];
const SPARSE: &str = "sparse sparse_tensor sparsification sparsifier";
const GPU_VENDORS: usize = 4;

pub const INDEX_WIDTH: &str = "index-bitwidth";
/// What MLIR's passes for AMD have in place of a default chip.
const NO_CHIP: &str = "gfx000";

fn words(flag: &str) -> impl Iterator<Item = &str> {
    flag.split('-')
}

fn is_unwanted(flag: &str) -> bool {
    words(flag).any(|word| UNWANTED.split(' ').any(|unwanted| unwanted == word))
}

/// The positions in [`TARGETS`] of those that have `word`.
fn targets(word: &str) -> impl Iterator<Item = usize> {
    (0..TARGETS.len()).filter(move |&at| TARGETS[at].split(' ').any(|own| own == word))
}

fn is_chip(option: &str) -> bool {
    words(option).any(|word| ["chip", "chipset"].contains(&word))
}

/// The targets that the text of `ir` has an operation, a type or an attribute of.
pub fn targets_in(ir: &str) -> Vec<usize> {
    let has =
        |word: &str| ['"', '#', '!'].iter().any(|mark| ir.contains(&format!("{mark}{word}.")));
    (0..TARGETS.len()).filter(|&at| TARGETS[at].split(' ').any(has)).collect()
}

pub struct Choices<'a> {
    context: &'a Context<'a>,
    plan: &'a Plan,
    /// Those that the steps, the input or the goal show the user to mean.
    targets: Vec<usize>,
}

impl<'a> Choices<'a> {
    pub fn new(context: &'a Context<'a>, plan: &'a Plan) -> Self {
        let in_steps = plan.steps.iter().flat_map(|step| words(&step.flag)).flat_map(targets);
        let mut meant: Vec<_> = in_steps.chain(context.input_targets.iter().copied()).collect();
        // A goal may allow several vendors, and one kernel can have only one.
        let has_vendor = meant.iter().any(|&target| target < GPU_VENDORS);
        let in_goal = context.goal.leaves.iter().flat_map(|leaf| targets(dialect(leaf)));
        meant.extend(in_goal.filter(|&target| !has_vendor || target >= GPU_VENDORS));
        Self { context, plan, targets: meant }
    }

    /// The step that adds `found`, with the user's chip and index width, unless it may not be added.
    pub fn step(&self, found: Found, nest: Vec<String>) -> Option<Step> {
        let entry = found.entry();
        let is_meant = |word| {
            let mut own = targets(word).peekable();
            own.peek().is_none() || own.any(|target| self.targets.contains(&target))
        };
        if is_unwanted(&entry.flag)
            || self.would_densify(&entry.flag)
            || !words(&entry.flag).all(is_meant)
        {
            return None;
        }
        let mut step = Step::new(nest, &entry.flag);
        for option in entry.options.iter().filter(|option| is_chip(&option.flag)) {
            match self.chip(entry) {
                Some(chip) => step.set(&format!("{}={chip}", option.flag)),
                None if has_real_default(option) => return None,
                None => {}
            }
        }
        if let Some(width) = entry.option(INDEX_WIDTH).and(self.width_beside(&step)) {
            step.set(&format!("{INDEX_WIDTH}={width}"));
        }
        Some(step)
    }

    /// Plain bufferization takes a sparse tensor for a dense one, and says nothing.
    fn would_densify(&self, flag: &str) -> bool {
        let is_sparse = |flag: &str| words(flag).flat_map(targets).any(|it| TARGETS[it] == SPARSE);
        flag.contains("bufferiz")
            && self.context.input_targets.iter().any(|&target| TARGETS[target] == SPARSE)
            && !is_sparse(flag)
            && !self.plan.steps.iter().any(|step| is_sparse(&step.flag))
    }

    /// The chip that the user gives to a pass of the same vendor as `entry`.
    fn chip(&self, entry: &Entry) -> Option<&'a str> {
        let vendor = |flag: &str| words(flag).flat_map(targets).find(|&it| it < GPU_VENDORS);
        let own = vendor(&entry.flag)?;
        let steps = self.plan.steps.iter().filter(|step| vendor(&step.flag) == Some(own));
        steps.flat_map(Step::assignments).find(|given| is_chip(given.flag)).map(|given| given.value)
    }

    /// The index width of the steps that lower the same code as `step`, be that host or device code.
    fn width_beside(&self, step: &Step) -> Option<&'a str> {
        let is_on_device = |step: &Step| step.nest.iter().any(|name| dialect(name) == "gpu");
        let mut alike =
            self.plan.steps.iter().filter(|other| is_on_device(other) == is_on_device(step));
        alike.find_map(|other| other.value(INDEX_WIDTH))
    }

    /// Each index width that a step has, once.
    pub fn widths(&self) -> Vec<&'a str> {
        let mut all: Vec<_> =
            self.plan.steps.iter().filter_map(|it| it.value(INDEX_WIDTH)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// What may be set on `step`, one at a time. What the user gave stays as it is.
    pub fn assignments(&self, step: &Step) -> Vec<String> {
        let model = self.context.model;
        let Some(entry) = model.find(&step.flag).map(Found::entry) else { return Vec::new() };
        let is_open = |option: &&OptionDef| {
            !option.code_only && !is_unwanted(&option.flag) && step.value(&option.flag).is_none()
        };
        let of_option = |option: &OptionDef| {
            let (flag, default) = (&option.flag, option.default.as_deref());
            match (model.item(option), default) {
                _ if is_chip(flag) => {
                    Vec::from_iter(self.chip(entry).map(|it| format!("{flag}={it}")))
                }
                (_, Some(Value::Bool(true))) => vec![format!("{flag}=false")],
                (Item::Enum(declared), _) => {
                    let values = declared.values.iter().map(|value| value.flag.as_str());
                    let others =
                        values.filter(|value| default.is_none_or(|it| it.to_string() != *value));
                    others.map(|value| format!("{flag}={value}")).collect()
                }
                (item, _) if item.kind() == Some(Kind::Bool) => vec![flag.to_string()],
                _ => Vec::new(),
            }
        };
        entry.options.iter().filter(is_open).flat_map(of_option).collect()
    }
}

/// Whether a pass that is given no chip would compile for one that the user never named.
fn has_real_default(chip: &OptionDef) -> bool {
    chip.default
        .as_ref()
        .is_none_or(|default| !["", NO_CHIP].contains(&default.to_string().as_str()))
}
