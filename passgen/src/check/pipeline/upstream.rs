//! What some options of MLIR's own passes mean, beyond what a definition can say.

use crate::cpp_text;
use crate::model::{OptionDef, Pass};

/// The kinds of pipeline text that an option can hold.
#[derive(Clone, Copy)]
pub enum InnerPipeline {
    /// Steps for the operation that the pass runs on.
    Here,
    /// Steps for operations that the pass chooses.
    Anywhere,
    /// Steps wrapped in their anchor.
    Wrapped,
}

pub fn inner_pipeline(pass: &Pass, option: &OptionDef) -> Option<InnerPipeline> {
    let class = option.cpp.ty.as_ref().map(|ty| cpp_text::last_name(ty));
    match (pass.flag.as_str(), option.flag.as_str()) {
        ("composite-fixed-point-pass", "pipeline") => Some(InnerPipeline::Here),
        ("inline", "default-pipeline") => Some(InnerPipeline::Anywhere),
        _ => (class == Some("OpPassManager")).then_some(InnerPipeline::Wrapped),
    }
}

/// Whether the pass acts otherwise when the option is given its default than when it is left out.
pub fn asks_if_given(pass: &str, option: &str) -> bool {
    (pass, option) == ("spirv-attach-target", "device_id")
}
