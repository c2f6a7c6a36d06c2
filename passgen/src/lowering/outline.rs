//! Reads which operations and symbols IR has, from the generic form that every tool prints.
//!
//! That form has an operation on each line, indented by its depth. One with regions goes on in a
//! line that starts with `})`, which has its type and its location.

use std::collections::HashMap;

/// The flags that make a tool print what [`Outline::read`] takes.
pub const FLAGS: [&str; 1] = ["--mlir-print-op-generic"];

pub const CAST: &str = "builtin.unrealized_conversion_cast";

pub fn dialect(operation: &str) -> &str {
    operation.split_once('.').map_or(operation, |(dialect, _)| dialect)
}

/// Whether `name`, which is that of a dialect or of an operation, stands for `operation`.
pub fn covers(name: &str, operation: &str) -> bool {
    name == operation || name == dialect(operation)
}

#[derive(Default)]
pub struct Outline {
    /// In the order in which they first appear.
    pub kinds: Vec<Kind>,
    pub symbols: Vec<Symbol>,
}

/// All operations that have one name, and stand in operations of one kind.
pub struct Kind {
    pub name: String,
    parent: Option<usize>,
    pub count: usize,
    /// The file, line and column of the first, if the IR has locations.
    pub location: Option<String>,
    pub is_on_tensors: bool,
}

#[derive(Default)]
pub struct Symbol {
    pub name: String,
    /// A position in [`Outline::kinds`].
    pub kind: usize,
    pub is_private: bool,
    pub is_function: bool,
    pub has_body: bool,
}

/// An operation whose last line has not been read.
struct Open {
    indent: usize,
    symbol: Symbol,
}

impl Outline {
    pub fn read(ir: &str) -> Self {
        let (mut outline, mut open) = (Self::default(), Vec::<Open>::new());
        let mut positions = HashMap::new();
        for line in ir.lines() {
            let text = line.trim_start();
            let indent = line.len() - text.len();
            if let Some(name) = operation_name(text) {
                outline.close(&mut open, indent);
                let parent = open.last_mut().map(|parent| {
                    parent.symbol.has_body = true;
                    parent.symbol.kind
                });
                let kind = *positions.entry((parent, name)).or_insert_with(|| {
                    let (name, location) = (name.to_owned(), None);
                    outline.kinds.push(Kind {
                        name,
                        parent,
                        count: 0,
                        location,
                        is_on_tensors: false,
                    });
                    outline.kinds.len() - 1
                });
                outline.kinds[kind].count += 1;
                open.push(Open { indent, symbol: Symbol { kind, ..Symbol::default() } });
            } else if text.starts_with("})") {
                outline.close(&mut open, indent + 1);
            } else {
                continue;
            }
            if let Some(current) = open.last_mut() {
                outline.describe(&mut current.symbol, text);
            }
        }
        outline.close(&mut open, 0);
        outline
    }

    /// Ends the operations that are indented by `indent` or more.
    fn close(&mut self, open: &mut Vec<Open>, indent: usize) {
        while let Some(Open { symbol, .. }) = open.pop_if(|last| last.indent >= indent) {
            self.symbols.extend((!symbol.name.is_empty()).then_some(symbol));
        }
    }

    /// Takes in the first or the last `line` of an operation.
    fn describe(&mut self, symbol: &mut Symbol, line: &str) {
        let kind = &mut self.kinds[symbol.kind];
        kind.is_on_tensors = kind.is_on_tensors || line.contains("tensor<");
        if kind.count == 1 && !line.ends_with("({") {
            kind.location = location(line);
        }
        if let Some(name) = string_attribute(line, "sym_name = \"") {
            name.clone_into(&mut symbol.name);
        }
        if let Some(visibility) = string_attribute(line, "sym_visibility = \"") {
            symbol.is_private = visibility != "public";
        }
        symbol.is_function |= line.contains("function_type = ");
    }

    /// The names of the operations around those of `kind`, outermost first.
    pub fn holders(&self, kind: &Kind) -> Vec<&str> {
        let parent = |kind: &Kind| kind.parent.map(|at| &self.kinds[at]);
        let holders = std::iter::successors(parent(kind), |kind| parent(kind));
        let mut names: Vec<_> = holders.map(|holder| holder.name.as_str()).collect();
        names.reverse();
        names
    }
}

/// The name in a line such as `%0:2 = "scf.for"(%1, …`.
fn operation_name(line: &str) -> Option<&str> {
    let call = if line.starts_with('%') { line.split_once(" = ")?.1 } else { line };
    let (name, rest) = call.strip_prefix('"')?.split_once('"')?;
    rest.starts_with('(').then_some(name)
}

fn string_attribute<'a>(line: &'a str, opening: &str) -> Option<&'a str> {
    // `contains` is several times faster than a search for a position.
    let rest = line.contains(opening).then(|| line.split_once(opening))??.1;
    Some(rest.split_once('"')?.0)
}

/// The first place in the location that ends `line`, as in `loc(fused["a.mlir":3:7, …])`.
fn location(line: &str) -> Option<String> {
    let (_, location) = line.rsplit_once(" loc(")?;
    let (before, after) = location.split_once("\":")?;
    let numbers = after.split(|c: char| !c.is_ascii_digit() && c != ':').next()?;
    Some(format!("{}:{numbers}", before.rsplit_once('"')?.1))
}
