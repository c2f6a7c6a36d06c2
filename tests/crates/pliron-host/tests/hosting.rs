//! Runs defined passes on real pliron IR.

use passgen_pliron::{
    AddedPipeline, Registry, add_pipeline, find_all, register_existing, statistics,
};
use passgen_test_pliron_host::{
    ProbeRenameOptions, create_probe_rename, create_probe_rename_with, register_probe_passes,
};
use pliron::builtin::op_interfaces::SymbolOpInterface;
use pliron::context::{Context, Ptr};
use pliron::irbuild::IRStatus;
use pliron::op::Op;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron::pass::{AnalysisManager, NestedOpsPass, OpPass, PMConfig, Pass, Passes};
use pliron::printable::Printable;
use pliron::result::{Error, ExpectOk};
use pliron_llvm::builtin_to_llvm::builtin_to_llvm_pass;
use pliron_llvm::ops::FuncOp;

struct Ir {
    ctx: Context,
    root: Ptr<Operation>,
    analyses: AnalysisManager,
}

impl Ir {
    fn new() -> Self {
        let mut ctx = Context::new();
        let text = include_str!("functions.plir");
        let root = parse_from_str(Operation::top_level_parser(), &mut ctx, text).expect_ok(&ctx);
        Self { ctx, root, analyses: AnalysisManager::default() }
    }

    fn after(text: &str) -> Self {
        let mut ir = Self::new();
        ir.run(&mut pipeline(text).0).expect_ok(&ir.ctx);
        ir
    }

    fn run(&mut self, pass: &mut dyn Pass) -> Result<IRStatus, Error> {
        let result = pass.run(self.root, &mut self.ctx, &mut self.analyses)?;
        verify_operation(self.root, &self.ctx).expect_ok(&self.ctx);
        Ok(result.ir_changed)
    }

    fn names(&self) -> Vec<String> {
        let functions = find_all::<FuncOp>(self.root, &self.ctx);
        functions.iter().map(|function| function.get_symbol_name(&self.ctx).to_string()).collect()
    }

    fn holds(&self, text: &str) -> bool {
        self.root.disp(&self.ctx).to_string().contains(text)
    }
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    register_probe_passes(&mut registry).unwrap();
    register_existing(&mut registry, "builtin-to-llvm", builtin_to_llvm_pass).unwrap();
    registry
}

fn pipeline(text: &str) -> (Passes, AddedPipeline) {
    let mut passes = Passes::default();
    let added = add_pipeline(&mut passes, &registry(), text).unwrap();
    (passes, added)
}

#[test]
fn a_created_pass_runs_in_plirons_managers() {
    let pass = create_probe_rename_with(ProbeRenameOptions::default().stem("g").step(5)).unwrap();
    let counters = statistics(&pass);
    let guarded = OpPass::<FuncOp, _>::new(pliron::pass::OpGuard::default(), pass);
    let mut ir = Ir::new();
    assert_eq!(ir.run(&mut NestedOpsPass::new(guarded)).unwrap(), IRStatus::Changed);
    assert_eq!(ir.names(), ["g5", "g10", "third"]);
    assert_eq!(counters.get("renamed"), Some(2));
}

#[test]
fn a_nest_reaches_only_the_operations_directly_inside() {
    for (text, names) in [
        ("llvm.func(probe-rename)", ["f1", "f2", "third"]),
        ("builtin.module(llvm.func(probe-rename{step=2 stem='x'}))", ["x2", "x4", "third"]),
        ("builtin.module(builtin.module(llvm.func(probe-rename)))", ["first", "second", "f1"]),
        ("builtin.module(any(probe-count,probe-rename))", ["f1", "f2", "third"]),
        ("", ["first", "second", "third"]),
    ] {
        assert_eq!(Ir::after(text).names(), names, "{text}");
    }
}

#[test]
fn statistics_come_in_the_order_of_the_text() {
    let (mut passes, added) =
        pipeline("probe-count,dce,any(probe-count),llvm.func(probe-count,any(probe-count))");
    assert_eq!(Ir::new().run(&mut passes).unwrap(), IRStatus::Unchanged);
    let runs: Vec<_> =
        added.statistics.iter().map(|statistics| statistics.get("runs").unwrap()).collect();
    assert_eq!(runs, [1, 3, 2, 0]);
}

#[test]
fn plirons_own_passes_have_flags() {
    let mut text = String::from("probe-count");
    for (flag, removed) in
        [("mem2reg", "llvm.alloca"), ("simplify-cfg", "llvm.br"), ("sccp,dce", "llvm.add")]
    {
        assert!(Ir::after(&format!("llvm.func({text})")).holds(removed));
        text = format!("{text},{flag}");
        assert!(!Ir::after(&format!("llvm.func({text})")).holds(removed), "{text}");
    }
}

#[test]
fn any_pliron_pass_can_be_registered() {
    assert!(!Ir::after("builtin-to-llvm").holds("builtin.constant"));
    let taken = register_existing(&mut registry(), "probe-count", builtin_to_llvm_pass);
    assert_eq!(taken.unwrap_err().to_string(), "a pass called `probe-count` is already registered");
}

#[test]
fn plirons_configuration_knows_a_pass_by_its_flag() {
    let mut ir = Ir::new();
    let skip_passes = ["probe-rename".to_owned()].into_iter().collect();
    ir.analyses.set_config(PMConfig { skip_passes, ..PMConfig::default() });
    ir.run(&mut pipeline("llvm.func(probe-rename,mem2reg)").0).unwrap();
    assert_eq!(ir.names(), ["first", "second", "third"]);
    assert!(!ir.holds("llvm.alloca"));
    assert_eq!(ir.analyses.pm_data().state().pass_run_count, 2);
}

#[test]
fn a_mistake_in_the_text_is_placed_and_adds_nothing() {
    for (mistake, place, says) in [
        ("llvm.func(probe-rename{step=10})", "10", "option `step` of `probe-rename`"),
        ("llvm.func(probe-rename{stpe=1})", "stpe", "did you mean `step`?"),
        ("probe-rename", "probe-rename", "nest it: `llvm.func(probe-rename)`"),
        ("dce{hard}", "hard", "`dce` has no option `hard`"),
        ("mem2rg", "mem2rg", "did you mean `mem2reg`?"),
        ("probe-cont", "probe-cont", "did you mean `probe-count`?"),
        ("probe-gone", "probe-gone", "use `probe-count`"),
        ("any(dce", "(", "unclosed `(`"),
    ] {
        let text = format!("llvm.func(probe-rename),{mistake}");
        let mut passes = Passes::default();
        let error = add_pipeline(&mut passes, &registry(), &text).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
        assert_eq!(&text[error.span().unwrap()], place);
        assert_eq!(Ir::new().run(&mut passes).unwrap(), IRStatus::Unchanged);
    }
    assert!(create_probe_rename_with(ProbeRenameOptions::default().step(10)).is_err());
}

#[test]
fn a_former_flag_works_with_a_warning() {
    let text = "llvm.func(probe-name)";
    assert_eq!(Ir::after(text).names(), ["f1", "f2", "third"]);
    let warnings: Vec<_> = pipeline(text).1.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["pass `probe-name` was renamed; use `probe-rename`"]);
}

#[test]
fn a_pass_refuses_another_operation_than_its_anchor() {
    let error = Ir::new().run(&mut create_probe_rename().unwrap()).unwrap_err();
    assert!(error.to_string().contains("runs on `llvm.func`, not on `builtin.module`"), "{error}");
}

#[test]
fn only_a_pipeline_for_any_operation_runs_on_a_function() {
    let mut ir = Ir::new();
    ir.root = find_all::<FuncOp>(ir.root, &ir.ctx)[0].get_operation();
    let error = ir.run(&mut pipeline("builtin.module(dce)").0).unwrap_err();
    assert!(error.to_string().contains("runs on `builtin.module`, not on `llvm.func`"), "{error}");
    ir.run(&mut pipeline("any(probe-rename)").0).unwrap();
    assert_eq!(ir.names(), ["f1"]);
}

#[test]
fn an_error_or_a_panic_stops_the_pipeline_and_has_a_place() {
    for (how, line, says) in [
        ("error", 3, format!("pass `probe-fail` failed: {}", std::fmt::Error)),
        ("located", 7, "pass `probe-fail` failed: a store".to_owned()),
        ("panic", 3, "pass `probe-fail` panicked: on purpose".to_owned()),
    ] {
        let (mut passes, _) = pipeline(&format!("llvm.func(probe-fail{{how={how}}},probe-rename)"));
        let mut ir = Ir::new();
        let error = ir.run(&mut passes).unwrap_err();
        assert_eq!(error.err.to_string(), says);
        let place = error.loc.disp(&ir.ctx).to_string();
        assert!(place.contains(&format!("line: {line},")), "{place}");
        let cause = error.err.source().and_then(|source| source.downcast_ref::<std::fmt::Error>());
        assert_eq!(cause.is_some(), how == "error");
        assert_eq!(ir.names(), ["first", "second", "third"]);
        // Only a new instance goes wrong again, and only a panic costs the old one.
        assert_eq!(ir.run(&mut passes).is_err(), how == "panic");
    }
}

#[test]
fn a_declared_pipeline_runs_from_code_and_from_text() {
    let add = |passes: &mut Passes, options: &str| {
        passgen_test_pliron_host::add_probe_all_with(passes, options.parse().unwrap())
    };
    let (mut passes, mut ir) = (Passes::default(), Ir::new());
    let refusal = add(&mut passes, "step=10").unwrap_err();
    assert!(refusal.message().starts_with("option `step` of `probe-rename`"), "{refusal}");
    assert_eq!(ir.run(&mut passes).unwrap(), IRStatus::Unchanged);

    add(&mut passes, "").unwrap();
    ir.run(&mut passes).unwrap();
    assert_eq!(ir.names(), ["p2", "p4", "third"]);
    assert!(ir.holds("llvm.store"));

    let ir = Ir::after("probe-all{step=3 clean}");
    assert_eq!(ir.names(), ["p3", "p6", "third"]);
    assert!(!ir.holds("llvm.store"));
}
