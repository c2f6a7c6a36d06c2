use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, pass, pass_group};

struct Tuning;
struct Fuse;

#[pass(flag = "tile")]
struct Tile {
    #[option(flatten)]
    tuning: Tuning, //~
}
run!(Tile, |_| {});

pass_group! { name = "Loops", passes(Fuse) } //~

fn main() {
    create_tile_with(TileOptions::default().size(4)).unwrap();
    register_loops_passes(&mut Registry::new()).unwrap();
}
