//! A value reaches a pass unchanged and has its effect, or is refused by name.

use std::fs;

use generated_example::{
    ConvertGpuToRocdlOptions, NvvmAttachTargetOptions, RocdlAttachTargetOptions,
    SpirvAttachTargetOptions, create_convert_gpu_to_rocdl_with, create_nvvm_attach_target_with,
    create_rocdl_attach_target_with, create_spirv_attach_target_with,
};
use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::ir::attribute::StringAttribute;
use passgen_mlir::melior::{Context, ir::Module, pass::PassManager, utility};
use passgen_mlir::runtime::Error;
use passgen_mlir::{CreatedPass, add_pipeline};
use passgen_test_support::{assert_contains, assert_lacks, kernel};
use proptest::prelude::*;

const EMPTY: &str = "gpu.module @kernels {}";

fn context() -> Context {
    let dialects = DialectRegistry::new();
    utility::register_all_dialects(&dialects);
    Context::new_with_registry(&dialects, false)
}

/// `source` after the passes that `add` chooses.
fn run(context: &Context, source: &str, add: impl FnOnce(&PassManager)) -> String {
    let mut module = Module::parse(context, source).unwrap();
    let manager = PassManager::new(context);
    add(&manager);
    manager.run(&mut module).unwrap();
    module.as_operation().to_string()
}

fn refusal(created: Result<CreatedPass, Error>) -> String {
    created.err().expect("the value is refused").to_string()
}

#[test]
fn allowed_dialects_limit_the_conversion() {
    let source = fs::read_to_string(kernel("lane.mlir")).unwrap();
    let convert = |dialects: &[&str]| {
        let options = ConvertGpuToRocdlOptions::default().chipset("gfx942");
        let pass = create_convert_gpu_to_rocdl_with(options.allowed_dialects(dialects.to_vec()));
        run(&context(), &source, |manager| {
            manager.nested_under("gpu.module").add_pass(pass.unwrap());
        })
    };
    for everything in [convert(&[]), convert(&["arith", "memref"])] {
        assert_contains(&everything, "llvm.store");
        assert_lacks(&everything, "memref.store");
    }
    let only_arith = convert(&["arith"]);
    assert_contains(&only_arith, "memref.store");
    assert_lacks(&only_arith, "arith.index_cast");
}

#[test]
fn an_option_at_its_default_is_given_by_its_setter_and_by_text() {
    let context = context();
    let options = SpirvAttachTargetOptions::default().vendor("AMD").device_type("CPU");
    assert_eq!(options.clone().device_id(0), options);
    for (options, target) in [
        (options.clone(), "AMD:CPU,"),
        (options.clone().device_id(0), "AMD:CPU:0,"),
        (options.device_id(7), "AMD:CPU:7,"),
    ] {
        let pass = create_spirv_attach_target_with(options).unwrap();
        assert_contains(&run(&context, EMPTY, |manager| manager.add_pass(pass)), target);
    }
    for (id, target) in [("", "AMD:CPU,"), ("device_id=0", "AMD:CPU:0,")] {
        let text = format!("spirv-attach-target{{vendor=AMD device_type=CPU caps=Shader {id}}}");
        let module = run(&context, EMPTY, |manager| {
            add_pipeline(manager, &crate::registry(), &text).unwrap();
        });
        assert_contains(&module, target);
        assert_contains(&module, "[Shader]");
    }
}

#[test]
fn a_value_that_mlir_cannot_carry_is_refused_by_name() {
    for value in [" padded ", "line\n", "\" ' }"] {
        let options = RocdlAttachTargetOptions::default();
        let scalar = refusal(create_rocdl_attach_target_with(options.clone().features(value)));
        assert_contains(&scalar, "option `features` of `rocdl-attach-target`");
        let list = refusal(create_rocdl_attach_target_with(options.l(["fine", value])));
        assert_contains(&list, "option `l` of `rocdl-attach-target`");
        assert_contains(&list, &format!("cannot carry {value:?}"));
    }
}

#[test]
fn a_value_out_of_bounds_is_refused_by_name() {
    let error = refusal(create_nvvm_attach_target_with(NvvmAttachTargetOptions::default().o(4)));
    assert_contains(&error, "option `O` of `nvvm-attach-target`");
    assert_contains(&error, "at most 3");
}

/// Whether the values were accepted. If so, they must be in the attribute that the pass attaches.
fn arrives(context: &Context, features: &str, files: &[String]) -> bool {
    let options = RocdlAttachTargetOptions::default().features(features).l(files.to_vec());
    let pass = match create_rocdl_attach_target_with(options) {
        Ok(pass) => pass,
        Err(error) => {
            assert_contains(error.message(), "cannot carry");
            return false;
        }
    };
    let quoted = |text: &str| StringAttribute::new(context, text).to_string();
    let files: Vec<_> = files.iter().map(|file| quoted(file)).collect();
    let target = format!("<features = {}, link = [{}]>", quoted(features), files.join(", "));
    assert_contains(&run(context, EMPTY, |manager| manager.add_pass(pass)), &target);
    true
}

#[test]
fn awkward_values_arrive_unchanged() {
    let context = context();
    for value in ["a b", "a,b", "{x}", "a}b", "it's", "\"a\"", "'a' \"b\"", "x=y", "a\nb", "é\\"] {
        let value = value.to_owned();
        assert!(arrives(&context, &value, std::slice::from_ref(&value)), "{value:?} alone");
        assert!(arrives(&context, &value, &[value.clone(), value.clone()]), "{value:?} twice");
    }
}

#[test]
fn any_value_arrives_unchanged_or_is_refused() {
    let context = context();
    let text = || {
        let letters = prop::sample::select("ab ,=\"'{}()[]\\\n\0".chars().collect::<Vec<_>>());
        prop::collection::vec(letters, 1..7).prop_map(String::from_iter)
    };
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(4000) };
    proptest!(config, |(features in text(), files in prop::collection::vec(text(), 1..3))| {
        arrives(&context, &features, &["plain".to_owned()]);
        arrives(&context, "plain", &files);
    });
}
