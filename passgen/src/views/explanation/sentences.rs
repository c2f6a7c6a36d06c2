//! The sentences of an explanation, which its text and its JSON share.

use passgen_runtime::suggest::quoted_list;

use crate::lowering::attempt::Attempt;
use crate::lowering::causes::{Cause, Cure, Reason};
use crate::lowering::goal::Left;
use crate::lowering::plan::Plan;
use crate::lowering::runner::{Failure, How};
use crate::lowering::story::{Dialects, Effect};
use crate::lowering::trace::Provenance;

/// Such as "step 2 (`cse`)".
pub fn step(plan: &Plan, position: usize) -> String {
    format!("step {} (`{}`)", position + 1, plan.steps[position].flag)
}

pub fn capitalized(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn provenance(
    plan: &Plan,
    Provenance { is_in_input, makers }: &Provenance,
    them: &str,
) -> String {
    let numbers = |all: &[usize]| all.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>();
    let makers = match &makers[..] {
        [] => String::new(),
        [only] => step(plan, *only),
        [others @ .., last] => format!("steps {} and {}", numbers(others).join(", "), last + 1),
    };
    match (is_in_input, makers) {
        (_, makers) if makers.is_empty() => format!("The input had {them}."),
        (true, makers) => format!("The input had {them}, and {makers} made more."),
        (false, makers) => capitalized(&format!("{makers} made {them}.")),
    }
}

/// What a sentence calls the operations of `cause`.
pub fn pronoun(cause: &Cause) -> &'static str {
    if cause.left.iter().map(|left| left.count).sum::<usize>() == 1 { "it" } else { "them" }
}

pub fn reason(Attempt { plan, trace, .. }: &Attempt, cause: &Cause) -> String {
    let them = pronoun(cause);
    let are_casts = cause.left.iter().all(Left::is_cast);
    let lowers = if are_casts { "removes" } else { "lowers" };
    let lowerer = |at: usize| format!("{} {lowers} {them}", step(plan, at));
    capitalized(&match cause.reason {
        Reason::Symptom => "a cast is only a symptom of the operations above.".to_owned(),
        Reason::NoStep => format!("no step {lowers} {them}."),
        Reason::TooEarly(at) => format!("{}, but runs too early.", lowerer(at)),
        Reason::NestMisses(at) => {
            let misses =
                if trace.missed(at) { "matches nothing" } else { &format!("misses {them}") };
            format!("{}, but its nest `{}` {misses}.", lowerer(at), plan.steps[at].around("…"))
        }
        Reason::MissingOption(at) => format!("{} lacks an option.", step(plan, at)),
        Reason::Misplaced(at) => format!("{} runs at the wrong point.", step(plan, at)),
        Reason::OnTensors => format!("no step takes {them} from tensors to buffers."),
        Reason::Skipped(at) if are_casts => {
            format!("{} cannot cancel {them}: the types on the two sides differ.", step(plan, at))
        }
        Reason::Skipped(at) => {
            format!("no step lowers {them}: {} passes {them} by.", step(plan, at))
        }
    })
}

pub fn cure(Cure { changes, is_tried }: &Cure) -> String {
    let changes: Vec<_> = changes.iter().map(ToString::to_string).collect();
    format!(
        "{}: {}.",
        if *is_tried { "This helps" } else { "This may help" },
        changes.join(", and ")
    )
}

pub fn failure(tool: &str, plan: &Plan, Failure { how, step: at, .. }: &Failure) -> String {
    let place = at.map(|at| format!(" in {}", step(plan, at))).unwrap_or_default();
    match how {
        How::BadInput => format!("`{tool}` cannot read the input"),
        How::Fails => format!("`{tool}` fails{place}"),
        How::HidesError => format!("`{tool}` reports an error{place}, though it exits with 0"),
        How::Crashes(status) => format!("`{tool}` crashes{place}, with {status}"),
        How::Stopped(excess) if place.is_empty() => format!("`{tool}` {excess}"),
        How::Stopped(excess) => format!("{}, `{tool}` {excess}", place.trim_start()),
    }
}

/// In a few words, how `attempt` falls short. `None` for a success.
pub fn shortfall(tool: &str, attempt: &Attempt) -> Option<String> {
    let left: Vec<_> = attempt.to_blame().map(|left| &left.name).collect();
    match (attempt.failure(), &attempt.missing, &left[..]) {
        (Some(failed), ..) => Some(failure(tool, &attempt.plan, failed)),
        (_, Some(within), _) => Some(format!("there is no `{within}` to judge, at any step")),
        (.., []) => None,
        (.., [only]) => Some(format!("`{only}` is left")),
        (.., [first, second, others @ ..]) if others.len() > 2 => {
            Some(format!("`{first}`, `{second}` and {} other kinds are left", others.len()))
        }
        _ => Some(format!("{} are left", quoted_list(&left, "and"))),
    }
}

pub fn effect(effect: &Effect) -> String {
    let Dialects { removed, reduced, added } = match effect {
        Effect::NotRun => return "did not run".to_owned(),
        Effect::Failed => return "failed".to_owned(),
        Effect::Missed => return "its nest matched no operation".to_owned(),
        Effect::Nothing => return "changed nothing".to_owned(),
        Effect::Changed(dialects) => dialects,
    };
    let parts = [("removed", removed), ("removed some", reduced), ("added", added)].into_iter();
    let parts = parts.filter(|(_, names)| !names.is_empty());
    let parts: Vec<_> = parts.map(|(verb, names)| format!("{verb} {}", names.join(", "))).collect();
    if parts.is_empty() { "changed operations in place".to_owned() } else { parts.join("; ") }
}
