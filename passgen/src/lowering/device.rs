//! The goal that a pipeline sets itself by compiling its kernels.
//!
//! `gpu-module-to-binary` fails on whatever is not lowered, and blames the first operation that it
//! meets, which is most often a cast. The cause lies in the steps before it.

use super::attempt::Attempt;
use super::goal::Goal;
use super::plan::Plan;

pub const MODULE: &str = "gpu.module";
const COMPILER: &str = "gpu-module-to-binary";
/// The dialects that have a translation to LLVM IR.
const TRANSLATED: [&str; 5] = ["gpu.module_end", "llvm", "nvvm", "rocdl", "xevm"];

/// The steps before the one that compiles kernels and what they must reach, if `attempt` does not
/// get past that one. A SPIR-V shader takes another way.
pub fn preparation(attempt: &Attempt) -> Option<(Plan, Goal)> {
    let steps = &attempt.plan.steps;
    let compiler = steps.iter().position(|step| step.flag == COMPILER)?;
    let is_shader = steps.iter().any(|step| step.flag.contains("spirv"));
    (attempt.failure()?.step? <= compiler && !is_shader).then(|| {
        let goal =
            Goal { leaves: TRANSLATED.map(str::to_owned).into(), within: Some(MODULE.to_owned()) };
        (attempt.plan.with(|steps| steps.truncate(compiler)), goal)
    })
}
