//! Flags, in a registry of ours and in MLIR's.

use std::sync::LazyLock;

use passgen_mlir::melior::{Context, pass::PassManager, utility};
use passgen_mlir::{Registry, add_pipeline, publish};
use passgen_test_mlir_host::{
    ProbeStampOptions, SccpOptions, create_probe_absent, create_probe_stamp_with, create_sccp_with,
    register_misfit_passes, register_probe_stamp,
};
use passgen_test_support::assert_contains;

use crate::registry;

/// MLIR's parser takes no lock, so all that is ever published here is published first.
static PUBLISHED: LazyLock<()> = LazyLock::new(|| publish(&registry()).unwrap());

/// Reads `pipeline` with MLIR's own parser, and prints it.
fn through_mlir(pipeline: &str) -> Result<String, String> {
    LazyLock::force(&PUBLISHED);
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    let manager = manager.as_operation_pass_manager();
    utility::parse_pass_pipeline(manager, pipeline).map_err(|error| error.to_string())?;
    Ok(manager.to_string())
}

#[test]
fn options_are_read_and_printed_back() {
    assert_eq!(
        through_mlir("func.func(probe-stamp{weight=0x3 tags=a tags=b,c limit=4},cse)").unwrap(),
        "func.func(probe-stamp{ink=black label=plain limit=4 scale=0.5 tags={a,b,c} weight=3},cse)",
    );
    assert_eq!(
        through_mlir("func.func(probe-stamp)").unwrap(),
        "func.func(probe-stamp{ink=black label=plain scale=0.5 tags={} weight=1})",
    );
}

#[test]
fn what_mlir_would_lose_survives_printing() {
    let options = ProbeStampOptions::default()
        .label(" {it's} \"x\" ")
        .tags(["a,b", "", "c"])
        .scale(0.123_456_789_012);
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    manager.add_pass(create_probe_stamp_with(options.clone()).unwrap());
    let printed = manager.as_operation_pass_manager().to_string();
    assert_eq!(through_mlir(&printed).unwrap(), printed);
    let text = printed.strip_prefix("any(probe-stamp{").unwrap().strip_suffix("})").unwrap();
    assert_eq!(text.parse(), Ok(options));
}

#[test]
fn a_bad_value_names_the_pass_the_option_and_what_is_allowed() {
    for (options, option, allowed) in [
        ("weight=10", "option `weight` of `probe-stamp`", "at most 9"),
        ("limit=many", "option `limit` of `probe-stamp`", "an integer from"),
        ("ink=rde", "option `ink` of `probe-stamp`", "`black` and `red`"),
        ("lable=x", "`probe-stamp` has no option `lable`", "did you mean `label`?"),
    ] {
        let error = through_mlir(&format!("func.func(probe-stamp{{{options}}})")).unwrap_err();
        assert_contains(&error, option);
        assert_contains(&error, allowed);
    }
}

#[test]
fn a_second_registration_is_an_error() {
    let taken = "a pass called `probe-";
    assert_contains(register_probe_stamp(&mut registry()).unwrap_err().message(), taken);
    LazyLock::force(&PUBLISHED);
    assert_contains(publish(&registry()).unwrap_err().message(), taken);
    through_mlir("func.func(probe-stamp)").unwrap();
}

#[test]
fn definitions_that_disagree_with_mlir_are_errors() {
    let absent = "this MLIR has no pass called `probe-absent`";
    assert_eq!(create_probe_absent().err().unwrap().message(), absent);
    let error = create_sccp_with(SccpOptions::default().eager(true)).err().unwrap();
    assert_contains(error.message(), "MLIR rejects `eager=true` for `sccp`");

    let mut misfits = Registry::new();
    register_misfit_passes(&mut misfits).unwrap();
    let errors = publish(&misfits).unwrap_err().to_string();
    for error in ["a pass called `canonicalize` is already registered", absent, "for `sccp`"] {
        assert_contains(&errors, error);
    }
    assert_contains(&errors, "`tosa-to-linalg-pipeline` is already registered");
    assert_contains(&through_mlir("any(canonicalize)").unwrap(), "top-down=true");
}

#[test]
fn former_flags_are_warnings_with_a_place() {
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    let text = "probe-old-cse,func.func(probe-mark{mass=2 ink=crimson})";
    let warnings = add_pipeline(&manager, &registry(), text).unwrap().warnings;
    let places: Vec<_> = warnings.iter().map(|warning| &text[warning.span().unwrap()]).collect();
    assert_eq!(places, ["probe-old-cse", "probe-mark", "mass", "crimson"]);
    assert_eq!(
        manager.as_operation_pass_manager().to_string(),
        "any(cse,func.func(probe-stamp{ink=red label=plain scale=0.5 tags={} weight=2}))",
    );
}
