//! Finds each `$option` in a hand-written constructor, which is how a factory gets what has no text.

/// The flag that `rest` starts with.
pub fn flag_at(rest: &str) -> &str {
    let is_in_flag = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    rest[..rest.find(|c| !is_in_flag(c)).unwrap_or(rest.len())].trim_end_matches('-')
}

/// The word after each `$` in `call`. One that is no code-only option is just C++.
pub fn flags(call: &str) -> impl Iterator<Item = &str> {
    call.split('$').skip(1).map(flag_at)
}
