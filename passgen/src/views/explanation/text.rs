//! An explanation for a reader: the causes first, then the story of the steps.

use super::Explanation;
use super::sentences::{self, capitalized};
use crate::lowering::attempt::Attempt;
use crate::lowering::causes::{Cause, Reason};
use crate::lowering::goal::Left;
use crate::lowering::repair::Repair;
use crate::lowering::repair::search::{MOST_TIME, MOST_TRIALS};
use crate::lowering::{messages, story};
use crate::targets::markdown::text::prefixed;

/// A tool may report one error for each function. The JSON has them all.
const MOST_MESSAGE_LINES: usize = 20;
/// A longer step pushes its own line out, and not every other.
const WIDEST_COLUMN: usize = 56;

impl Explanation<'_> {
    pub fn text(self) -> String {
        let causes = self.causes.of_left.iter().map(|cause| self.cause(cause));
        let parts =
            [self.failure()].into_iter().chain(causes).chain([self.misorders(), self.story()]);
        let parts = parts.chain([self.success()]).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("\n")
    }

    /// The one line that goes with exit status 1.
    pub fn error(self) -> Option<String> {
        match self.repair {
            Some(Repair { pipeline: Some(_), .. }) => None,
            Some(Repair { is_at_limit: true, .. }) => Some(format!(
                "no repair was found within the limit of {MOST_TRIALS} trials and {} s",
                MOST_TIME.as_secs()
            )),
            Some(_) => Some("no repair was found".to_owned()),
            None => sentences::shortfall(self.tool, self.attempt),
        }
    }

    /// What a repair changed, or else how far it got.
    pub fn repair_text(self) -> String {
        let Some(repair) = self.repair else { return String::new() };
        let changes: String = repair
            .changes
            .iter()
            .map(|change| ["  ", &change.to_string(), "\n"].concat())
            .collect();
        let nearest = repair.nearest.as_deref().unwrap_or(self.attempt);
        match (&repair.pipeline, sentences::shortfall(self.tool, nearest)) {
            (Some(_), None) => "The pipeline works as it is.\n".to_owned(),
            (Some(_), _) if changes.is_empty() => {
                format!("The repair, which was run: wrap the steps in `{}(…)`\n", nearest.plan.root)
            }
            (Some(_), _) => format!("The repair, which was run:\n{changes}"),
            (None, Some(shortfall)) => {
                let title = match changes.as_str() {
                    "" => format!("No edit got further than this: {shortfall}."),
                    _ => format!("The nearest attempt:\n{changes}After that, {shortfall}."),
                };
                section(&title, &message(nearest))
            }
            (None, None) => String::new(),
        }
    }

    fn failure(self) -> String {
        let shortfall = sentences::shortfall(self.tool, self.attempt);
        let Some(title) = shortfall.filter(|_| self.attempt.is_stuck()) else {
            return String::new();
        };
        let failure = self.attempt.failure();
        let mut body = message(self.attempt);
        let blamed = self.attempt.blamed().zip(failure.and_then(|it| it.step));
        let blamed = blamed.filter(|_| self.causes.of_left.is_empty());
        body.extend(blamed.map(|(name, at)| {
            let provenance = self.attempt.trace.provenance(at, name);
            sentences::provenance(&self.attempt.plan, &provenance, &format!("`{name}`"))
        }));
        body.extend(self.causes.cure.iter().map(sentences::cure));
        section(&format!("{}.", capitalized(&title)), &body)
    }

    fn cause(self, cause: &Cause) -> String {
        let title: Vec<_> = cause.left.iter().map(left).collect();
        let them = sentences::pronoun(cause);
        let is_symptom = cause.reason == Reason::Symptom;
        let provenance = cause.provenance.iter().filter(|_| !is_symptom);
        let provenance = provenance.map(|it| sentences::provenance(&self.attempt.plan, it, them));
        let body = provenance.chain([sentences::reason(self.attempt, cause)]);
        section(
            &title.join("\n"),
            &body.chain(cause.cure.iter().map(sentences::cure)).collect::<Vec<_>>(),
        )
    }

    fn misorders(self) -> String {
        let step = |at| sentences::step(&self.attempt.plan, at);
        let sentence = |&(early, named): &(usize, usize)| {
            capitalized(&format!(
                "{} runs before {}, against its `runs-after`.\n",
                step(early),
                step(named)
            ))
        };
        self.misorders.iter().map(sentence).collect()
    }

    fn story(self) -> String {
        let steps: Vec<_> = self.attempt.plan.steps.iter().map(ToString::to_string).collect();
        let effects = story::effects(self.attempt);
        if effects.len() < steps.len() && self.attempt.failure().is_none() {
            return format!(
                "`{}` tells nothing of the steps, which takes `print-op-stats`.\n",
                self.tool
            );
        }
        let digits = steps.len().to_string().len();
        let lengths = steps.iter().map(|step| step.chars().count());
        let width = lengths.filter(|&length| length <= WIDEST_COLUMN).max().unwrap_or(0);
        let lines = steps.iter().zip(&effects).zip(1..).map(|((step, effect), number)| {
            format!("{number:digits$}  {step:width$}  {}\n", sentences::effect(effect))
        });
        lines.collect()
    }

    fn success(self) -> String {
        if !self.attempt.is_success() || self.goal.leaves.is_empty() {
            return String::new();
        }
        let within = self.goal.within.iter().map(|name| format!(" within `{name}`"));
        let leaves = passgen_runtime::suggest::quoted_list(&self.goal.leaves, "and");
        format!("Nothing but {leaves} is left{}.\n", within.collect::<String>())
    }
}

/// The lines that quote the tool, if it failed.
fn message(attempt: &Attempt) -> Vec<String> {
    let lines = messages::without_dumps(attempt.failure().map_or("", |failure| &failure.message));
    let more = lines.len().checked_sub(MOST_MESSAGE_LINES).filter(|&more| more > 0);
    let quoted = lines.iter().take(MOST_MESSAGE_LINES).map(|line| format!("| {line}"));
    quoted.chain(more.map(|more| format!("and {more} more lines"))).collect()
}

fn left(Left { name, count, location, .. }: &Left) -> String {
    let first = if *count == 1 { "" } else { "the first " };
    let place = location.iter().map(|location| format!(", {first}at {location}"));
    format!("Left: {count} `{name}`{}", place.collect::<String>())
}

fn section(title: &str, body: &[String]) -> String {
    format!("{title}\n{}", prefixed("  ", "  ", &body.join("\n"))).trim_end().to_owned() + "\n"
}
