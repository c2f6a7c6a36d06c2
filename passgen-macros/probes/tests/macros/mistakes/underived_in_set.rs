use passgen_macros_probes::run;
use passgen_pliron::{PassOptions, Registry, pass, pass_group};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Fast,
}

#[derive(PassOptions)]
struct Tuning {
    mode: Mode, //~
}

#[pass(flag = "tile")]
struct Tile {
    #[option(flatten)]
    tuning: Tuning,
}
run!(Tile, |it| assert_eq!(it.tuning.mode, Mode::Fast));

pass_group! { name = "Loops", passes(Tile) }

fn main() {
    create_tile_with(TileOptions::default()).unwrap();
    register_loops_passes(&mut Registry::new()).unwrap();
}
