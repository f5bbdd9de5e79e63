//! The sound cards that an emulated PC can have.

/// A sound card. Every machine has a speaker as well, and a PCjr or a Tandy has its own chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    /// No card.
    None,
    /// An AdLib: an OPL2, and nothing that plays samples.
    Adlib,
    /// The SN76489 of a PCjr or a Tandy, and no card.
    Tandy,
    /// A Sound Blaster 1.5, which has only single-cycle DMA, and an OPL2.
    Sb1,
    /// A Sound Blaster 2.0, with an OPL2.
    Sb2,
    /// The first Sound Blaster Pro, with two OPL2s.
    SbPro1,
    /// A Sound Blaster Pro 2, with an OPL3.
    SbPro,
    /// A Sound Blaster 16, with an OPL3.
    Sb16,
}

impl Card {
    /// Every card.
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Adlib,
        Self::Tandy,
        Self::Sb1,
        Self::Sb2,
        Self::SbPro1,
        Self::SbPro,
        Self::Sb16,
    ];

    /// The card's name in lower case, such as `sbpro`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The sections, keys and values that fit this card, in DOSBox-X and in DOSBox.
    pub fn options(self) -> [(&'static str, &'static str, &'static str); 4] {
        let (blaster, opl) = match self {
            Self::None | Self::Tandy => ("none", "none"),
            Self::Adlib => ("none", "opl2"),
            Self::Sb1 => ("sb1", "opl2"),
            Self::Sb2 => ("sb2", "opl2"),
            Self::SbPro1 => ("sbpro1", "dualopl2"),
            Self::SbPro => ("sbpro2", "opl3"),
            Self::Sb16 => ("sb16", "opl3"),
        };
        [
            ("sblaster", "sbtype", blaster),
            ("sblaster", "oplmode", opl),
            // Each of the OPL's emulators sounds different.
            ("sblaster", "oplemu", "fast"),
            ("speaker", "tandy", if self == Self::Tandy { "on" } else { "auto" }),
        ]
    }
}
