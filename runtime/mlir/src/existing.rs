//! Creates passes that MLIR already has, by flag.

use crate::ffi::{self, OwnedPass, Sink, lend};
use crate::runtime::{Error, Options, Shape};
use crate::{CreatedPass, global, spelling};

/// Creates a pass from MLIR's registry, with exactly these options.
#[doc(hidden)]
pub fn existing_pass<O: Options>(options: O) -> Result<CreatedPass, Error> {
    options.check()?;
    let flag = O::descriptor().flag;
    if !global::has_pass(flag) {
        return Err(Error::new(format!("this MLIR has no pass called `{flag}`"))
            .with_help("a C++ pass of your own must be registered before it is created"));
    }

    let untouched = create(flag, "").ok().map(|pass| pass.printed());
    let (settings, defaults) = (options.settings(), O::default().settings());
    drop(options);
    let mut assignments = Vec::new();
    for ((option, value), (_, default)) in settings.iter().zip(defaults.iter()) {
        if value.items.is_empty() && (option.shape == Shape::Optional || default.items.is_empty()) {
            continue;
        }
        let assignment = spelling::assignment(flag, option, value)?;
        // Some passes ask whether an option was given, so one that changes nothing is left out.
        let changes_nothing = value == default
            && create(flag, &assignment).is_ok_and(|pass| Some(pass.printed()) == untouched);
        if !changes_nothing {
            assignments.push(assignment);
        }
    }

    // In one call, because a pass may check its options against each other.
    let text = assignments.join(" ");
    create(flag, &text).map(OwnedPass::release).map_err(|reason| {
        let alone = assignments.iter().find_map(|it| Some((it, create(flag, it).err()?)));
        let (culprit, reason) = alone.unwrap_or((&text, reason));
        rejected(flag, culprit, &reason)
    })
}

/// The error for options that one of MLIR's passes does not take.
pub(crate) fn rejected(flag: &str, options: &str, reason: &str) -> Error {
    let reason = match reason.trim().trim_start_matches("<Pass-Options-Parser>: ") {
        "" => "it printed its reason on standard error",
        reason => reason,
    };
    Error::new(match options {
        "" => format!("MLIR rejects `{flag}`: {reason}"),
        _ => format!("MLIR rejects `{options}` for `{flag}`: {reason}"),
    })
}

fn create(flag: &str, options: &str) -> Result<OwnedPass, String> {
    let _registry = global::read();
    // SAFETY: both strings outlive the call, and nothing registers a pass during it.
    match Sink::collect(|sink| unsafe { ffi::passgenPassCreate(lend(flag), lend(options), sink) }) {
        (pass, reason) if pass.ptr.is_null() => Err(reason),
        // SAFETY: the bridge returned a new pass.
        (pass, _) => Ok(OwnedPass(unsafe { CreatedPass::from_raw(pass) })),
    }
}
