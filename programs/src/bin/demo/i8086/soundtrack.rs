//! The usual 8086 build has no sound. With the players' code, DEMO would not fit a PCjr with
//! 384 KB, nor show 640x480x8 in 640 KB.

/// There never is one, so the code that would use it is left out.
pub enum Soundtrack {}

impl Soundtrack {
    pub fn load() -> Option<Self> {
        None
    }

    pub fn start(&self) {}

    pub fn chime(&self) {}
}
