//! Each effect that common modules use, against libopenmpt.

use super::files::Format::{self, AmigaIt, AmigaXm, It, Mod, S3m, Xm};
use super::files::write;
use super::openmpt::{ALIKE, correlation};
use super::{play, reference};

/// Each case is a name and a score, in which `!` marks the words that it is about.
type Cases = &'static [(&'static str, &'static str)];

const NUMBERED: Cases = &[
    ("arpeggio", "C-4 i1, !047*9"),
    ("slide up", "C-4 i1, !103*9"),
    ("slide down", "C-4 i1, !203*9"),
    ("tone portamento", "C-4 i1, G-4 !304, !300*8"),
    ("vibrato", "C-4 i1, !42C, !400*8"),
    ("portamento and volume", "C-4 i1, G-4 304, !501*8"),
    ("vibrato and volume", "C-4 i1, 42C, !601*8"),
    ("tremolo", "C-4 i1 C20, !72F, !700*8"),
    ("pan", "C-4 i1 !8FF, *4, !800, *4"),
    ("offset", "C-4 i2 !908, *2, C-4 i2 !900, *2"),
    ("volume slide", "C-4 i1, !A04*4, *2, !A30*4"),
    ("jump", "C-4 i1, !B02, *3 / E-4 i1, *3 / G-4 i1, *3, !B00 / *1"),
    ("volume", "C-4 i1, *2, !C08, *3, !C30, *2"),
    ("break", "C-4 i1, !D02, *4 / E-4 i1, *1, G-4 i1, *4"),
    ("fine slides", "C-4 i1, !E18*5, !E24*5"),
    ("square vibrato", "C-4 i1 !E42, 428*9"),
    ("fine tune", "C-4 i1 !E54, *9"),
    ("pattern loop", "C-4 i1 !E60, G-4 i1, !E62, E-4 i1, *3"),
    ("coarse pan", "C-4 i1 !E8F, *4, !E80, *4"),
    ("restart", "C-4 i2, !E93*6"),
    ("fine volume", "C-4 i1, !EBF*4, *2, !EA8*4"),
    ("note cut", "C-4 i1 !EC2, *2, G-4 i1 !EC4, *2"),
    ("note delay", "C-4 i1 F10, G-4 i1 !ED9, E-4 i1 !EDC, *1"),
    ("row delay", "C-4 i1 !EE3, G-4 i1, *5"),
    ("speed", "C-4 i1 !F0C, E-4 i1, G-4 i1 !F03, C-5 i1, *5"),
    ("tempo", "C-4 i1 !F4B, *1, E-4 i1, *1, G-4 i1 !FAF, C-5 i1, *5"),
];

const XM: Cases = &[
    ("global volume", "C-4 i1, *2, !G08, *3, !G30, *2"),
    ("global slide", "C-4 i1, !H04*4, *2, !H30*4"),
    ("key off", "C-4 i1, *2, !off, *2, G-4 i1, !K03, *3"),
    ("envelope position", "C-4 i4, *1, !L08, !L08*3, *3"),
    ("pan slide", "C-4 i1, !PF0*3, *2, !P0F*5"),
    ("retrigger", "C-4 i2, !R34*6"),
    ("tremor", "C-4 i1, !T59*9"),
    ("extra fine slides", "C-4 i1, !X1F*5, !X28*5"),
    ("slides' memory", "C-4 i1, 103, !100*4, 205, !200*4"),
    ("column volume", "C-4 i1, *2, !v18, *3, !v40, *2"),
    ("column slides", "C-4 i1, !v66*2, *2, !v73*2, !v8F*2, !v9F*2"),
    ("column vibrato", "C-4 i1 vA2, !vBC*9"),
    ("column pan", "C-4 i1 !vC0, *2, !vEF*4, *2"),
    ("column portamento", "C-4 i1, C-5 !vF1, !vF0*8"),
];

const INSTRUMENTS: Cases = &[
    ("ping-pong loop", "C-4 i2 !i3, *11"),
    ("volume envelope", "C-4 i1 !i4, *5, !off, *7"),
    ("pan envelope", "C-4 i1 !i5, *11"),
    ("the sample's vibrato", "C-5 i1 !i6, *11"),
];

const LETTERED: Cases = &[
    ("speed", "C-4 i1 !A0C, E-4 i1, G-4 i1 !A03, C-5 i1, *5"),
    ("jump", "C-4 i1, !B02, *3 / E-4 i1, *3 / G-4 i1, *3, !B00 / *1"),
    ("break", "C-4 i1, !C02, *4 / E-4 i1, *1, G-4 i1, *4"),
    ("volume slide", "C-4 i1, !D04, !D00*3, *2, !D30*4"),
    ("fine volume", "C-4 i1, !DFE*4, *2, !D8F*4"),
    ("slide down", "C-4 i1, !E03, !E00*8"),
    ("slide up", "C-4 i1, !F03*9"),
    ("fine slides", "C-4 i1, !FF8*4, !EEF*6"),
    ("tone portamento", "C-4 i1, G-4 !G04, !G00*8"),
    ("vibrato", "C-4 i1, !H2C, !H00*8"),
    ("tremor", "C-4 i1, !I59*9"),
    ("arpeggio", "C-4 i1, !J47*9"),
    ("vibrato and volume", "C-4 i1, H2C, !K01*8"),
    ("portamento and volume", "C-4 i1, G-4 G04, !L01*8"),
    ("offset", "C-4 i2 !O08, *2, C-4 i2 !O00, *2"),
    ("retrigger", "C-4 i2 !Q34, !Q00*6"),
    ("tremolo", "C-4 i1 v18, !R2F, !R00*8"),
    ("ramp vibrato", "C-4 i1 !S31, H2C*9"),
    ("coarse pan", "C-4 i1 !S8F, *4, !S80, *4"),
    ("pattern loop", "C-4 i1 !SB0, G-4 i1, !SB2, E-4 i1, *3"),
    ("note cut", "C-4 i1 !SC2, *2, G-4 i1, !cut, *2"),
    ("note delay", "C-4 i1 A10, G-4 i1 !SD9, E-4 i1 !SDC, *1"),
    ("row delay", "C-4 i1 !SE3, G-4 i1, *5"),
    ("tempo", "C-4 i1 !T4B, *1, E-4 i1, *1, G-4 i1 !TAF, C-5 i1, *5"),
    ("fine vibrato", "C-5 i1, !U2F*9"),
    ("global volume", "C-4 i1 V40, *2, !V08, *3, !V30, *2"),
    ("pan", "C-4 i1 !X00, *4, !X80, *4"),
    ("column volume", "C-4 i1, *2, !v08, *3, !v30, *2"),
];

const IT: Cases = &[
    ("channel volume", "C-4 i1, *2, !M08, *3, !N30*4"),
    ("pan slide", "C-4 i1, !P40*3, *2, !P04*5"),
    ("tempo slide", "C-4 i1, !T05*3, E-4 i1, *1, G-4 i1, C-5 i1, *2"),
    ("global slide", "C-4 i1, !W08*4, *2, !W60*4"),
    ("panbrello", "C-4 i1, !Y8F*9"),
    ("tick delay", "C-4 i1 !S6F, G-4 i1, *5"),
    ("column slides", "C-4 i1, !v65*2, *2, !v58*2, !v54*2, !v4A*2"),
    ("column pitch", "C-4 i1, !v6A*4, !v75*5"),
    ("column pan", "C-4 i1 !v80, *4, !vC0, *4"),
    ("column portamento", "C-4 i1, G-4 !vC3, !vC1*8"),
    ("pitch envelope", "C-4 i1 !i7, *11"),
    ("new note action", "C-4 i1 !i8, *1, E-4, *1, G-4, *5"),
    ("chosen new note action", "C-4 i1 !S74, *1, E-4 !S74, *1, G-4, *5"),
    ("past notes", "C-4 i8, E-4, G-4, !S70, *6"),
    ("sustain loop", "C-4 i2 !i9, *5, !off, *4"),
    ("duplicate check", "C-4 i8 !i10, E-4, C-4 v01, *7"),
];

fn check(formats: &[Format], cases: Cases) {
    let mut faults = Vec::new();
    for (&format, (name, score)) in
        formats.iter().flat_map(|it| cases.iter().map(move |case| (it, case)))
    {
        let file = write(format, &score.replace('!', ""));
        let (expected, actual) = (reference(&file, 0), play(&file, None).0);
        let with = correlation(&expected, &actual);
        // The measure must be able to tell that the effect is missing.
        let words = score.split_inclusive([' ', ',', '*']);
        let plain = words.map(|it| {
            if it.starts_with('!') { it.trim_start_matches(|it| !" ,*".contains(it)) } else { it }
        });
        let without =
            correlation(&expected, &play(&write(format, &plain.collect::<String>()), None).0);
        // libopenmpt fades out for a tenth of a second after the end.
        let surplus = expected.milliseconds() - actual.milliseconds();
        let line =
            format!("{format:?}, {name}: {with:.3}, without it {without:.3}, {surplus:.0} ms");
        println!("{line}");
        if !(with >= ALIKE
            && 1.0 - without > 3.0 * (1.0 - with)
            && (50.0..150.0).contains(&surplus))
        {
            faults.push(line);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_mods_effects_sound_as_in_openmpt() {
    check(&[Mod], NUMBERED);
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn an_xms_effects_sound_as_in_openmpt() {
    check(&[Xm, AmigaXm], NUMBERED);
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_effects_that_only_xm_has_sound_as_in_openmpt() {
    check(&[Xm], XM);
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn an_s3ms_and_an_its_effects_sound_as_in_openmpt() {
    check(&[S3m, It, AmigaIt], LETTERED);
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_effects_that_only_it_has_sound_as_in_openmpt() {
    check(&[It], IT);
}

#[test]
fn instruments_sound_as_in_openmpt() {
    check(&[Xm, It], INSTRUMENTS);
}
