use passgen_test_attribute_macros::run;
use passgen_pliron::{OptionEnum, pass, pass_group};

#[pass(flag = "idle")]
struct Idle; //~

pass_group! { name = "Demo", passes(Idle) }

struct NoDefault;

#[pass(flag = "tile")]
struct Tile {
    state: NoDefault, //~
    #[statistic]
    count: u64, //~
}
run!(Tile, |_| {});

#[derive(Clone, Debug, PartialEq, OptionEnum)] //~
enum NotCopy {
    Fast,
}

fn main() {}
