//! The blend modes of the W3C's "Compositing and Blending", rounded as Aseprite rounds them.

use std::array;

pub type Rgba = [u8; 4];

pub const BLACK: Rgba = [0, 0, 0, u8::MAX];

#[derive(Clone, Copy)]
pub enum BlendMode {
    Normal,
    /// Mixes each channel's levels by themselves: the one below, and the one above.
    Separable(fn(i32, i32) -> i32),
    Addition,
    /// Mixes whole colours, whose levels go from 0 to 1.
    Whole(fn(Color, Color) -> Color),
}

type Color = [f64; 3];

/// The modes in the order of their numbers in a file.
pub const MODES: [BlendMode; 19] = [
    BlendMode::Normal,
    BlendMode::Separable(multiply),
    BlendMode::Separable(screen),
    BlendMode::Separable(|below, above| hard_light(above, below)),
    BlendMode::Separable(i32::min),
    BlendMode::Separable(i32::max),
    BlendMode::Separable(|below, above| divide(below, 255 - above)),
    BlendMode::Separable(|below, above| 255 - divide(255 - below, above)),
    BlendMode::Separable(hard_light),
    BlendMode::Separable(soft_light),
    BlendMode::Separable(|below, above| (below - above).abs()),
    BlendMode::Separable(exclusion),
    BlendMode::Whole(|below, above| with_luminosity(with_saturation(above, below), below)),
    BlendMode::Whole(|below, above| with_luminosity(with_saturation(below, above), below)),
    BlendMode::Whole(|below, above| with_luminosity(above, below)),
    BlendMode::Whole(with_luminosity),
    BlendMode::Addition,
    BlendMode::Separable(|below, above| (below - above).max(0)),
    BlendMode::Separable(divide),
];

impl BlendMode {
    /// The mode that Aseprite uses in place of this one in a greyscale sprite.
    pub fn for_greys(self) -> Self {
        match self {
            Self::Whole(_) => Self::Normal,
            Self::Addition => Self::Separable(exclusion),
            _ => self,
        }
    }

    pub fn blend(self, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
        let alpha = multiply(above[3].into(), opacity.into());
        let plain = cover(below, above, alpha);
        let each = |mix: fn(i32, i32) -> i32| {
            array::from_fn(|at| mix(below[at].into(), above[at].into()) as u8)
        };
        let [r, g, b] = match self {
            _ if below[3] == 0 => return plain,
            Self::Normal => return plain,
            Self::Separable(mix) => each(mix),
            Self::Addition => each(|below, above| (below + above).min(255)),
            Self::Whole(mix) => {
                let color = |rgba: Rgba| array::from_fn(|at| f64::from(rgba[at]) / 255.0);
                mix(color(below), color(above)).map(|level| (255.0 * level) as u8)
            }
        };
        // The mode counts only as far as there is something below.
        let (mixed, share) = (cover(below, [r, g, b, above[3]], alpha), i32::from(below[3]));
        fade(fade(plain, mixed, share), mixed, multiply(share, alpha))
    }
}

/// The product of two levels, where 255 stands for 1.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// Lays the colour of `above`, with `alpha` in place of its own, over `below`.
fn cover(below: Rgba, above: Rgba, alpha: i32) -> Rgba {
    let (below, above) = (below.map(i32::from), above.map(i32::from));
    let total = alpha + below[3] - multiply(below[3], alpha);
    array::from_fn(|at| match at {
        3 => total as u8,
        _ if below[3] == 0 => above[at] as u8,
        _ => (below[at] + (above[at] - below[at]) * alpha / total) as u8,
    })
}

fn fade(from: Rgba, to: Rgba, share: i32) -> Rgba {
    let (from, to) = (from.map(i32::from), to.map(i32::from));
    array::from_fn(|at| (from[at] + multiply(to[at] - from[at], share)) as u8)
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (b, s) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let lightened = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let reach = if s <= 0.5 { b * (1.0 - b) } else { lightened - b };
    ((b + (2.0 * s - 1.0) * reach) * 255.0).round() as i32
}

fn exclusion(below: i32, above: i32) -> i32 {
    below + above - 2 * multiply(below, above)
}

fn divide(below: i32, above: i32) -> i32 {
    if below == 0 {
        0
    } else {
        (below * 255 + above / 2).checked_div(above).unwrap_or(255).min(255)
    }
}

fn luminosity([r, g, b]: Color) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Color) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_saturation(color: Color, model: Color) -> Color {
    let ((least, most), (low, high)) = (extremes(color), extremes(model));
    color.map(
        |level| if most > least { (level - least) * (high - low) / (most - least) } else { 0.0 },
    )
}

fn with_luminosity(color: Color, model: Color) -> Color {
    let shift = luminosity(model) - luminosity(color);
    let color = color.map(|level| level + shift);
    // Levels that have left the range are drawn towards the grey of that luminosity.
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    color.map(|level| match level - grey {
        offset if least < 0.0 => grey + offset * grey / (grey - least),
        offset if most > 1.0 => grey + offset * (1.0 - grey) / (most - grey),
        _ => level,
    })
}
