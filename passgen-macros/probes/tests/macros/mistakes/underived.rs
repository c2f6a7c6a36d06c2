use passgen_pliron::pass;

enum Mode {}

#[pass(flag = "tile")]
struct Tile {
    #[option]
    mode: Mode, //~
}

fn main() {}
