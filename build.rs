//! Generates the shim's bindings and, for DOS, builds the stub, the shim and the assembly.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use find_tools::Tool;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CLANG_TARGET: &str = "i386-unknown-none-elf";

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-changed=c-shim");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The host gets the declarations too, so that programs type-check there.
    generate_bindings(&out)?;
    if env::var("CARGO_CFG_TARGET_OS")? == "dos" {
        assemble("asm/driver/", "gate", &out)?;
    }
    // The 8086 has no C, and its assembly is linked by the back end, after translation.
    if env::var("CARGO_CFG_TARGET_OS")? == "dos" && env::var("CARGO_CFG_TARGET_ARCH")? == "x86" {
        assemble("asm/i386/stub/", "stub", &out)?;
        compile_shim(&out)?;
        // The target file names the linker script, and unlike an argument, a search path
        // reaches the programs that depend on this crate.
        println!("cargo::rustc-link-search={}", env::current_dir()?.join("asm/i386").display());
    }
    Ok(())
}

fn generate_bindings(out: &Path) -> Result<()> {
    // On Linux bindgen looks further than we do, and elsewhere less far.
    match Tool::Libclang.find() {
        _ if env::consts::OS == "linux" => {}
        // SAFETY: there is no other thread.
        found => unsafe { env::set_var(Tool::Libclang.variable(), found?) },
    }
    bindgen::builder()
        .header("c-shim/shim.h")
        .clang_args([&format!("--target={CLANG_TARGET}"), "-ffreestanding"])
        .allowlist_file(".*c-shim.*")
        .use_core()
        .enable_function_attribute_detection()
        .derive_default(true)
        .derive_debug(false)
        .layout_tests(false)
        .prepend_enum_name(false)
        .formatter(bindgen::Formatter::None)
        .generate()?
        .write_to_file(out.join("shim.rs"))?;
    Ok(())
}

fn assemble(folder: &str, name: &str, out: &Path) -> Result<()> {
    let status = Tool::Nasm
        .command()?
        .args(["-f", "bin", "-Werror", "-I", folder, &format!("{folder}{name}.asm"), "-o"])
        .arg(out.join(format!("{name}.bin")))
        .status()
        .map_err(|error| format!("cannot run nasm: {error}"))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("nasm could not assemble the {name}").into())
    }
}

fn compile_shim(out: &Path) -> Result<()> {
    let objects = cc::Build::new()
        .compiler(Tool::Clang.find()?)
        .no_default_flags(true)
        .inherit_rustflags(false)
        .target("i686-unknown-linux-gnu")
        .flags([&format!("--target={CLANG_TARGET}"), "-march=i386", "-mno-80387", "-O2", "-g"])
        .flags(["-ffreestanding", "-fno-pic", "-fomit-frame-pointer", "-ffunction-sections"])
        .flags(["-Wall", "-Wextra", "-Wconversion", "-Wno-unused-command-line-argument"])
        .warnings_into_errors(true)
        .include(out)
        .files(sources("c-shim", "c")?)
        .files(sources("asm/i386", "S")?)
        .try_compile_intermediates()?;
    // Windows has no `ar`, and that of macOS refuses ELF files. rustc adds the index.
    let mut archive = ar::Builder::new(fs::File::create(out.join("libshim.a"))?);
    for (index, object) in objects.iter().enumerate() {
        let bytes = fs::read(object)?;
        let header = ar::Header::new(format!("shim{index}.o").into(), bytes.len() as u64);
        archive.append(&header, &bytes[..])?;
    }
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-lib=static=shim");
    Ok(())
}

fn sources(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}
