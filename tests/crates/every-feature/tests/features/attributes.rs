//! Passes that are defined with attributes, in real MLIR and through their C API.

use std::ffi::{CStr, c_char, c_void};

use passgen_mlir::c::MlirPass;
use passgen_mlir::melior::{Context, dialect::DialectHandle, ir::Module, pass::PassManager};
use passgen_mlir::{CreatedPass, pass_group};

mod passes {
    #![deny(warnings, missing_docs)]
    #![forbid(unsafe_code)]

    use passgen_mlir::melior::ir::operation::OperationRefMut;
    use passgen_mlir::{Failure, OptionEnum, Pass, Statistic, pass};

    /// Marks lane IDs as defined and bounded by the wave size.
    #[pass(flag = "rocdl-annotate-lane-id", anchor = "gpu.module", dialects("llvm"))]
    pub struct AnnotateLaneId {
        /// Lanes in one wavefront.
        #[option(default = 64, one_of(32, 64))]
        wave_size: u32,
        /// Intrinsic calls that gained a range.
        #[statistic]
        annotated: Statistic,
    }

    impl Pass for AnnotateLaneId {
        fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
            self.annotated.add(self.wave_size.into());
            Ok(())
        }
    }

    #[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
    pub enum Simplify {
        Disabled,
        Normal,
        Aggressive,
    }

    #[pass(flag = "canonicalize", implementation = "mlir")]
    pub struct Canonicalize {
        #[option(default = Simplify::Normal)]
        region_simplify: Simplify,
    }
}

use passes::Canonicalize as Renamed;

pass_group! { name = "Inline", passes(passes::AnnotateLaneId, Renamed), c_api, prefix = "my" }

unsafe extern "C" {
    safe fn myInlineCanonicalizeOptionsCreate() -> *mut c_void;
    fn myInlineCanonicalizeOptionsSetRegionSimplify(options: *mut c_void, value: i32) -> bool;
    fn myCreateInlineCanonicalizeWithOptions(options: *const c_void) -> MlirPass;
    fn myInlineCanonicalizeOptionsDestroy(options: *mut c_void);
    safe fn myCreateInlineRocdlAnnotateLaneId() -> MlirPass;
    safe fn myInlineLastError() -> *const c_char;
}

#[test]
fn a_pass_runs_on_its_anchor_with_its_options() {
    let context = Context::new();
    DialectHandle::gpu().load_dialect(&context);
    let ir = "gpu.module @a {} gpu.module @b {}";
    let mut module = Module::parse(&context, ir).unwrap();

    let mut registry = passgen_mlir::Registry::new();
    register_inline_passes(&mut registry).unwrap();
    assert!(passes::register_canonicalize(&mut registry).is_err());

    let options = passes::RocdlAnnotateLaneIdOptions::default().wave_size(32);
    let pass = passes::create_rocdl_annotate_lane_id_with(options).unwrap();
    let counts = passgen_mlir::statistics(&pass).unwrap();
    let manager = PassManager::new(&context);
    manager.nested_under("gpu.module").add_pass(pass);
    manager.run(&mut module).unwrap();
    assert_eq!(counts.get("annotated"), Some(2 * 32));
}

#[test]
fn the_group_defines_its_c_api() {
    let context = Context::new();
    let manager = PassManager::new(&context);
    let nested = manager.nested_under("gpu.module");
    let options = myInlineCanonicalizeOptionsCreate();
    // SAFETY: the options are live until they are destroyed, and each pass is new and owned.
    unsafe {
        assert!(!myInlineCanonicalizeOptionsSetRegionSimplify(options, 3));
        assert!(!CStr::from_ptr(myInlineLastError()).is_empty());
        assert!(myInlineCanonicalizeOptionsSetRegionSimplify(options, 2));
        nested.add_pass(CreatedPass::from_raw(myCreateInlineCanonicalizeWithOptions(options)));
        myInlineCanonicalizeOptionsDestroy(options);
        nested.add_pass(CreatedPass::from_raw(myCreateInlineRocdlAnnotateLaneId()));
    }
    let printed = nested.to_string();
    passgen_test_support::assert_contains(&printed, "region-simplify=aggressive");
    passgen_test_support::assert_contains(&printed, "wave-size=64");
}

mod refused {
    use std::net::Ipv4Addr;

    use passgen_mlir::melior::ir::operation::OperationRefMut;
    use passgen_mlir::{Failure, Pass, pass, pass_group};

    #[pass(flag = "ping")]
    pub struct Ping {
        #[option(custom, default = ["10.0.0.1", "nowhere"])]
        hosts: Vec<Ipv4Addr>,
    }

    impl Pass for Ping {
        fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
            Err(format!("it ran with {:?}", self.hosts).into())
        }
    }

    pass_group! { name = "Refused", passes(Ping), c_api, prefix = "my" }

    unsafe extern "C" {
        pub safe fn myCreateRefusedPing() -> passgen_mlir::c::MlirPass;
        pub safe fn myRefusedPingOptionsCreate() -> *mut std::ffi::c_void;
        pub safe fn myRegisterRefusedPasses();
    }
}

#[test]
fn a_default_that_its_type_refuses_is_an_error_that_names_the_option() {
    let last_error = || {
        // SAFETY: the call before this one failed, so there is a message.
        unsafe { CStr::from_ptr(myInlineLastError()) }.to_str().unwrap().to_owned()
    };
    let context = Context::new();
    let mut registry = passgen_mlir::Registry::new();
    refused::register_refused_passes(&mut registry).unwrap();
    let added = passgen_mlir::add_pipeline(&PassManager::new(&context), &registry, "ping");
    let mut errors = vec![
        refused::create_ping().err().unwrap().to_string(),
        "".parse::<refused::PingOptions>().unwrap_err().to_string(),
        added.unwrap_err().to_string(),
    ];
    assert!(refused::myCreateRefusedPing().ptr.is_null());
    errors.push(last_error());
    assert!(refused::myRefusedPingOptionsCreate().is_null());
    errors.push(last_error());
    refused::myRegisterRefusedPasses();
    errors.push(last_error());
    for error in errors {
        let expected = "option `hosts` of `ping`: the declared default `nowhere` is not valid";
        assert!(error.starts_with(expected), "{error}");
    }
}
