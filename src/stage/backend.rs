//! What a way of scrolling must do, and the choice between them.

use alloc::boxed::Box;

use super::animation::{Animation, Pose};
use super::banks::InBanks;
use super::planes::InPlanes;
use super::redraw::Redraw;
use super::scene::Scene;
use crate::graphics::SurfaceError;
use crate::video::Video;

/// How a [`Stage`](super::Stage) scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scrolling {
    /// The card's start address moves, and only the tiles at the edges are drawn.
    Hardware,
    /// The frame is drawn in the offscreen buffer, and copied to the screen.
    Redraw,
}

/// One way to get a [`Scene`] on to the screen.
pub trait Backend {
    fn scrolling(&self) -> Scrolling;

    /// The camera's smallest moves across and down, which are powers of two.
    fn step(&self) -> [u16; 2] {
        [1, 1]
    }

    /// Makes what drawing `pose` needs, and leaves that in the pose.
    fn prepare(&self, animation: &Animation, pose: &Pose) -> Result<(), SurfaceError>;

    /// Prepares the tiles that the catalogues have gained. Gives `false` if there is no room for
    /// them, and the stage then chooses again.
    fn add_tiles(&mut self, video: &mut Video, scene: &Scene) -> Result<bool, SurfaceError>;

    /// Draws the scene and shows it, in step with the beam if it `waits`. It empties the
    /// panel's list of dirty rectangles. After an error, the next scene is stale.
    fn present(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        waits: bool,
    ) -> Result<(), SurfaceError>;

    /// Leaves `video` so that its next `present` shows its buffer.
    fn close(&mut self, _video: &mut Video) {}
}

/// The fastest back end that can show `scene`, with all of its tiles prepared.
pub fn choose(
    video: &mut Video,
    scene: &Scene,
    must_redraw: bool,
) -> Result<Box<dyn Backend>, SurfaceError> {
    if !must_redraw && let Some(in_planes) = InPlanes::open(video, scene)? {
        return Ok(in_planes);
    }
    if !must_redraw && let Some(in_banks) = InBanks::open(video, scene)? {
        return Ok(in_banks);
    }
    let mut redraw = Box::new(Redraw::default());
    redraw.add_tiles(video, scene)?;
    Ok(redraw)
}
