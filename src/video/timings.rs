//! The register values that make a tweaked mode.

use super::{Mode, VideoError};

const H_TOTAL: usize = 0x00;
const H_LAST_SHOWN: usize = 0x01;
const H_SYNC_START: usize = 0x04;
const V_TOTAL: usize = 0x06;
const OVERFLOW: usize = 0x07;
const MAX_SCAN_LINE: usize = 0x09;
const V_SYNC_START: usize = 0x10;
pub(super) const V_SYNC_END: usize = 0x11;
const V_LAST_SHOWN: usize = 0x12;
const ROW_OFFSET: usize = 0x13;

/// The registers that hold timings. The library looks after the rest.
const TIMING_REGISTERS: u32 = 0b110_0111_0000_0010_1111_1111;

/// Mode 13h's CRTC registers, unchained: byte addressing in 14h and 17h.
const UNCHAINED: [u8; 25] = [
    0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80, 0xBF, 0x1F, 0x00, 0x41, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x9C, 0x8E, 0x8F, 0x28, 0x00, 0x96, 0xB9, 0xE3, 0xFF,
];

/// Bits of the miscellaneous output register.
const CLOCK_28_MHZ: u8 = 0x04;
const NO_STANDARD_CLOCK: u8 = 0x08;
/// Colour ports and video memory on.
const ALWAYS_SET: u8 = 0x23;

/// The timings of an unchained 256-colour mode, for [`Setup::with_timings`](super::Setup::with_timings).
///
/// The mode's size follows from the registers. Nothing checks that a monitor can follow them.
///
/// ```
/// # use move2vid::video::{Mode, Timings};
/// // Mode 13h's timings, with each row shown four times instead of twice.
/// let timings = Timings::new(0x63, &[(0x09, 0x43)])?;
/// assert_eq!(timings.mode(), Mode::new(320, 100, 8));
/// # Ok::<(), move2vid::video::VideoError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timings {
    pub(super) misc: u8,
    pub(super) crtc: [u8; 25],
}

/// A width, or a height: its bits of the miscellaneous output register, and its CRTC registers.
struct Half<const N: usize>(u8, [u8; N]);

const COLUMN_REGISTERS: [u8; 6] = [0x00, 0x01, 0x02, 0x03, 0x04, 0x05];
const COLUMNS_256: Half<6> = Half(0, [0x5F, 0x3F, 0x40, 0x82, 0x4A, 0x9A]);
const COLUMNS_320: Half<6> = Half(0, [0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80]);
const COLUMNS_360: Half<6> = Half(CLOCK_28_MHZ, [0x6B, 0x59, 0x5A, 0x8E, 0x5E, 0x8A]);
const COLUMNS_400: Half<6> = Half(CLOCK_28_MHZ, [0x71, 0x63, 0x64, 0x92, 0x65, 0x82]);

const ROW_REGISTERS: [u8; 8] = [0x06, 0x07, 0x09, 0x10, 0x11, 0x12, 0x15, 0x16];
const ROWS_200: Half<8> = Half(0x40, [0xBF, 0x1F, 0x41, 0x9C, 0x8E, 0x8F, 0x96, 0xB9]);
/// This and `ROWS_480` have the 525 lines of the BIOS's mode 12h, for 59.94 Hz. The 527 of many
/// published tables would cost a game that steps at 60 Hz a double step every three seconds. The
/// retrace is a line earlier than the BIOS's, which leaves time after it to set all 256 colours.
const ROWS_240: Half<8> = Half(0xC0, [0x0B, 0x3E, 0x41, 0xE9, 0xAB, 0xDF, 0xE7, 0x04]);
const ROWS_256: Half<8> = Half(0xC0, [0x23, 0xB2, 0x61, 0x0A, 0xAC, 0xFF, 0x07, 0x1A]);
const ROWS_300: Half<8> = Half(0x80, [0x46, 0x1F, 0x40, 0x31, 0x80, 0x2B, 0x2F, 0x44]);
const ROWS_400: Half<8> = Half(0x40, [0xBF, 0x1F, 0x40, 0x9C, 0x8E, 0x8F, 0x96, 0xB9]);
const ROWS_480: Half<8> = Half(0xC0, [0x0B, 0x3E, 0x40, 0xE9, 0xAB, 0xDF, 0xE7, 0x04]);

/// The modes that the tweaked route offers.
pub(super) static STANDARD_TIMINGS: [Timings; 9] = [
    Timings::of(COLUMNS_256, ROWS_256),
    Timings::of(COLUMNS_320, ROWS_200),
    Timings::of(COLUMNS_320, ROWS_240),
    Timings::of(COLUMNS_320, ROWS_400),
    Timings::of(COLUMNS_320, ROWS_480),
    Timings::of(COLUMNS_360, ROWS_200),
    Timings::of(COLUMNS_360, ROWS_240),
    Timings::of(COLUMNS_360, ROWS_400),
    Timings::of(COLUMNS_360, ROWS_480),
];

impl Timings {
    /// 400x300. At 30 kHz and 91 Hz it is beyond many monitors, so it is never chosen unasked.
    pub const MODE_400X300: Self = Self::of(COLUMNS_400, ROWS_300);

    /// Mode 13h's timings, with `misc` for port 3C2h and each `(index, value)` for the CRTC, as
    /// published tables give them. Registers that hold no timing (08h, 0Ah to 0Fh, 13h, 14h, 17h
    /// and 18h) are ignored.
    ///
    /// # Errors
    /// If the registers contradict each other, or the picture does not fit 256 KB.
    pub const fn new(misc: u8, registers: &[(u8, u8)]) -> Result<Self, VideoError> {
        let mut timings = Self { misc: misc | ALWAYS_SET, crtc: UNCHAINED };
        let mut next = 0;
        while next < registers.len() {
            let (index, value) = registers[next];
            if index as usize >= UNCHAINED.len() {
                return Err(VideoError::BadTimings("the CRTC's registers end at 18h"));
            }
            if TIMING_REGISTERS >> index & 1 != 0 {
                timings.crtc[index as usize] = value;
            }
            next += 1;
        }
        // The top bits of the split-screen line, which stays out of sight.
        timings.crtc[OVERFLOW] |= 0x10;
        timings.crtc[MAX_SCAN_LINE] |= 0x40;
        timings.crtc[ROW_OFFSET] = timings.mode().width.div_ceil(8) as u8;
        match timings.fault() {
            Some(reason) => Err(VideoError::BadTimings(reason)),
            None => Ok(timings),
        }
    }

    /// The size that these timings show.
    pub const fn mode(&self) -> Mode {
        let scan = self.crtc[MAX_SCAN_LINE] as u16;
        let scans_per_row = ((scan & 0x1F) + 1) << (scan >> 7);
        let width = (self.crtc[H_LAST_SHOWN] as u16 + 1) * 4;
        Mode::new(width, self.shown_lines().div_ceil(scans_per_row), 8)
    }

    /// Bytes from one row to the next, in each plane.
    pub(super) const fn pitch(&self) -> u16 {
        self.crtc[ROW_OFFSET] as u16 * 2
    }

    /// Bytes that a page takes in each plane.
    pub(super) const fn page_bytes(&self) -> u32 {
        self.pitch() as u32 * self.mode().height as u32
    }

    const fn of(columns: Half<6>, rows: Half<8>) -> Self {
        let mut registers = [(0, 0); 14];
        let mut next = 0;
        while next < registers.len() {
            registers[next] = match next.checked_sub(COLUMN_REGISTERS.len()) {
                None => (COLUMN_REGISTERS[next], columns.1[next]),
                Some(row) => (ROW_REGISTERS[row], rows.1[row]),
            };
            next += 1;
        }
        match Self::new(columns.0 | rows.0, &registers) {
            Ok(timings) => timings,
            Err(_) => panic!("a row of the table is wrong"),
        }
    }

    /// A vertical register, with its bits 8 and 9 from the overflow register.
    const fn lines(&self, register: usize, bit_8: u8, bit_9: u8) -> u16 {
        let overflow = self.crtc[OVERFLOW] as u16;
        self.crtc[register] as u16 | (overflow >> bit_8 & 1) << 8 | (overflow >> bit_9 & 1) << 9
    }

    const fn shown_lines(&self) -> u16 {
        self.lines(V_LAST_SHOWN, 1, 6) + 1
    }

    const fn fault(&self) -> Option<&'static str> {
        let (h_sync, v_sync) = (self.crtc[H_SYNC_START], self.lines(V_SYNC_START, 2, 7));
        if self.misc & NO_STANDARD_CLOCK != 0 {
            Some("only the 25 and 28 MHz clocks are on every VGA")
        } else if h_sync <= self.crtc[H_LAST_SHOWN]
            || h_sync as u16 >= self.crtc[H_TOTAL] as u16 + 5
        {
            Some("horizontal sync must start between the picture's end and the line's")
        } else if v_sync < self.shown_lines() || v_sync >= self.lines(V_TOTAL, 0, 5) + 2 {
            Some("vertical sync must start between the picture's end and the frame's")
        } else if self.page_bytes() > 0xFFFF {
            Some("the picture does not fit the VGA's 256 KB")
        } else {
            None
        }
    }
}
