//! This module creates the passes that MLIR already has, by looking their flags up in its registry.

use crate::ffi::{self, Sink, lend};
use crate::runtime::{Error, OptionDescriptor, Options, Scalar, Shape, mlir_text, suggest};
use crate::{CreatedPass, OwnedPass, Registry, global, inner};

/// Creates a pass from MLIR's registry, with exactly these options.
#[doc(hidden)]
pub fn existing_pass<O: Options>(options: O) -> Result<CreatedPass, Error> {
    options.check()?;
    let flag = O::descriptor().flag;
    check_exists(flag)?;

    // Pass every value, even a default, because the definition's default may differ from MLIR's.
    let (settings, defaults) = (options.settings(), O::try_default()?.settings());
    let (mut required, mut assignments) = (Vec::new(), Vec::new());
    let (mut given, mut at_default) = (Vec::new(), Vec::new());
    for (option, value) in settings.iter() {
        let is_default = defaults.get(option.flag) == Some(value);
        let is_given = options.was_given(option.flag);
        if value.items.is_empty() && option.shape == Shape::Optional {
            continue;
        }
        given.extend(is_given.then_some(option.flag));
        if value.items.is_empty() && is_default {
            continue;
        }
        let list = if option.required { &mut required } else { &mut assignments };
        list.push(mlir_text::assignment(flag, option, value)?);
        at_default.extend((is_default && !is_given).then_some(option));
    }
    drop(options);

    // Set all options in one call, because a pass may check its options against each other.
    let with_required = |others: &[String]| [&required, others].concat().join(" ");
    let text = with_required(&assignments);
    inner::check(&Registry::new(), flag, &text, inner::ANY)?;
    let pass = create(flag, &text).map_err(|reason| {
        let mut alone = assignments.chunks(1).map(with_required);
        let refused = alone.find_map(|one| create(flag, &one).err().map(|reason| (one, reason)));
        let (culprit, reason) = refused.unwrap_or((text.clone(), reason));
        rejected(flag, &culprit, &reason)
    })?;

    // Some passes ask MLIR whether an option was given.
    for option in given {
        // SAFETY: the pass is valid, and the flag is static.
        unsafe { ffi::passgenPassMarkGiven(pass.to_raw(), lend(option)) }
    }
    if !at_default.is_empty() {
        mark_not_given(&pass, create(flag, &with_required(&[])).ok().as_ref(), &at_default);
    }
    Ok(pass.release())
}

/// Fails unless MLIR's registry has the pass `flag`.
pub(crate) fn check_exists(flag: &str) -> Result<(), Error> {
    if !global::has_pass(flag) {
        return Err(Error::new(format!("this MLIR has no pass called `{flag}`"))
            .with_help("a C++ pass of your own must be registered before it is created"));
    }
    Ok(())
}

/// Marks each of `options` as not given, unless its value differs from that in the pass's `twin`,
/// which has MLIR's own defaults.
fn mark_not_given(pass: &OwnedPass, twin: Option<&OwnedPass>, options: &[&OptionDescriptor]) {
    let (pass, twin) = (pass.to_raw(), twin.map_or(ffi::NULL_PASS, |twin| twin.to_raw()));
    for option in options {
        // The bridge compares printed values, and MLIR cannot print every enum's default.
        let compares = !matches!(option.scalar, Scalar::Enum(_));
        // SAFETY: the pass is valid, its twin is valid or null, and the flag is static.
        unsafe { ffi::passgenPassMarkUntouched(pass, lend(option.flag), twin, compares) }
    }
}

/// The error for options that one of MLIR's passes does not take.
pub(crate) fn rejected(flag: &str, options: &str, reason: &str) -> Error {
    let reason = match reason.trim().trim_start_matches("<Pass-Options-Parser>: ") {
        "" => "it printed its reason on standard error",
        reason => reason,
    };
    let error = Error::new(match options {
        "" => format!("MLIR rejects `{flag}`: {reason}"),
        _ => format!("MLIR rejects `{options}` for `{flag}`: {reason}"),
    });
    let unknown = reason.lines().next().and_then(|line| line.strip_prefix("no such option "));
    let advice = |name| suggest::advice(name, "options", global::options(flag).split_whitespace());
    unknown.map(advice).into_iter().fold(error, Error::with_help)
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
