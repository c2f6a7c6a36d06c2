//! This module creates the passes that MLIR already has, by looking their flags up in its registry.

use crate::ffi::{self, Sink, lend};
use crate::runtime::{Error, Options, PassDescriptor, Settings, Shape};
use crate::{CreatedPass, OwnedPass, Registry, global, inner, spelling};

/// Creates a pass from MLIR's registry, with exactly these options.
#[doc(hidden)]
pub fn existing_pass<O: Options>(options: O) -> Result<CreatedPass, Error> {
    options.check()?;
    let flag = O::descriptor().flag;
    if !global::has_pass(flag) {
        return Err(Error::new(format!("this MLIR has no pass called `{flag}`"))
            .with_help("a C++ pass of your own must be registered before it is created"));
    }

    // Pass every value, even a default, because the definition's default may differ from MLIR's.
    let (settings, defaults) = (options.settings(), O::try_default()?.settings());
    drop(options);
    let (mut assignments, mut at_default) = (Vec::new(), Vec::new());
    for ((option, value), (_, default)) in settings.iter().zip(defaults.iter()) {
        if value.items.is_empty() && (option.shape == Shape::Optional || default.items.is_empty()) {
            continue;
        }
        assignments.push(spelling::assignment(flag, option, value)?);
        at_default.extend((value == default).then_some(option.flag));
    }

    // Set all options in one call, because a pass may check its options against each other.
    let text = assignments.join(" ");
    inner::check(&Registry::new(), flag, &text, inner::ANY)?;
    let pass = create(flag, &text).map_err(|reason| {
        let alone = assignments.iter().find_map(|one| Some((one, create(flag, one).err()?)));
        let (culprit, reason) = alone.unwrap_or((&text, reason));
        rejected(flag, culprit, &reason)
    })?;
    mark_not_given(&pass, flag, &at_default);
    Ok(pass.release())
}

/// Marks `options` as not given by the user, since some passes ask MLIR whether an option was
/// given.
fn mark_not_given(pass: &OwnedPass, flag: &str, options: &[&str]) {
    let untouched = (!options.is_empty()).then(|| create(flag, "").ok()).flatten();
    let untouched = untouched.as_ref().map_or(ffi::NULL_PASS, |pass| pass.to_raw());
    for option in options {
        // SAFETY: the pass is valid, its twin is valid or null, and `option` outlives the call.
        unsafe { ffi::passgenPassMarkUntouched(pass.to_raw(), lend(option), untouched) }
    }
}

/// Tells a pass made from option `text` which options the text gave, even at their defaults.
pub(crate) fn mark_given(
    pass: &OwnedPass,
    descriptor: &'static PassDescriptor,
    text: &str,
) -> Result<(), Error> {
    if !descriptor.in_rust {
        for (option, value) in Settings::parse(descriptor, text, &mut Vec::new())?.iter() {
            if option.shape != Shape::Optional || !value.items.is_empty() {
                // SAFETY: the pass is valid, and the flag is static.
                unsafe { ffi::passgenPassMarkGiven(pass.to_raw(), lend(option.flag)) }
            }
        }
    }
    Ok(())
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

/// The pass that MLIR's registry has under `flag`, or MLIR's reason.
pub(crate) fn create(flag: &str, options: &str) -> Result<OwnedPass, String> {
    // SAFETY: both strings outlive the call, and nothing registers a pass during it.
    let create = |sink| unsafe { ffi::passgenPassCreate(lend(flag), lend(options), sink) };
    match global::read(|| Sink::collect(create)) {
        (pass, reason) if pass.ptr.is_null() => Err(reason),
        // SAFETY: the bridge returned a new pass.
        (pass, _) => Ok(unsafe { CreatedPass::from_raw(pass) }.into()),
    }
}
