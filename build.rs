//! Builds the stub, the C shim and the assembly for DOS. With the feature `regenerate-bindings`, it
//! also rewrites c-shim/bindings.rs.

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
    #[cfg(feature = "regenerate-bindings")]
    regenerate_bindings()?;
    if env::var("CARGO_CFG_TARGET_OS")? == "dos" {
        assemble("asm/driver/", "gate", &out)?;
        assemble("asm/input/", "recorder", &out)?;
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

#[cfg(feature = "regenerate-bindings")]
fn regenerate_bindings() -> Result<()> {
    const FILE: &str = "c-shim/bindings.rs";
    let bindings = bindgen::builder()
        .header("c-shim/shim.h")
        .clang_args([&format!("--target={CLANG_TARGET}"), "-ffreestanding"])
        .allowlist_file(".*c-shim.*")
        .use_core()
        .enable_function_attribute_detection()
        .derive_default(true)
        .derive_debug(false)
        .layout_tests(false)
        .prepend_enum_name(false)
        .disable_header_comment()
        .raw_line("// Generated from shim.h by `./x bindings`. Do not edit.")
        .generate()?
        .to_string();
    // An unchanged file keeps its time, so that nothing is rebuilt.
    if fs::read_to_string(FILE).ok().as_ref() != Some(&bindings) {
        fs::write(FILE, bindings)?;
    }
    Ok(())
}

fn assemble(folder: &str, name: &str, out: &Path) -> Result<()> {
    let status = Tool::Nasm
        .command()?
        .arg(cpu_define()?)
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
    ignore_host_c_flags();
    let objects = cc::Build::new()
        .compiler(Tool::Clang.find()?)
        .no_default_flags(true)
        .inherit_rustflags(false)
        .emit_rerun_if_env_changed(false)
        .target("i686-unknown-linux-gnu")
        .flags([&format!("--target={CLANG_TARGET}"), "-march=i386", "-mno-80387", "-O2", "-g"])
        .flags(["-ffreestanding", "-fno-pic", "-fomit-frame-pointer", "-ffunction-sections"])
        .flags(["-Wall", "-Wextra", "-Wconversion", "-Wno-unused-command-line-argument"])
        .flag(cpu_define()?)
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

/// `cc` adds `CFLAGS` and its variants to every command, but they are meant for the host's C code.
fn ignore_host_c_flags() {
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().contains("CFLAGS")) {
        // SAFETY: the build script has only one thread, so nothing else reads the environment.
        unsafe { env::remove_var(name) };
    }
}

/// The flag that defines `FOR_386`, `FOR_486` or `FOR_8086`, for NASM and clang alike.
fn cpu_define() -> Result<String> {
    let target = env::var("TARGET")?;
    Ok(format!("-DFOR_{}", target.trim_start_matches('i').trim_end_matches("-unknown-dos")))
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
