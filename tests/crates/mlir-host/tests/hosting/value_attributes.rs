//! The same kinds of option, and defaults that are constants, declared with attributes.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::runtime::Pipeline;
use passgen_mlir::{Failure, OptionEnum, Pass, pass};
use passgen_test_mlir_host::show;
use passgen_test_support::assert_contains;

use crate::values::typed;

mod shared {
    /// Only this module can name it.
    const DEPTH: u16 = 7;

    #[derive(passgen_mlir::PassOptions)]
    pub struct Depth {
        #[option(default = DEPTH)]
        pub depth: u16,
    }

    /// An enum may have the name of the runtime's type.
    #[derive(Clone, Copy, Debug, PartialEq, passgen_mlir::OptionEnum)]
    pub enum Pipeline {
        Short,
        Long,
    }
}

const LIMIT: usize = 64;
const FOLDER: &str = "out";
const NAMES: &[&str] = &["a", "b"];
const WEIGHTS: [(&str, i16); 2] = [("y", 2), ("x", 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, OptionEnum)]
enum Side {
    Left,
    Right,
}

#[pass(flag = "show-fields")]
struct ShowFields {
    #[option(default = LIMIT)]
    limit: usize,
    #[option(default = Self::STEP * 2)]
    step: Option<i8>,
    #[option(default = FOLDER)]
    folder: PathBuf,
    #[option(default = NAMES)]
    names: Vec<String>,
    #[option(default = WEIGHTS)]
    weights: HashMap<String, i16>,
    #[option(default = { left = 0.5 })]
    sides: BTreeMap<Side, f32>,
    #[option(default = ';')]
    mark: char,
    #[option(default = "cse")]
    body: Pipeline,
    #[option]
    length: shared::Pipeline,
    #[option(custom)]
    level: Option<u8>,
    #[option(required)]
    side: Side,
    #[option(code_only)]
    scale: Option<Arc<dyn Fn(usize) -> usize + Send + Sync>>,
    #[option(flatten)]
    shared: shared::Depth,
}

impl ShowFields {
    const STEP: i8 = -2;
}

impl Pass for ShowFields {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let Self { step, folder, names, weights, sides, mark, body, length, level, side, .. } =
            &*self;
        let limit = self.scale.as_ref().map_or(self.limit, |scale| scale(self.limit));
        let (folder, names, weight, depth) =
            (folder.display(), names.concat(), weights["y"], self.shared.depth);
        let shown = format!(
            "{limit} {step:?} {folder} {names} {weight} {sides:?} {mark} {body} {length} {level:?} {side} {depth}"
        );
        show(operation, &shown);
        Ok(())
    }
}

#[test]
fn fields_get_their_constants_and_their_callback() {
    assert_contains(
        typed(create_show_fields()).unwrap_err().message(),
        "`side` of `show-fields` is required",
    );
    let options = ShowFieldsOptions::default().side(Side::Left).scale(Arc::new(|limit| limit + 1));
    let text = "limit=64 step=-4 folder=out names={a,b} weights={x=1,y=2} sides={left=0.5} mark=; \
        body={cse} length=short side=left depth=7";
    assert_eq!(options.to_string(), text);
    assert_eq!(text.parse(), Ok(options.clone()));
    let shown = "65 Some(-4) out ab 2 {Left: 0.5} ; cse short None left 7";
    assert_contains(&typed(create_show_fields_with(options)).unwrap().0, shown);
}
