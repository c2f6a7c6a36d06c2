//! Runs each case of `corpus/pipelines` by every route, and compares the outcomes.

use std::process::Stdio;

use crate::cases::{self, Case};
use crate::driver::{Driver, Outcome};
use crate::{python, unwrapped, with_corpus};

/// The routes that the driver takes itself. The other two give it plain text.
const IN_THE_DRIVER: [&str; 5] = ["cpp", "cpp-text", "c", "rust-c", "rust-text"];

#[test]
fn every_route_runs_what_the_text_does() {
    let cases = cases::all();
    let driver = Driver::build(&cases);
    let by_text = |texts: Vec<Result<String, String>>| -> Vec<_> {
        let ran = driver.run("text", &cases, |at, _| Some(unwrapped(texts[at].as_ref().ok()?)));
        let refused = texts.into_iter().map(|text| text.err().map(Outcome::Refused));
        ran.into_iter().zip(refused).map(|(ran, refused)| ran.or(refused).unwrap()).collect()
    };
    let in_python =
        python::run("conformance-python", &cases.iter().map(python::call).collect::<Vec<_>>());
    let in_python = in_python.into_iter().map(|answer| answer.map(|(text, _)| text));
    let mut routes = vec![
        ("expand", by_text(cases.iter().map(expanded).collect())),
        ("python", by_text(in_python.collect())),
    ];
    for route in IN_THE_DRIVER {
        let outcomes = driver.run(route, &cases, |_, case| Some(case.options()));
        routes.push((route, outcomes.into_iter().flatten().collect()));
    }
    let expected = driver.run("text", &cases, |_, case| case.runs.clone());

    let mut faults = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        // A random pipeline must do what its expansion does.
        let expected = expected[at].as_ref().unwrap_or(&routes[0].1[at]);
        for (route, outcomes) in &routes {
            if let Err(fault) = judge(case, route, &outcomes[at], expected) {
                faults.push(format!("{}{{{}}} by `{route}`: {fault}", case.flag, case.options()));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));

    // Routes that refused everything would agree too.
    for (route, outcomes) in &routes {
        for kind in ["random-", "echo-"] {
            let of_kind =
                cases.iter().zip(outcomes).filter(|(case, _)| case.flag.starts_with(kind));
            let (ran, refused): (Vec<_>, Vec<_>) =
                of_kind.partition(|(_, outcome)| matches!(outcome, Outcome::Ran { .. }));
            println!("{route} {kind}: {} ran, {} refused", ran.len(), refused.len());
            assert!(ran.len() > refused.len(), "`{route}` refused most cases of {kind}");
        }
    }
}

fn expanded(case: &Case) -> Result<String, String> {
    let text = format!("builtin.module({}{{{}}})", case.flag, case.options());
    let mut expand = with_corpus(&["pipeline", "--expand"], text.as_ref());
    let output = expand.stdin(Stdio::null()).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    match output.status.code() {
        Some(0) => Ok(stdout),
        // The line of the message, since the text that is quoted below it holds every flag.
        Some(1) => Err(stderr.lines().filter(|line| line.starts_with("error")).collect()),
        _ => panic!("{text}: {stderr}"),
    }
}

fn judge(case: &Case, route: &str, outcome: &Outcome, expected: &Outcome) -> Result<(), String> {
    let is_listed = case.refused_by.is_empty() || case.refused_by.iter().any(|one| one == route);
    let refusal = case.refused.as_deref().filter(|_| is_listed);
    let is_random = case.runs.is_none() && case.refused.is_none();
    let (passes, ir) = match (outcome, refusal) {
        (Outcome::Refused(reason), Some(part)) if reason.contains(part) => return Ok(()),
        (_, Some(part)) => {
            return Err(format!("expected a refusal with {part:?}, got {outcome:#?}"));
        }
        (Outcome::Refused(reason), None) => {
            let is_allowed =
                case.may_be_refused || (is_random && matches!(expected, Outcome::Refused(_)));
            let is_by_name = reason.contains("option `");
            return if is_allowed && is_by_name {
                Ok(())
            } else {
                Err(format!("refused: {reason}"))
            };
        }
        (Outcome::Ran { passes, ir }, None) => (passes, ir),
    };
    if let Some(part) = case.sees.iter().find(|part| !ir.contains(*part)) {
        return Err(format!("expected {part:?} in\n{ir}"));
    }
    match expected {
        Outcome::Refused(_) if case.may_be_refused => Ok(()),
        Outcome::Refused(reason) => Err(format!("ran {passes}, but its text is refused: {reason}")),
        Outcome::Ran { ir: wanted, .. } if ir != wanted => {
            Err(format!("gave\n{ir}\nand not\n{wanted}"))
        }
        Outcome::Ran { passes: wanted, .. } if passes != wanted => {
            Err(format!("added\n{passes}\nand not\n{wanted}"))
        }
        Outcome::Ran { .. } => Ok(()),
    }
}
