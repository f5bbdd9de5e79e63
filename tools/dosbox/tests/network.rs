//! No configuration lets the emulator reach a network.

use anyhow::Result;
use dosbox::Machine;

fn assert_offline(configuration: &str) {
    for setting in ["[midi]\nmididevice=none\n", "[ne2000]\nne2000=false\n", "[ipx]\nipx=false\n"] {
        assert!(configuration.contains(setting), "no {setting:?} in\n{configuration}");
    }
    let ports: Vec<_> = configuration.lines().filter(|line| line.starts_with("serial")).collect();
    assert!(ports.len() >= 4);
    assert!(ports.iter().all(|port| port.ends_with("=dummy") || port.ends_with("=disabled")));
}

#[test]
fn the_generated_configuration_is_offline() -> Result<()> {
    assert_offline(&Machine::new("unused").configuration()?);
    Ok(())
}

#[test]
fn the_demo_configuration_is_offline() -> Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../dosbox.conf");
    assert_offline(&std::fs::read_to_string(path)?.replace("\r\n", "\n"));
    Ok(())
}

#[test]
fn network_devices_cannot_be_switched_on() {
    for (section, key, value) in [
        ("MIDI", "MidiDevice", "default"),
        ("ne2000", "ne2000", "true"),
        ("ipx", "ipx", "true"),
        ("serial", "serial1", "modem"),
        ("serial", "serial9", "nullmodem"),
    ] {
        let error = Machine::new("unused").set(section, key, value).configuration().unwrap_err();
        assert!(error.to_string().contains("network"), "{error}");
    }
}
