//! Each type of option, from text, Rust and C, as it reaches a pass that MLIR runs.

use std::sync::Arc;

use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::{Context, ir::Module, pass::PassManager, utility};
use passgen_mlir::runtime::Error;
use passgen_mlir::{CreatedPass, Registry, add_pipeline};
use passgen_test_mlir_host::{
    ShowNameOptions, ShowValuesOptions, SpirvAttachTargetOptions, Tier, create_show_name,
    create_show_name_with, create_show_values_with, create_spirv_attach_target,
    create_spirv_attach_target_with, register_values_passes,
};
use passgen_test_support::{Language, Run, assert_contains, assert_lacks, tool};

use crate::in_mlir_opt::{load, mlir_opt};

const GIVEN: &str = "tiny=-128 short=-32768 byte=255 word=65535 size=4294967296 ratio=2.5 mark=x \
    file=/tmp/x sizes={b=0,a=1,b=-2} tiers={high='a b'} body={cse, inline}";
const SHOWN: &str = "tiny=-128 short=-32768 byte=255 word=65535 size=4294967296 ratio=2.5 mark=x \
    file=/tmp/x sizes={a=1,b=-2} tiers={high='a b'} body={cse,inline}";

/// The IR after the passes that `add` adds, and the printed pipeline.
pub fn run(add: impl FnOnce(&PassManager) -> Result<(), Error>) -> Result<(String, String), Error> {
    let (context, dialects) = (Context::new(), DialectRegistry::new());
    utility::register_all_dialects(&dialects);
    context.append_dialect_registry(&dialects);
    let manager = PassManager::new(&context);
    add(&manager)?;
    let mut module = Module::parse(&context, "gpu.module @kernels {}").unwrap();
    manager.run(&mut module).unwrap();
    Ok((module.as_operation().to_string(), manager.as_operation_pass_manager().to_string()))
}

pub fn typed(pass: Result<CreatedPass, Error>) -> Result<(String, String), Error> {
    run(|manager| pass.map(|pass| manager.add_pass(pass)))
}

fn from_text(text: &str) -> Result<(String, String), Error> {
    let mut registry = Registry::new();
    register_values_passes(&mut registry).unwrap();
    run(|manager| add_pipeline(manager, &registry, text).map(drop))
}

#[test]
fn each_type_arrives_from_text_and_from_rust() {
    let options = ShowValuesOptions::default()
        .tiny(i8::MIN)
        .short(i16::MIN)
        .byte(u8::MAX)
        .word(u16::MAX)
        .size(1 << 32)
        .ratio(2.5)
        .mark('x')
        .file("/tmp/x")
        .sizes([("b", -2), ("a", 1)])
        .tiers([(Tier::High, "a b")])
        .body("cse,inline".parse().unwrap());
    assert_eq!(GIVEN.parse(), Ok(options.clone()));
    assert_contains(&typed(create_show_values_with(options)).unwrap().0, SHOWN);
    let text = format!("show-values{{{GIVEN}}}");
    assert_contains(&from_text(&text).unwrap().0, SHOWN);
    assert_contains(&mlir_opt(&text).succeeds().stdout, SHOWN);
    let defaults = "ratio=0.1 mark=',' file='a b.txt' sizes={z=1} tiers={} body={cse}";
    assert_contains(&from_text("show-values").unwrap().0, defaults);
}

#[test]
fn awkward_keys_read_back() {
    let keys = ["", "a=b", "a,b", " {", "it's", "\"'"];
    let options = ShowValuesOptions::default().sizes(keys.into_iter().zip(0..));
    assert_eq!(options.to_string().parse(), Ok(options));
}

#[test]
fn a_bad_value_is_refused_by_name() {
    let bad = "tiny=128 short=-32769 byte=256 byte=-1 word=65536 size=-1 ratio=1e39 mark=ab mark=é \
        mark= sizes={a} sizes={a=x} tiers={mid=x} body={cse,} body={nowhere} body={cse{no=1}}";
    for assignment in bad.split(' ') {
        let name = format!("option `{}` of `show-values`", assignment.split('=').next().unwrap());
        let text = format!("show-values{{{assignment}}}");
        assert_contains(&from_text(&text).unwrap_err().to_string(), &name);
    }
    let printed = mlir_opt("show-values{body={nowhere}}").fails();
    assert_contains(&printed.stderr, "option `body` of `show-values`");
    let error = typed(create_show_values_with(ShowValuesOptions::default().mark('é')));
    assert_contains(&error.unwrap_err().to_string(), "option `mark`");
}

#[test]
fn a_required_option_must_be_given() {
    let missing = "option `name` of `show-name` is required";
    let parsed = "times=1".parse::<ShowNameOptions>().unwrap_err();
    for error in
        [typed(create_show_name()).unwrap_err(), from_text("show-name").unwrap_err(), parsed]
    {
        assert_eq!(error.message(), missing);
    }
    assert_contains(&mlir_opt("show-name").fails().stderr, missing);
    assert_contains(&mlir_opt("show-name{name=a times=2}").succeeds().stdout, "\"aa\"");
    assert_contains(
        &tool("mlir-opt").args([&load(), "--help"]).succeeds().stdout,
        "(at most 3; required)",
    );

    // A setter gives any value, and an assignment any but the blank one.
    let mut options = ShowNameOptions::default().times(0);
    options.name = "a".to_owned();
    assert_contains(&typed(create_show_name_with(options)).unwrap().0, "shown = \"\"");
    let error = typed(create_spirv_attach_target()).unwrap_err();
    assert_eq!(error.message(), "option `device_type` of `spirv-attach-target` is required");
}

#[test]
fn a_callback_is_set_by_code_and_never_printed() {
    let options =
        ShowNameOptions::default().name("a").times(2).rewrite(Arc::new(str::to_uppercase));
    assert_eq!(options.to_string(), "name=a times=2");
    let (ir, pipeline) = typed(create_show_name_with(options)).unwrap();
    assert_contains(&ir, "\"AA\"");
    assert_contains(&pipeline, "show-name{name=a times=2}");
    assert_lacks(&pipeline, "rewrite");
    let error = from_text("show-name{name=a times=1 rewrite=x}").unwrap_err();
    assert_eq!(error.message(), "option `rewrite` of `show-name`: only code can set it");
}

#[test]
fn a_default_that_is_not_mlirs_own_counts_as_given() {
    let options = SpirvAttachTargetOptions::default().device_type("CPU");
    assert_contains(&typed(create_spirv_attach_target_with(options)).unwrap().0, "AMD:CPU:3,");
}

#[test]
fn each_type_arrives_from_c() {
    let program = crate::program("values.c", Language::C99);
    let printed = std::process::Command::new(program).succeeds().stdout;
    for expected in [
        SHOWN,
        "option `mark` of `show-values`: `é` is not a valid `char`",
        "option `body` of `show-values`: expected a pass",
        "option `times` of `show-name` is required",
        "shown = \"\"",
    ] {
        assert_contains(&printed, expected);
    }
}
