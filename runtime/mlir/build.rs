//! Compiles the C++ bridge and makes MLIR's C API linkable beside `libMLIR.so`. With the feature
//! `upstream`, it also generates that module.

use std::{
    env,
    error::Error,
    fmt::Write as _,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed=bridge");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_LINK_SHARED");
    // A second, static copy of MLIR has a registry of its own, in which a plugin's passes get lost.
    if env::var("MLIR_SYS_LINK_SHARED").as_deref() != Ok("1") {
        return Err("passgen-mlir needs MLIR as a shared library: \
            set MLIR_SYS_LINK_SHARED=1, then run `cargo clean -p mlir-sys`"
            .into());
    }

    let version = llvm_config("--version")?;
    if !version.starts_with("22.") {
        return Err(format!(
            "passgen-mlir needs MLIR 22, not {version}, because its bridge uses private members \
             of MLIR: set MLIR_SYS_220_PREFIX to where MLIR 22 is installed"
        )
        .into());
    }

    #[cfg(feature = "upstream")]
    passgen::Build::new().upstream().generate();
    compile_bridge()?;
    let libraries = llvm_config("--libdir")?;
    if !Path::new(&libraries).join("libMLIR-C.so").exists() {
        stand_in_for_c_library(Path::new(&libraries))?;
    }

    // Link arguments do not reach dependents, so they get this as DEP_PASSGEN_MLIR_RPATH.
    let rpath = format!("-Wl,-rpath,{libraries}");
    println!("cargo::rustc-link-arg={rpath}");
    println!("cargo::metadata=rpath={rpath}");
    Ok(())
}

fn compile_bridge() -> Result<()> {
    let mut build = cc::Build::new();
    build
        .cpp(true)
        .std("c++17")
        .debug(false)
        // A walk follows MLIR's lists, which is slow unless their iterators are inlined.
        .opt_level(1)
        .files(
            ["opt_main", "registry", "rewriting", "rust_pass", "scheduling"]
                .map(|name| format!("bridge/{name}.cpp")),
        )
        .flags(["-fno-exceptions", "-fvisibility=hidden"])
        .flags(["-isystem", &llvm_config("--includedir")?]);
    // Both settings change the layout of MLIR's classes.
    if llvm_config("--assertion-mode")? == "OFF" {
        build.define("NDEBUG", None);
    }
    if llvm_config("--has-rtti")? == "NO" {
        build.flag("-fno-rtti");
    }
    Ok(build.try_compile("passgen_bridge")?)
}

/// Writes a linker script named `libMLIR-C.so` for installations, such as Debian's, that ship the
/// C API only as archives.
///
/// It lists copies whose pass functions are weak. A generated group may then share a name with one
/// of MLIR's (`GPU`, say) and take over its `mlirCreate…` symbols.
fn stand_in_for_c_library(libraries: &Path) -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let objcopy = Path::new(&llvm_config("--bindir")?).join("llvm-objcopy");
    let mut names = Vec::new();
    for entry in fs::read_dir(libraries)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.starts_with("libMLIRCAPI") || name == "libMLIRExecutionEngine.a" {
            names.push(name);
        }
    }
    names.sort();

    let mut script = String::from("GROUP(\n");
    for name in names {
        let copy = out.join(name.replacen("lib", "libweak", 1));
        output(
            Command::new(&objcopy)
                .args(["--wildcard", "-WmlirCreate*", "-WmlirRegister*"])
                .args([&libraries.join(name), &copy]),
        )?;
        writeln!(script, "  \"{}\"", copy.display())?;
    }
    script.push_str("  -lMLIR -lLLVM\n)\n");
    fs::write(out.join("libMLIR-C.so"), script)?;
    println!("cargo::rustc-link-search=native={}", out.display());
    Ok(())
}

/// Asks the same `llvm-config` as `mlir-sys` does.
fn llvm_config(question: &str) -> Result<String> {
    let bin = env::var_os("MLIR_SYS_220_PREFIX").map(|prefix| Path::new(&prefix).join("bin"));
    output(Command::new(bin.unwrap_or_default().join("llvm-config")).arg(question))
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        let reason = String::from_utf8_lossy(&output.stderr).replace('\n', " ");
        return Err(format!("{command:?} failed: {reason}").into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
