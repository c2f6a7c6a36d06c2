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

pass_group! { name = "Finishing", passes(elsewhere::Idle), pipelines(Finish), c_api }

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
