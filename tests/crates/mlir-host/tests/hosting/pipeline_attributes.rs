//! Pipelines that are declared with attributes.

use passgen_mlir::runtime::{Call, Error};
use passgen_mlir::{OptionEnum, PassOptions, Registry, Steps, add_pipeline, pass_group, pipeline};

use crate::pipelines::passes;

#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
enum Care {
    Little,
    Some,
    Much,
}

#[derive(PassOptions)]
struct Budget {
    #[option(default = 3, min = 1)]
    rounds: u32,
    care: Care,
}

mod elsewhere {
    use passgen_mlir::melior::ir::operation::OperationRefMut;
    use passgen_mlir::{Failure, Pass, pass, pipeline};

    /// Does nothing.
    #[pass(flag = "rest", anchor = "func.func")]
    pub struct Idle {
        #[option]
        pub times: u8,
    }

    impl Pass for Idle {
        fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
            if self.times == 0 { Err("no rest".into()) } else { Ok(()) }
        }
    }

    /// Simplifies a function.
    #[pipeline(
        flag = "polish",
        uses(Idle),
        steps = "canonicalize{max-iterations=$rounds}, rest{times=$rounds}"
    )]
    pub struct Polish {
        #[option(default = 1)]
        pub rounds: i64,
    }
}

/// Finishes a module.
#[pipeline(
    flag = "finish",
    anchor = "builtin.module",
    uses(elsewhere::Polish),
    steps = "if (care >= some) { inline }, func.func(polish{rounds=$rounds}), @last"
)]
struct Finish {
    #[option(flatten)]
    budget: Budget,
}

impl FinishHooks for FinishOptions {
    fn last(&self, steps: &mut Steps) -> Result<(), Error> {
        steps.add_call(Call::new("canonicalize").one("top-down", self.care == Care::Little));
        Ok(())
    }
}

#[pipeline(flag = "fold", private, steps = "canonicalize{max-iterations=$rounds}, @after")]
struct Fold {
    #[option(flatten)]
    budget: Budget,
}

impl FoldHooks for FoldOptions {
    fn after(&self, steps: &mut Steps) -> Result<(), Error> {
        steps.add_call(Call::new(if self.care == Care::Much { "sccp" } else { "cse" }));
        Ok(())
    }
}

/// Folds until nothing changes.
#[pipeline(
    flag = "settle",
    uses(Fold),
    rule(holds = "rounds <= most", message = "That is too many rounds."),
    rule(holds = "care in [little, much]", message = "Choose a side."),
    steps = "func.func|gpu.module(fold{..}), composite-fixed-point-pass{name=n${most} pipeline={fold{..}}}"
)]
struct Settle {
    #[option(flatten)]
    budget: Budget,
    #[option(default = 9)]
    most: u8,
}

pass_group! { name = "Finishing", passes(elsewhere::Idle), pipelines(Finish, Fold, Settle), c_api }

#[test]
fn attributes_have_rules_private_pipelines_and_every_kind_of_step() {
    let mut registry = Registry::new();
    register_finishing_passes(&mut registry).unwrap();
    let flags: Vec<_> = registry.iter().map(|entry| entry.descriptor().flag).collect();
    assert!(flags.contains(&"settle") && !flags.contains(&"fold"), "{flags:?}");

    let of_text = |text: &str| passes(|manager| add_pipeline(manager, &registry, text).map(drop));
    let fold = "canonicalize{max-iterations=5},sccp";
    let options = SettleOptions::default().care(Care::Much).rounds(5);
    assert_eq!(
        passes(|manager| add_settle_with(manager, options.clone())),
        of_text(&format!(
            "func.func({fold}),gpu.module({fold}),composite-fixed-point-pass{{name=n9 pipeline=\"{fold}\"}}"
        ))
    );
    let refused = Steps::of(options.most(4)).err().unwrap();
    assert_eq!(refused.message(), "the options of `settle` break a rule: That is too many rounds.");
    assert!(
        "care=some".parse::<SettleOptions>().unwrap_err().message().ends_with("Choose a side.")
    );
}

#[test]
fn steps_name_the_crates_own_passes_and_pipelines() {
    let mut registry = Registry::new();
    register_finishing_passes(&mut registry).unwrap();
    let of_text = |text| passes(|manager| add_pipeline(manager, &registry, text).map(drop));

    assert_eq!(
        passes(|manager| add_finish(manager)),
        of_text(
            "func.func(canonicalize{max-iterations=3},rest{times=3}),canonicalize{top-down=true}"
        )
    );
    let expected = of_text(
        "inline,func.func(canonicalize{max-iterations=7},rest{times=7}),canonicalize{top-down=false}",
    );
    let options = FinishOptions::default().care(Care::Much).rounds(7);
    assert_eq!(passes(|manager| add_finish_with(manager, options)), expected);
    assert_eq!(of_text("finish{care=much rounds=7}"), expected);
}
