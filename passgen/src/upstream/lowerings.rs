//! Which operations MLIR's passes were seen to remove. That is a hint for a repair, and no more.
//!
//! The test `upstream_table` makes `lowerings.txt` by running every pass on sample IR. A line is a
//! flag, a tab, and the operations with spaces between them.

const TABLE: &str = include_str!("lowerings.txt");

/// After a dialect, this stands for those of its operations that take or give a tensor.
pub const ON_TENSORS: &str = ".on-tensors";

pub fn removed_by(flag: &str) -> impl Iterator<Item = &'static str> + use<> {
    let row = TABLE.lines().find_map(|line| line.strip_prefix(flag)?.strip_prefix('\t'));
    row.unwrap_or_default().split_ascii_whitespace()
}
