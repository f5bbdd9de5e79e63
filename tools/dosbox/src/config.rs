//! DOSBox-X's configuration file.

use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// Every device that could open a socket, switched off. The default MIDI device looks for a server.
pub(crate) const OFFLINE: [(&str, &str, &str); 3] =
    [("midi", "mididevice", "none"), ("ne2000", "ne2000", "false"), ("ipx", "ipx", "false")];

/// The emulator's log, beside its configuration.
pub(crate) const LOG: &str = "dosbox.log";

/// Unlike a modem or a null modem, these kinds of serial port stay on the host.
const OFFLINE_SERIAL_PORTS: [&str; 4] = ["disabled", "dummy", "serialmouse", "log"];

const DEFAULTS: [(&str, &str, &str); 17] = [
    ("sdl", "output", "surface"),
    ("sdl", "waitonerror", "false"),
    ("dosbox", "machine", "svga_s3"),
    ("dosbox", "captures", "captures"),
    ("dosbox", "quit warning", "false"),
    ("dosbox", "startbanner", "false"),
    ("dosbox", "working directory option", "noprompt"),
    // On Windows, nothing reaches its standard output.
    ("log", "logfile", LOG),
    // Captures are taken before the scaler, so it would only cost time.
    ("render", "scaler", "none"),
    ("cpu", "core", "normal"),
    ("cpu", "cycles", "fixed 20000"),
    ("cpu", "turbo", "true"),
    ("cpu", "stop turbo on key", "false"),
    ("cpu", "integration device", "true"),
    ("mixer", "nosound", "true"),
    // Otherwise these follow the host's locale.
    ("dos", "keyboardlayout", "us"),
    ("config", "country", "1"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    /// Values by section and key.
    sections: BTreeMap<String, BTreeMap<String, String>>,
    /// The port of 127.0.0.1 on which a debugger waits for COM2. No setting can stand for it.
    pub debugger_port: Option<u16>,
}

impl Config {
    pub fn new() -> Self {
        let mut config = Self::default();
        for (section, key, value) in DEFAULTS.into_iter().chain(OFFLINE) {
            config.set(section, key, value);
        }
        for port in 1..=9 {
            let kind = if port <= 2 { "dummy" } else { "disabled" };
            config.set("serial", &format!("serial{port}"), kind);
        }
        config
    }

    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        let keys = self.sections.entry(section.trim().to_lowercase()).or_default();
        keys.insert(key.trim().to_lowercase(), value.trim().to_owned());
    }

    /// Sets the options for a window with sound, for a person to watch and hear.
    pub fn open_window(&mut self) {
        self.set("sdl", "output", "default");
        self.set("render", "aspect", "true");
        self.set("render", "scaler", "normal2x");
        self.set("cpu", "turbo", "false");
        self.set("mixer", "nosound", "false");
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        self.sections.get(section)?.get(key).map(String::as_str)
    }

    /// The file's text, ending with the `autoexec` lines.
    pub fn render(&self, autoexec: &[&str]) -> Result<String> {
        let mut text = String::new();
        for (section, keys) in &self.sections {
            text += &format!("[{section}]\n");
            for (key, value) in keys {
                check_setting(section, key, value)?;
                let port = self.debugger_port.filter(|_| section == "serial" && key == "serial2");
                let value = port.map_or(value.clone(), null_modem);
                text += &format!("{key}={value}\n");
            }
        }
        Ok(format!("{text}[autoexec]\n{}\n", autoexec.join("\n")))
    }
}

/// A serial port that connects to `port`. Without `server`, the emulator would listen, and on every
/// interface. The long `rxdelay` keeps it from dropping bytes that the monitor is slow to take.
fn null_modem(port: u16) -> String {
    format!("nullmodem server:127.0.0.1 port:{port} transparent:1 txdelay:1 rxdelay:10000")
}

/// Checks that a setting stays one line of a configuration file, and so cannot become a command.
///
/// # Errors
/// If a name or the value could start another line or section, or the section is `autoexec`.
pub fn check_one_line(section: &str, key: &str, value: &str) -> Result<()> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || " ,-._".contains(c))
    };
    ensure!(
        is_name(section)
            && !section.trim().eq_ignore_ascii_case("autoexec")
            && is_name(key)
            && !value.contains(char::is_control),
        "{section:?} {key:?} = {value:?} is not a one-line setting"
    );
    Ok(())
}

fn check_setting(section: &str, key: &str, value: &str) -> Result<()> {
    check_one_line(section, key, value)?;
    let offline = match OFFLINE.iter().find(|off| (off.0, off.1) == (section, key)) {
        Some(off) => value == off.2,
        None if section == "serial" && key.starts_with("serial") => {
            OFFLINE_SERIAL_PORTS.contains(&value.split(' ').next().unwrap_or_default())
        }
        None => true,
    };
    ensure!(offline, "[{section}] {key}={value} could let the emulator use the network");
    Ok(())
}
