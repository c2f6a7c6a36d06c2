use passgen_pliron::{OptionEnum, PassOptions, Statistic, pass};

#[derive(PassOptions)]
struct Target {
    chip: String,
}

#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
enum Mode {
    Fast,
}

#[pass(flag = "tile")]
struct Tile {
    #[option]
    size: isize, //~
    #[option]
    borrowed: &'static str, //~
    #[option]
    pair: (u32, u32), //~
    #[option]
    time: std::time::Duration, //~
    #[option]
    nested: Vec<Option<u32>>, //~
    #[option]
    set: Target, //~
    #[option(custom)]
    unnamed: [u8; 2], //~
    #[option(custom = true)] //~
    assigned: char,
    #[option(flatten)]
    not_a_set: Mode, //~
    #[option(flatten)]
    not_a_name: (), //~
    #[option(from = Target)]
    chpi: String, //~
    #[option(from = Target)]
    chip: u32, //~
    #[option(from = "Target")] //~
    quoted: String,
    #[option(from)] //~
    bare: String,
}

#[pass(flag = "fuse")]
struct Fuse {
    #[option(
        flatten = true, //~
        default = 1, //~
        defaults(ship = "a"), //~
    )]
    target: Target,
}

#[derive(PassOptions)]
struct Counting {
    #[statistic] //~
    count: Statistic,
}

#[pass(flag = "tuple")]
struct Tuple(u32); //~

#[pass(flag = "generic")]
struct Generic<T> { //~
    state: T,
}

#[pass(flag = "choice")]
enum Choice {} //~

#[pass(flag = "function")]
fn function() {} //~

#[derive(OptionEnum)]
struct NotAnEnum; //~

#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
enum Empty {} //~

#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
enum Data {
    Tiles(u32), //~
    #[option(name = "Other")]
    Renamed, //~
    #[option(flag = "tiles")] //~
    Again,
}

// The enum's mistakes are not repeated.
#[pass(flag = "user")]
struct User {
    #[option(default = "again")]
    data: Data,
}

fn main() {
    create_user_with(UserOptions::default().data("again".parse::<Data>().unwrap())).unwrap();
}
