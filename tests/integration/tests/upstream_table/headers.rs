//! Finds where MLIR's headers declare the create function of each pass.

use std::fs;
use std::path::Path;

use passgen_test_support::mlir_include;

/// The C++ namespace and the header of a declaration.
pub struct Place {
    pub namespace: String,
    pub header: String,
}

/// The lines that may declare a pass or a pipeline, each with its place.
pub struct Headers(Vec<(String, Place)>);

impl Headers {
    pub fn read() -> Self {
        let mut headers = Self(Vec::new());
        headers.add(&mlir_include(), "mlir");
        headers
    }

    fn add(&mut self, root: &Path, name: &str) {
        let path = root.join(name);
        if let Ok(entries) = fs::read_dir(&path) {
            let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
            names.sort();
            for child in names {
                self.add(root, &format!("{name}/{}", child.display()));
            }
        } else if path.extension().is_some_and(|ending| ending == "h") {
            self.add_header(name, &fs::read_to_string(path).unwrap());
        }
    }

    fn add_header(&mut self, header: &str, text: &str) {
        let (mut namespaces, mut macros) = (Vec::new(), Vec::new());
        let mut previous = "";
        for line in text.lines().filter(|line| !line.starts_with("//")) {
            let mut found = Vec::new();
            if let Some(name) =
                line.strip_prefix("namespace").and_then(|rest| rest.strip_suffix('{'))
            {
                namespaces.push(name.trim());
            } else if is_end_of_namespace(line, previous) {
                namespaces.pop();
            } else if let Some(name) = line.strip_prefix("#define GEN_PASS_DECL") {
                macros.push(name.trim());
            } else if let Some(file) = line.strip_prefix("#include ") {
                let file = file.split_once(" //").map_or(file, |(file, _)| file);
                found.extend(macros.drain(..).map(|name| format!("{file}{name}")));
            } else if line.contains("create") || line.contains("build") {
                let calls = line.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
                found.extend(calls.filter_map(|call| call.rsplit(' ').next()).map(str::to_owned));
            }
            previous = line;
            for key in found {
                let place = Place { namespace: namespaces.join("::"), header: header.to_owned() };
                self.0.push((key, place));
            }
        }
    }

    /// Where the hand-written `function` is declared. It may have some of its namespaces.
    pub fn function(&self, function: &str) -> Option<&Place> {
        let (outer, name) = function.rsplit_once("::").unwrap_or(("", function));
        let mut places = self.places(name);
        places.find(|place| place.namespace.ends_with(outer.trim_start_matches("::")))
    }

    /// Where a header includes what mlir-tblgen declares for the pass `name` of the file `td`.
    pub fn generated(&self, td: &str, name: &str) -> Option<&Place> {
        let all = format!("\"{}\"", td.replace(".td", ".h.inc"));
        let one = format!("{all}_{}", name.to_uppercase());
        self.places(&all).chain(self.places(&one)).next()
    }

    fn places<'a>(&'a self, wanted: &str) -> impl Iterator<Item = &'a Place> {
        self.0.iter().filter(move |(key, _)| key == wanted).map(|(_, place)| place)
    }
}

/// LLVM's style gives the brace a comment, unless the namespace holds only a forward declaration.
fn is_end_of_namespace(line: &str, previous: &str) -> bool {
    (line.starts_with("} // ") && line.contains("namespace"))
        || (line == "}" && previous.starts_with("class "))
}
