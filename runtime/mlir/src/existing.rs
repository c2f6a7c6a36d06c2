//! Creates passes that MLIR already has, by flag.

use crate::ffi::{self, OwnedPass, Sink, lend};
use crate::runtime::{Error, Options, PassDescriptor, Settings, Shape};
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

/// Tells a pass made from option `text` which options the text gave, even at their defaults.
pub(crate) fn mark_given(
    pass: CreatedPass,
    descriptor: &'static PassDescriptor,
    text: &str,
) -> Result<CreatedPass, Error> {
    if descriptor.in_rust {
        return Ok(pass);
    }
    let (pass, flag) = (OwnedPass(pass), descriptor.flag);
    let settings = Settings::parse(descriptor, text, &mut Vec::new())?;
    // Setting a list again would append to it.
    let given = settings.iter().filter(|(option, _)| option.shape == Shape::One);
    let given = given.map(|(option, value)| spelling::assignment(flag, option, value));
    let text = given.collect::<Result<Vec<_>, _>>()?.join(" ");
    // SAFETY: the pass is valid, and the text outlives the call.
    let taken = unsafe { ffi::passgenPassConfigure(pass.0.to_raw(), lend(&text)) };
    taken.then(|| pass.release()).ok_or_else(|| rejected(flag, &text, ""))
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
