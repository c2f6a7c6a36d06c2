use passgen_test_attribute_macros::run;
use passgen_pliron::{PassOptions, Registry, pass, pass_group};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Fast,
}

#[derive(PassOptions)]
struct Target {
    mode: Mode, //~
}

#[derive(PassOptions)]
struct Tuning {
    #[option(flatten)]
    target: Target,
}

#[pass(flag = "tile")]
struct Tile {
    #[option(flatten)]
    tuning: Tuning,
}
run!(Tile, |pass| assert_eq!(pass.tuning.target.mode, Mode::Fast));

pass_group! { name = "Loops", passes(Tile) }

fn main() {
    create_tile_with(TileOptions::default().mode(Mode::Fast)).unwrap();
    assert_eq!("mode=fast".parse::<TileOptions>().unwrap().mode, Mode::Fast);
    register_loops_passes(&mut Registry::new()).unwrap();
}
