//! Builds and runs the program in `driver/`, which holds the corpus in C++, C and Rust.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use heck::ToUpperCamelCase as _;
use passgen_test_support::{
    Language, Run, compiler, mlir_include, mlir_libraries, scratch, shared_library, tool,
};

use crate::cases::{self, Case};
use crate::{c, here, with_corpus};

/// Ends each field of a job or a result.
const END: char = '\x1e';

/// What became of one case by one route.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Ran { passes: String, ir: String },
    Refused(String),
}

pub struct Driver(PathBuf);

impl Driver {
    pub fn build(cases: &[Case]) -> Self {
        let out = scratch("conformance-driver");
        with_corpus(&["generate", "--emit", "cpp", "--out"], &out).succeeds();
        let mut tblgen = tool("mlir-tblgen");
        tblgen.args(["-gen-pass-decls", "-name=Known", "-I"]).arg(mlir_include());
        tblgen
            .arg(here("corpus/passes/Known.td"))
            .arg("-o")
            .arg(out.join("Known.h.inc"))
            .succeeds();
        let mut pipelines = String::new();
        for flag in cases::flags() {
            let name = flag.to_upper_camel_case();
            writeln!(pipelines, "PIPELINE({name}, \"{flag}\")").unwrap();
        }
        fs::write(out.join("pipelines.inc"), pipelines).unwrap();

        let compile = |language, source: PathBuf, headers: &Path| {
            let mut compile = compiler(language);
            compile.current_dir(&out).arg("-I").arg(headers).arg("-c").arg(source).succeeds();
        };
        let in_cpp = |name: &str| compile(Language::Cpp17, here("driver").join(name), &out);
        thread::scope(|scope| {
            scope.spawn(|| in_cpp("pipelines.cpp"));
            in_cpp("probes.cpp");
            in_cpp("driver.cpp");
            for (prefix, headers) in
                [("mlir", &*out), ("rust", &Path::new(env!("OUT_DIR")).join("passgen"))]
            {
                // Beside the header of C++, `Corpus.h` would always mean that one.
                let source = out.join(format!("c/{prefix}.c"));
                fs::create_dir_all(out.join("c")).unwrap();
                fs::write(&source, c::source(prefix, cases)).unwrap();
                compile(Language::C99, source, headers);
            }
        });
        let mut link = Command::new("c++");
        link.current_dir(&out).args(["pipelines.o", "probes.o", "driver.o", "mlir.o", "rust.o"]);
        link.arg(shared_library("passgen_conformance"));
        link.args(mlir_libraries()).args(["-o", "driver"]).succeeds();
        Self(out)
    }

    /// Runs the cases for which `job` gives a text. That is their options, or for the route `text`
    /// a whole pipeline.
    pub fn run(
        &self,
        route: &str,
        cases: &[Case],
        job: impl Fn(usize, &Case) -> Option<String>,
    ) -> Vec<Option<Outcome>> {
        let texts: Vec<_> = cases.iter().enumerate().map(|(at, case)| job(at, case)).collect();
        let mut jobs = String::new();
        for (number, (case, text)) in cases.iter().zip(&texts).enumerate() {
            if let Some(text) = text {
                write!(
                    jobs,
                    "{number}{END}{}{END}{}{END}{text}{END}",
                    case.is_registered, case.flag
                )
                .unwrap();
            }
        }
        fs::write(self.0.join("jobs"), jobs).unwrap();
        let mut driver = Command::new(self.0.join("driver"));
        driver.arg(route).arg(self.0.join("jobs")).arg(here("corpus/input.mlir"));
        let printed = driver.succeeds().stdout;
        let fields: Vec<_> = printed.split(END).collect();
        let mut outcomes = fields.as_chunks().0.iter().map(|&[status, text, ir]| match status {
            "ran" => Outcome::Ran { passes: text.to_owned(), ir: unescaped(&without_times(ir)) },
            "refused" => Outcome::Refused(text.to_owned()),
            _ => panic!("by the route `{route}`, a refusal {status}: {text}"),
        });
        texts.iter().map(|text| text.as_ref().map(|_| outcomes.next().unwrap())).collect()
    }
}

/// A `gpu.binary` records how long it took to compile.
fn without_times(ir: &str) -> String {
    let parts = ir.split("TimeInMs = ");
    parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// `ir` with the bytes of its strings in place of their escapes.
fn unescaped(ir: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), ir);
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let digits = after.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(digits.unwrap_or(b'\\'));
        rest = &after[if digits.is_some() { 2 } else { 1 }..];
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}
