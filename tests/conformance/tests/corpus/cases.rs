//! Reads the cases of the corpus.

use heck::ToUpperCamelCase as _;
use passgen_mlir::runtime::{OptionDescriptor, Scalar, Shape};
use toml_edit::{DocumentMut, Item, Table, Value};

const CORPUS: &str = include_str!(concat!(env!("OUT_DIR"), "/corpus.toml"));

/// See the README for the keys.
pub struct Case {
    /// The flag of its pipeline.
    pub flag: String,
    pub has_options: bool,
    pub with: Vec<Given>,
    pub runs: Option<String>,
    pub sees: Vec<String>,
    pub refused: Option<String>,
    pub refused_by: Vec<String>,
    pub may_be_refused: bool,
    pub is_registered: bool,
}

/// One option of a case.
pub struct Given {
    pub flag: String,
    /// The type of its items.
    pub item: String,
    pub shape: Shape,
    pub is_map: bool,
    pub value: Value,
}

/// The flag of every pipeline that is not private.
pub fn flags() -> Vec<String> {
    pipelines()
        .iter()
        .filter(|it| !it.contains_key("private"))
        .map(|pipeline| text(&pipeline["flag"]))
        .collect()
}

/// Those that need the registry come last, since nothing can be taken out of it.
pub fn all() -> Vec<Case> {
    let mut all = Vec::new();
    for pipeline in pipelines() {
        let cases = pipeline.get("case").and_then(Item::as_array_of_tables);
        all.extend(cases.into_iter().flatten().map(|case| Case::read(&pipeline, case)));
    }
    all.sort_by_key(|case| case.is_registered);
    all
}

fn pipelines() -> Vec<Table> {
    let corpus: DocumentMut = CORPUS.parse().unwrap();
    corpus["pipeline"].as_array_of_tables().unwrap().iter().cloned().collect()
}

fn text(item: &Item) -> String {
    item.as_str().unwrap().to_owned()
}

impl Case {
    fn read(pipeline: &Table, case: &Table) -> Self {
        let mut unread = case.clone();
        let mut take = |key| unread.remove(key);
        let texts = |item: Option<Item>| -> Vec<_> {
            let items = item.iter().flat_map(|item| item.as_array().unwrap());
            items.map(|item| item.as_str().unwrap().to_owned()).collect()
        };
        let with = take("with");
        let with = with.iter().flat_map(|with| with.as_table_like().unwrap().iter());
        let case = Self {
            flag: text(&pipeline["flag"]),
            has_options: pipeline.contains_key("option"),
            with: with.map(|(flag, value)| Given::read(pipeline, flag, value)).collect(),
            runs: take("runs").as_ref().map(text),
            sees: texts(take("sees")),
            refused: take("refused").as_ref().map(text),
            refused_by: texts(take("refused-by")),
            may_be_refused: take("may-be-refused").is_some_and(|item| item.as_bool().unwrap()),
            is_registered: take("registered").is_some_and(|item| item.as_bool().unwrap()),
        };
        assert!(unread.is_empty(), "a case of `{}` has the unknown keys {unread}", case.flag);
        case
    }

    pub fn name(&self) -> String {
        self.flag.to_upper_camel_case()
    }

    /// The options as text for passgen's parser.
    pub fn options(&self) -> String {
        self.with.iter().map(Given::assignment).collect::<Vec<_>>().join(" ")
    }
}

impl Given {
    fn read(pipeline: &Table, flag: &str, value: &Item) -> Self {
        let options = pipeline["option"].as_array().unwrap().iter();
        let mut options = options.map(|option| option.as_inline_table().unwrap());
        let option = options.find(|option| option["flag"].as_str() == Some(flag)).unwrap();
        let ty = option["type"].as_str().unwrap();
        let shape = match ty.split('<').next().unwrap() {
            "list" | "map" => Shape::List,
            "optional" => Shape::Optional,
            // C has no way to name a default that only C++ knows, but by leaving it out.
            _ if option.contains_key("cpp") && !option.contains_key("default") => Shape::Optional,
            _ => Shape::One,
        };
        let item = ty.trim_end_matches('>').rsplit(['<', ',']).next().unwrap().to_owned();
        let (is_map, value) = (ty.starts_with("map<"), value.as_value().unwrap().clone());
        Self { flag: flag.to_owned(), item, shape, is_map, value }
    }

    pub fn is_enum(&self) -> bool {
        self.item.starts_with(char::is_uppercase) && self.item != "Grid"
    }

    /// The keys of a map, which are strings.
    pub fn keys(&self) -> Vec<&str> {
        self.value.as_inline_table().into_iter().flatten().map(|(key, _)| key).collect()
    }

    pub fn items(&self) -> Vec<&Value> {
        match &self.value {
            Value::Array(items) => items.iter().collect(),
            Value::InlineTable(entries) => entries.iter().map(|(_, item)| item).collect(),
            item => vec![item],
        }
    }

    fn assignment(&self) -> String {
        let items = self.items().into_iter().map(plain);
        let mut option = OptionDescriptor::new("", self.shape, Scalar::String);
        option.key = self.is_map.then_some(Scalar::String);
        let value = if self.is_map {
            passgen_mlir::runtime::Value::map(self.keys().into_iter().zip(items))
        } else {
            passgen_mlir::runtime::Value::all(items)
        };
        format!("{}={}", self.flag, option.text_of(&value))
    }
}

/// One item, with no quotes.
pub fn plain(item: &Value) -> String {
    item.as_str().map_or_else(|| item.to_string().trim().to_owned(), str::to_owned)
}
