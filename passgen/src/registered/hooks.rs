//! Puts what a hook adds in its place, as a tool that has the hook prints it.

use super::dump::{self, Defaults, Pass};
use crate::check::Checked;
use crate::programs::Tool;

/// The `expansion` of `step` without hooks. Both are pipeline text with no wrapper. What stands before
/// the first hook and after the last stays as it was declared.
pub fn filled(model: &Checked, tool: &Tool, step: &str, expansion: &str) -> Result<String, String> {
    let declared = dump::passes(expansion)?;
    let has_hook = |pass: &Pass| pass.has_hook(model);
    let (Some(first), Some(last)) =
        (declared.iter().position(has_hook), declared.iter().rposition(has_hook))
    else {
        return Ok(expansion.to_owned());
    };
    let dumped = dump::ask(tool, &[step.to_owned()])?.remove(0);
    let dumped =
        dumped.map_err(|refusal| format!("`{step}` has a hook, and `{tool}` {refusal}"))?;

    let is_alike = |(one, other): &(&Pass, &Pass)| one.place() == other.place();
    let before = declared[..first].iter().zip(&dumped).take_while(is_alike).count();
    let after = declared[last + 1..].iter().rev().zip(dumped[before..].iter().rev());
    let after = after.take_while(is_alike).count();
    let mut added = dumped[before..dumped.len() - after].to_vec();
    let defaults = Defaults::of(tool, added.iter())?;
    for pass in &mut added {
        defaults.leave_out(pass);
    }
    Ok(dump::text(&[&declared[..before], &added, &declared[declared.len() - after..]].concat(), 0))
}
