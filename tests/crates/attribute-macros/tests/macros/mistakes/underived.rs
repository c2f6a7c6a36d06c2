use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, pass};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Fast,
}

enum Order {
    Rows,
}

#[pass(flag = "tile")]
struct Tile {
    #[option]
    mode: Mode, //~
    #[option]
    order: Order, //~
    #[option(default = "four")] //~
    size: u32,
}
run!(Tile, |_| {});

fn main() {
    let options = TileOptions::default().mode(Mode::Fast).order(Order::Rows).size(4);
    assert_eq!(options.mode, Mode::Fast);
    create_tile_with(options).unwrap();
    register_tile(&mut Registry::new()).unwrap();
}
