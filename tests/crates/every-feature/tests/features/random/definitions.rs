//! Random definitions, most of them valid.
//!
//! Each has a line of its own, and its parts are indented below it, so that one can be taken out.

use std::fmt::Write as _;

use passgen_test_support::Random;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\"", "'", "\\", "\\\n", "*/", "/*", "//", "??/", "??=", "??", ")\"", "R\"(", "r#\"", "\"#",
    "\n", "\n\n", "\r", "\r\n", "\t", " ", "    ", "\0", "\u{1}7", "\u{c}", "\u{1b}", "\u{7f}",
    "é", "éa", "中", "🦀", "\u{85}", "\u{a0}", "\u{200b}", "\u{2028}", "\u{202e}", "\u{2066}",
    "\u{feff}", "\\u00", "\\x", "%s", "{}", "{", "}", "$", "#endif", "#", "`", "```", "~~~",
    "[x]", "<T>", "- ", "> ", ",", "=", "@", "!", "/", "*", "word", "0",
];
const VALUE_SIGNS: [&str; 12] = ["\\", "*/", "/*", "??/", "é", "=", "`", "<", "#", "-", "%s", "中"];
const BUILT_IN: [(&str, &[&str]); 6] = [
    ("bool", &["false", "true"]),
    ("i32", &["-2147483648", "-1", "0", "7", "2147483647"]),
    ("i64", &["-9223372036854775808", "-2147483649", "0", "4294967296", "9223372036854775807"]),
    ("u32", &["0", "1", "2147483648", "4294967295"]),
    ("u64", &["0", "4294967296", "9223372036854775808", "18446744073709551615"]),
    ("f64", &["-1.7976931348623157e308", "-1", "-0.0", "5e-324", "0.1", "1e21", "1.797e308"]),
];

pub struct Definitions {
    random: Random,
    words: Vec<String>,
    /// The names so far, from which later ones are made to collide.
    used: Vec<String>,
    /// Each type, with some of its values in TOML, in ascending order.
    types: Vec<(String, Vec<String>)>,
}

impl Definitions {
    pub fn new(seed: u64, words: &str) -> Self {
        let strings = |all: &[&str]| all.iter().map(|&text| text.to_owned()).collect();
        let mut types = Vec::from(BUILT_IN.map(|(ty, values)| (ty.to_owned(), strings(values))));
        types.push(("Address".to_owned(), strings(&["'10.0.0.1'", "'127.0.0.1'"])));
        let words = words.split_whitespace().map(str::to_owned).collect();
        Self { random: Random::new(seed), words, used: vec!["a".to_owned()], types }
    }

    /// A file of the types that later groups use.
    pub fn types(&mut self, enums: usize) -> String {
        let mut file = "type.Address.rust.type = 'std::net::Ipv4Addr'\n".to_owned();
        for _ in 0..enums {
            let mut name = self.identifier();
            if self.random.one_in(2) {
                name[..1].make_ascii_uppercase();
            }
            if self.types.iter().any(|(taken, _)| *taken == name) {
                continue;
            }
            writeln!(file, "enum.{name} = {{ {}values = [", self.keys(&["help"])).unwrap();
            let flags: Vec<_> = (0..=self.random.below(6)).map(|_| self.value_flag()).collect();
            for flag in &flags {
                let keys = self.keys(&["name", "help", "former-flags", "deprecated"]);
                writeln!(file, "  {{ {keys}flag = {flag} }},").unwrap();
            }
            writeln!(file, "  ], removed = [\n  {}\n  ] }}", self.removed()).unwrap();
            self.types.push((name, flags));
        }
        file
    }

    pub fn group(&mut self, passes: usize) -> String {
        let (keys, name) =
            (self.keys(&["summary", "description", "former-names"]), self.identifier());
        let mut file = format!("group = {{ {keys}name = '{name}' }}\npass = [\n");
        for _ in 0..passes {
            file += &self.pass();
        }
        format!("{file}]\nremoved = [\n{}\n]\n", self.removed())
    }

    fn pass(&mut self) -> String {
        let keys = self.keys(&["name", "summary", "description", "deprecated"])
            + &self.keys(&["former-flags", "former-names", "former-groups"]);
        let kind = self.random.pick(&[
            "implementation = 'rust'",
            "implementation = 'rust', anchor = 'builtin.module', rust.state = 'u8'",
            "dialects = ['builtin']",
            "interface = 'FunctionOpInterface'",
        ]);
        let mut pass = format!("  {{ {keys}{kind}, flag = '{}', option = [\n", self.word());
        for _ in 0..self.random.below(12) {
            writeln!(pass, "    {},", self.option()).unwrap();
        }
        pass += "    ], statistic = [\n";
        for _ in 0..self.random.below(3) {
            let flag = if self.random.one_in(2) { self.text() } else { quoted(&self.word()) };
            writeln!(pass, "    {{ {}flag = {flag} }},", self.keys(&["name", "help"])).unwrap();
        }
        format!("{pass}    ], removed = [\n    {}\n    ] }},\n", self.removed())
    }

    fn option(&mut self) -> String {
        let (item, values) = match self.random.below(7) {
            0 => ("string".to_owned(), vec![self.text(), self.text()]),
            1..4 => self.random.pick(&self.types[..=BUILT_IN.len()]),
            _ => self.random.pick(&self.types),
        };
        let first = self.random.below(values.len());
        let values = &values[first..=first + self.random.below(values.len() - first)];
        let (all, one) = (values.join(", "), self.random.pick(values));
        let (ty, default) = match self.random.below(4) {
            0 => (format!("list<{item}>"), format!("[{all}]")),
            1 => (format!("optional<{item}>"), one),
            _ => (item.clone(), one),
        };
        let mut keys = self.keys(&["name", "help", "former-flags", "deprecated"]);
        let (min, max) = (&values[0], &values[values.len() - 1]);
        let constraint = match self.random.below(6) {
            0 => format!("one-of = [{all}], "),
            1 | 2 if item.ends_with(['2', '4']) => format!("min = {min}, max = {max}, "),
            _ => String::new(),
        };
        // `Address` has no `Default`, which is for the Rust compiler to tell.
        if !constraint.is_empty() || ty == "Address" || self.random.one_in(2) {
            write!(keys, "{constraint}default = {default}, ").unwrap();
        }
        format!("{{ {keys}type = '{ty}', flag = '{}' }}", self.word())
    }

    fn removed(&mut self) -> String {
        let entry = format!("{{ flag = '{}', advice = {} }}", self.word(), self.text());
        if self.random.one_in(3) { entry } else { String::new() }
    }

    /// Some of `keys`, each with a value and a comma.
    fn keys(&mut self, keys: &[&str]) -> String {
        let mut chosen = String::new();
        for &key in keys {
            let value = match key {
                _ if !self.random.one_in(3) => continue,
                "name" => quoted(&self.identifier()),
                "former-flags" => format!("['{}', '{}']", self.word(), self.word()),
                "former-names" | "former-groups" => format!("['{}']", self.identifier()),
                _ => self.text(),
            };
            write!(chosen, "{key} = {value}, ").unwrap();
        }
        chosen
    }

    fn word(&mut self) -> String {
        let recent = &self.used[self.used.len().saturating_sub(12)..];
        let word = match self.random.below(12) {
            0 => self.random.pick(recent),
            1 => self.random.pick(&self.types).0,
            2 => {
                let form = ["@Options", "@Base", "@Pass", "@-with", "create@", "@_", "@-1", "@1"];
                self.random.pick(&form).replace('@', &self.random.pick(recent))
            }
            _ => self.random.pick(&self.words),
        };
        self.used.push(word.clone());
        word
    }

    fn identifier(&mut self) -> String {
        self.word().replace(['-', '.', '+'], "_")
    }

    fn value_flag(&mut self) -> String {
        let sign = if self.random.one_in(3) { self.random.pick(&VALUE_SIGNS) } else { "" };
        quoted(&(self.word() + sign))
    }

    fn text(&mut self) -> String {
        quoted(&(0..self.random.below(7)).map(|_| self.random.pick(FRAGMENTS)).collect::<String>())
    }
}

fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        ' '..='~' if !"\"\\".contains(c) => c.to_string(),
        _ => format!("\\U{:08X}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
