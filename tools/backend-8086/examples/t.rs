#![allow(missing_docs)]
use backend_8086::*;
use std::path::Path;
fn main() -> anyhow::Result<()> {
    let a: Vec<String> = std::env::args().collect();
    let asm = Assembler::new(Path::new("/tmp/w/backend"));
    let elf = std::fs::read(&a[1])?;
    let (mut x, mut m) = (0, 0);
    for p in &a[2..] {
        let mut all = asm.runtime()?;
        all.push(asm.file(
            Path::new("/tmp/w/backend/tests/backend/asm/start.asm"),
            &[&format!("MAIN=program_{p}")],
        )?);
        let t = std::time::Instant::now();
        let i = match build(&elf, &all, &Options { stack_bytes: 12000, ..Default::default() }) {
            Ok(i) => i,
            Err(e) => {
                println!("{p}: {e:#}");
                continue;
            }
        };
        println!(
            "{p}: {:?} {:.3} {:?}",
            i.sizes,
            i.sizes.translated as f32 / i.sizes.msp430 as f32,
            t.elapsed()
        );
        x += i.sizes.translated;
        m += i.sizes.msp430;
        std::fs::write(format!("/tmp/b/{p}.exe"), &i.file)?;
        std::fs::write(
            format!("/tmp/b/{p}.map"),
            i.functions
                .iter()
                .map(|s| format!("{} {} {}\n", s.offset, s.bytes, s.name))
                .collect::<String>(),
        )?;
    }
    println!("{x} {m}");
    Ok(())
}
