//! VIDINFO: what this machine is, and which modes it has.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use move2vid::env::{self, Argument};
use move2vid::prelude::*;
use move2vid::sound::Device;
use move2vid::{sys, video};

const HELP: &str = "\
Lists the video card, the CPU, the memory manager, the sound hardware, and
every usable mode.

VIDINFO

Each mode has a line for each route to it, starting WIDTHxHEIGHTxBITS ROUTE.";

#[move2vid::main]
fn main() -> Result<()> {
    let arguments = env::arguments();
    match arguments.first() {
        None => describe_machine(),
        _ if arguments.iter().any(Argument::is_help) => println!("{}", HELP),
        Some(argument) => return Err(argument.unexpected()),
    }
    Ok(())
}

fn describe_machine() {
    print!("Adapter: {}", video::adapter());
    if let Some(vesa) = video::vesa() {
        let (major, minor) = vesa.version;
        print!(", VBE {}.{}, {} KB, {}", major, minor, vesa.memory_kb, vesa.name.as_str());
    }
    println!("\nCPU: {}", sys::cpu_name());
    println!("Memory manager: {}", sys::memory_manager());
    describe_sound();
    for entry in &video::modes() {
        println!("{} {}", entry.mode, entry.route);
    }
}

fn describe_sound() {
    let Ok(audio) = Audio::open() else { return };
    let opl = if audio.has(Device::Opl3) { Device::Opl3 } else { Device::Adlib };
    let mut found = [opl, Device::Tandy, Device::Speaker].into_iter().filter(|it| audio.has(*it));
    if let Some(card) = audio.blaster() {
        print!("Sound: {}", card);
    } else if let Some(best) = found.next() {
        print!("Sound: {}", best);
    } else {
        print!("Sound: none");
    }
    found.for_each(|device| print!(", {}", device));
    println!();
}
