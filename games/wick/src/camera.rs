//! A camera that looks ahead, and does not bob with each jump.

use crate::rules::Hero;

/// The stage scrolls at its cheapest up to this many pixels in a frame.
const PACE: i16 = 2;
/// The most rows that a slow Tandy can scroll in one frame, without a blank screen.
const MOST_ROWS_UP: i16 = 8;
const MOST_ROWS_DOWN: i16 = 16;
/// How much more shows ahead of the hero than behind.
const LEAD: i16 = 20;

/// All in pixels.
pub struct Camera {
    pub x: i16,
    pub y: i16,
    pub height: i16,
    /// The greatest `x` and `y`.
    limits: (i16, i16),
    /// How far down the screen the ground belongs.
    horizon: i16,
    /// The `y` that suits the ground on which the hero last stood.
    goal_y: i16,
}

impl Camera {
    pub const WIDTH: i16 = 320;

    pub fn new(height: i16, map: (i16, i16)) -> Self {
        let limits = (map.0 - Self::WIDTH, map.1 - height);
        Self { x: 0, y: 0, height, limits, horizon: height / 3 * 2, goal_y: 0 }
    }

    pub fn jump_to(&mut self, hero: &Hero) {
        self.x = ((hero.x >> 4) - Self::WIDTH / 2 + LEAD).min(self.limits.0).max(0);
        self.y = ((hero.y >> 4) - self.horizon).min(self.limits.1).max(0);
        self.goal_y = self.y;
    }

    /// Whether the hero is about to outrun the camera.
    pub fn is_far_behind(&self, hero: &Hero) -> bool {
        let (x, y) = ((hero.x >> 4) - self.x, (hero.y >> 4) - self.y);
        (x - Self::WIDTH / 2).abs() > 5 * LEAD || y < 40 || y > self.height - 24
    }

    /// Follows the hero for one of several steps in a frame. The last frame had the camera at `shown_y`.
    #[inline(never)]
    pub fn catch_up(&mut self, hero: &Hero, shown_y: i16) {
        self.follow(hero, true);
        self.y = self.y.max(shown_y - MOST_ROWS_UP).min(shown_y + MOST_ROWS_DOWN);
    }

    /// It keeps up with a running hero, and gains ground only if it `may_hurry`.
    #[inline(always)]
    pub fn follow(&mut self, hero: &Hero, may_hurry: bool) {
        let lead = if hero.faces_left { -LEAD } else { LEAD };
        let gap = (hero.x >> 4) - Self::WIDTH / 2 + lead - self.x;
        if gap >= PACE {
            self.x = (self.x + PACE + i16::from(may_hurry && gap > 2 * PACE)).min(self.limits.0);
        } else if gap <= -PACE {
            self.x = (self.x - PACE - i16::from(may_hurry && gap < -2 * PACE)).max(0);
        }

        let feet = hero.y >> 4;
        if hero.is_standing() || feet - self.horizon > self.goal_y {
            self.goal_y = feet - self.horizon;
        }
        let on_screen = feet - self.y;
        if on_screen < 56 {
            self.y = (self.y - if on_screen < 28 { 2 * PACE } else { PACE }).max(0);
            self.goal_y = self.y;
        } else if self.goal_y > self.y {
            let pace = match on_screen {
                _ if on_screen > self.height - 32 => 2 * PACE,
                _ if hero.speed_y > 0 => PACE,
                _ => 1,
            };
            self.y = (self.y + pace).min(self.limits.1);
        } else if self.goal_y < self.y && self.y > 0 {
            self.y -= 1;
        }
    }
}
