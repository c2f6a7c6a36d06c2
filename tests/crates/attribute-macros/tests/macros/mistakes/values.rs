use passgen_pliron::{OptionEnum, pass};

#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
enum Mode {
    Fast,
    Safe,
}

#[pass(flag = "tile")]
struct Tile {
    #[option(default = "eight")] //~
    text_for_number: u32,
    #[option(default = 1)] //~
    number_for_bool: bool,
    #[option(default = -1)] //~
    negative: u32,
    #[option(default = 1.5)] //~
    fraction: i32,
    #[option(default = 48, one_of(32, 64))] //~
    not_allowed: u32,
    #[option(min = 1)]
    implied_zero: u32, //~
    #[option(min = 2, max = 1)] //~
    empty_range: u32,
    #[option(min = 0, one_of(0, 1))] //~
    both: u32,
    #[option(max = 3)] //~
    range_of_text: String,
    #[option(default = 1)] //~
    not_a_list: Vec<u32>,
    #[option(default = [1])] //~
    a_list: u32,
    #[option(default = "fats")] //~
    unknown_flag: Mode,
    #[option(default = Mode::Slow)] //~
    unknown_variant: Mode,
}

fn main() {}
