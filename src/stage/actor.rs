//! A sprite that has a place in the world, and plays animations.

use core::fmt;

use super::animation::{Animation, Pose};
use crate::graphics::{Point, Rect};

/// A sprite on a [`Stage`](super::Stage). The program owns it, changes it freely, and passes it to
/// [`Stage::show`](super::Stage::show) for each frame that it is to be in.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    /// Where the top left corner of its frames is on the map, in pixels.
    pub at: Point,
    /// Whether it is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom.
    pub flip_y: bool,
    /// Actors with a greater order are drawn in front. It starts as 0.
    pub order: i16,
    animation: &'a Animation,
    frame: u16,
    poses: &'a [Pose; 4],
    /// The stage's clock when the frame began, and how long after that it needs attention.
    began: u16,
    lasts: u16,
    state: State,
    repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The frame's time starts when it is first shown.
    Waiting,
    Playing,
    /// The frame lasts for ever.
    Still,
    Finished,
}

impl<'a> Actor<'a> {
    /// An actor with its top left corner at `at`, which plays `animation` over and over.
    pub fn new(animation: &'a Animation, at: Point) -> Self {
        Self {
            at,
            flip_x: false,
            flip_y: false,
            order: 0,
            animation,
            frame: 0,
            poses: animation.poses(0),
            began: 0,
            lasts: 0,
            state: State::Waiting,
            repeats: true,
        }
    }

    /// Plays `animation` over and over. If the actor has that one already, it carries on, so a game
    /// can call this at every step.
    pub fn play(&mut self, animation: &'a Animation) {
        self.change_to(animation, true);
    }

    /// Plays `animation` once, and then keeps its last frame. If the actor has that one already, it
    /// carries on, so a game can call this at every step.
    pub fn play_once(&mut self, animation: &'a Animation) {
        self.change_to(animation, false);
    }

    /// Goes to `frame` of the animation, or to its last if it has no such frame, and plays on from
    /// there.
    pub fn set_frame(&mut self, frame: u16) {
        self.frame = frame.min(self.animation.frames() - 1);
        (self.poses, self.lasts, self.state) =
            (self.animation.poses(self.frame), 0, State::Waiting);
    }

    /// The frame that it last showed, or is about to.
    pub fn frame(&self) -> u16 {
        self.frame
    }

    /// The animation that it plays.
    pub fn animation(&self) -> &'a Animation {
        self.animation
    }

    /// Whether an animation from [`play_once`](Self::play_once) had run its time when the actor was
    /// last shown.
    pub fn is_finished(&self) -> bool {
        self.state == State::Finished
    }

    /// The rectangle of the map that its frames cover.
    pub fn bounds(&self) -> Rect {
        self.animation.bounds_at(self.at)
    }

    fn change_to(&mut self, animation: &'a Animation, repeats: bool) {
        if !core::ptr::eq(self.animation, animation) || repeats && self.is_finished() {
            self.animation = animation;
            self.set_frame(0);
        }
        self.repeats = repeats;
    }

    #[inline(always)]
    pub(super) fn pose(&self) -> &'a Pose {
        Pose::among(self.poses, self.flip_x, self.flip_y)
    }

    /// Whether its frame needs attention at the stage's `clock`.
    #[inline(always)]
    pub(super) fn is_behind(&self, clock: u16) -> bool {
        clock.wrapping_sub(self.began) >= self.lasts
    }

    /// Goes on to the frame for the stage's `clock`.
    #[inline(always)]
    pub(super) fn keep_up(&mut self, clock: u16) {
        if self.is_behind(clock) {
            self.catch_up(clock);
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, clock: u16) {
        let (animation, mut gone) = (self.animation, clock.wrapping_sub(self.began));
        match self.state {
            State::Waiting => {
                (self.state, gone) = (State::Playing, 0);
                self.start_frame();
            }
            // An actor that has not been shown for long would otherwise step through every round.
            State::Playing if gone > animation.round && self.repeats => gone %= animation.round,
            _ => {}
        }
        while self.state == State::Playing && gone >= self.lasts {
            gone -= self.lasts;
            if self.frame + 1 < animation.frames() {
                self.frame += 1;
            } else if self.repeats {
                self.frame = 0;
            } else {
                (self.state, self.lasts) = (State::Finished, u16::MAX);
                break;
            }
            self.start_frame();
        }
        self.began = if self.state == State::Playing { clock.wrapping_sub(gone) } else { clock };
    }

    #[inline(always)]
    fn start_frame(&mut self) {
        (self.poses, self.lasts) =
            (self.animation.poses(self.frame), self.animation.millis(self.frame));
        if self.lasts == 0 {
            (self.state, self.lasts) = (State::Still, u16::MAX);
        }
    }
}

impl fmt::Debug for Actor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Actor");
        fields.field("at", &self.at).field("order", &self.order).field("frame", &self.frame);
        fields.finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::{PixelFormat, Surface};

    fn three_frames(millis: &[u16]) -> Animation {
        let art = Surface::new(3, 1, PixelFormat::INDEXED8).unwrap();
        Animation::new(&art, 1, 1, 0).unwrap().timed(millis)
    }

    fn frames<const N: usize>(actor: &mut Actor, clocks: [u16; N]) -> [u16; N] {
        clocks.map(|clock| {
            actor.keep_up(clock);
            actor.frame()
        })
    }

    #[test]
    fn frames_last_their_time_from_the_first_showing_across_a_wrap_of_the_clock() {
        let animation = three_frames(&[100, 50]);
        let mut actor = Actor::new(&animation, Point::ORIGIN);
        let clocks = [0, 99, 100, 149, 150, 200, 750].map(|it: u16| it.wrapping_add(65_400));
        assert_eq!(frames(&mut actor, clocks), [0, 0, 1, 1, 2, 0, 2]);
    }

    #[test]
    fn an_actor_that_was_hidden_for_many_rounds_shows_the_frame_for_that_time() {
        let animation = three_frames(&[1, 2, 4]);
        let mut actor = Actor::new(&animation, Point::ORIGIN);
        assert_eq!(frames(&mut actor, [0, 7002, 14_003, 63_000, 63_001]), [0, 1, 2, 0, 1]);
    }

    #[test]
    fn an_animation_that_plays_once_keeps_its_last_frame() {
        let (walk, fall) = (three_frames(&[0]), three_frames(&[10]));
        let mut actor = Actor::new(&walk, Point::ORIGIN);
        assert_eq!(frames(&mut actor, [0, 65_535]), [0, 0]);
        actor.play_once(&fall);
        assert_eq!((frames(&mut actor, [5, 34]), actor.is_finished()), ([0, 2], false));
        actor.play_once(&fall);
        assert_eq!((frames(&mut actor, [35, 500]), actor.is_finished()), ([2, 2], true));
    }
}
