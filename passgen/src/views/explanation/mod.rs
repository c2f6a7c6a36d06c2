//! What `passgen explain` prints, as text and as JSON.

pub mod json;
mod sentences;
pub mod text;

use crate::lowering::attempt::Attempt;
use crate::lowering::causes::Causes;
use crate::lowering::goal::Goal;
use crate::lowering::repair::Repair;

#[derive(Clone, Copy)]
pub struct Explanation<'a> {
    /// What messages call the tool.
    pub tool: &'a str,
    pub goal: &'a Goal,
    pub attempt: &'a Attempt,
    pub causes: &'a Causes,
    /// Each step that runs before one that its `runs-after` names, and that one.
    pub misorders: &'a [(usize, usize)],
    /// Only if one was asked for.
    pub repair: Option<&'a Repair>,
}
