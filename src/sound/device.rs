//! The kinds of sound hardware, and the variable that limits which are used.

use move2vid_text::display;

use crate::env;

/// A kind of sound hardware. The better kinds compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Device {
    /// The PC speaker, which every machine has.
    Speaker,
    /// The SN76489 of a PCjr or a Tandy 1000.
    Tandy,
    /// The OPL2 of an AdLib or an early Sound Blaster. An OPL3 can stand in for it.
    Adlib,
    /// The OPL3 of a Sound Blaster Pro 2 or 16, and of most later cards.
    Opl3,
    /// The sampled sound of any Sound Blaster.
    Blaster,
}

display!(Device, |device, out| out.write_str(match device {
    Device::Speaker => "PC speaker",
    Device::Tandy => "SN76489",
    Device::Adlib => "OPL2",
    Device::Opl3 => "OPL3",
    Device::Blaster => "Sound Blaster",
}));

/// The best device that the user's `M2V_SOUND` allows, or `None` for silence.
pub(super) fn best_allowed() -> Option<Device> {
    const NAMES: [(&str, Option<Device>); 6] = [
        ("none", None),
        ("off", None),
        ("speaker", Some(Device::Speaker)),
        ("tandy", Some(Device::Tandy)),
        ("adlib", Some(Device::Adlib)),
        ("opl3", Some(Device::Opl3)),
    ];
    let choice = env::var("M2V_SOUND").unwrap_or_default();
    let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(choice.trim_ascii()));
    named.map_or(Some(Device::Blaster), |(_, device)| *device)
}
