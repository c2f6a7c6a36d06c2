use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, pass, pass_group};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Fast,
}

#[pass(flag = "tile")]
struct Tile {
    #[option]
    mode: Mode, //~
}
run!(Tile, |pass| assert_eq!(pass.mode, Mode::Fast));

pass_group! { name = "Loops", passes(Tile) }

fn main() {
    register_loops_passes(&mut Registry::new()).unwrap();
}
