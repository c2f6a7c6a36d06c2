use passgen_test_attribute_macros::run;
use passgen_pliron::{Registry, Statistic, pass};

const SIZE: u32 = 8;

#[pass(
    flag = "tile",
    sumary = "Tiles.", //~
    anchor = "a.b",
    anchor = "c.d", //~
    dialects = "arith", //~
    former-flags("block"), //~
    "loose", //~
    cpp = "Base", //~
    example(options = "size=1"), //~
    deprecated, //~
    former_names, //~
    implementation = "python", //~
    name = "Tile" description = "No comma.", //~
)]
#[option] //~
struct Tile {
    #[option(min = SIZE)] //~
    size: u32,
    #[option(oneof(1, 2))] //~
    step: u32,
    #[option = 3] //~
    depth: u32,
    #[option(default = b'c')] //~
    letter: String,
    #[option(default = 1000000000000000000000000000000000000000000)] //~
    huge: u64,
    #[doc = concat!("a", "b")] //~
    #[option]
    computed: bool,
    #[cfg(all())] //~
    #[option]
    sometimes: bool,
    #[cfg_attr(all(), option)] //~
    hidden: bool,
    #[option]
    #[statistic] //~
    both: Statistic,
    #[statistic(default = 1)] //~
    count: Statistic,
}
run!(Tile, |pass| pass.count.add(u64::from(pass.size + SIZE)));

#[pass(anchor = "a.b")]
struct NoFlag; //~

#[pass(flga = "misspelt")] //~
struct Misspelt;

// Using a pass that has mistakes adds no error.
fn main() {
    let options: TileOptions = "size=2".parse().unwrap();
    println!("{options} {options:?} {} {}", options.step, TILE_PASS.flag);
    create_tile_with(options.clone().size(4)).unwrap();
    create_no_flag().unwrap();
    register_tile(&mut Registry::new()).unwrap();
}
