//! A few calls, for the tests of `cargo dos debug` and of crash reports.

use core::hint::black_box;
use core::sync::atomic::{AtomicU16, Ordering};

#[derive(Clone, Copy)]
enum Prize {
    Coins(u16),
    Nothing,
}

struct Level {
    name: &'static str,
    prize: Prize,
}

static LEVELS: [Level; 2] =
    [Level { name: "cave", prize: Prize::Coins(5) }, Level { name: "moon", prize: Prize::Nothing }];
static TOTAL: AtomicU16 = AtomicU16::new(0);

/// Gives 13, unless a debugger has meddled.
#[inline(never)]
pub fn play(levels: usize) -> u8 {
    let score: fn(&Level, u16) -> u16 = black_box(score);
    for index in 0..levels {
        let points = score(&black_box(&LEVELS)[index], index as u16);
        TOTAL.fetch_add(points, Ordering::Relaxed);
    }
    TOTAL.load(Ordering::Relaxed) as u8
}

#[inline(never)]
fn score(level: &Level, bonus: u16) -> u16 {
    let mut points = black_box(level.name.len() as u16);
    let coins = black_box(count(level.prize));
    points += coins * (1 + bonus);
    black_box(points)
}

#[inline(never)]
fn count(prize: Prize) -> u16 {
    // The work keeps this from being copied into each code segment.
    let spent: u16 = (0..black_box(0_u16)).map(|it| black_box(it) / 3 + black_box(it) % 7).sum();
    if let Prize::Coins(coins) = prize { coins - spent } else { spent }
}
