//! The README's chart: a line for each case, with a dot for each depth's speed against Allegro.

use super::goals::{self, Speed};

const COLUMNS: usize = 2;
const COLUMN_WIDTH: f64 = 400.0;
const NAME_WIDTH: f64 = 130.0;
const AXIS_LENGTH: f64 = 250.0;
const TOP: f64 = 104.0;
const STEP: f64 = 15.0;

/// The build, its label, and its dot's colour and radius. Dots that coincide show as rings.
const DOTS: [(&str, &str, &str, f64); 3] = [
    ("386-32", "32 bits", "#7fb3d5", 5.5),
    ("386-16", "16 bits", "#1f4e79", 4.2),
    ("386-8", "8 bits", "#f07f2e", 3.0),
];

/// A logarithmic axis, from one power of two to another.
struct Axis {
    left: f64,
    powers: [i32; 2],
}

impl Axis {
    fn x(&self, times: f64) -> f64 {
        let [low, high] = self.powers.map(f64::from);
        self.left + AXIS_LENGTH * (times.log2() - low) / (high - low)
    }
}

pub fn svg(speeds: &[Speed]) -> String {
    let cases: Vec<_> = speeds.chunk_by(|a, b| a.case == b.case).collect();
    let lines = cases.len().div_ceil(COLUMNS).max(1);
    let (width, bottom) = (COLUMN_WIDTH * COLUMNS as f64, TOP + STEP * lines as f64);
    let mean = goals::geometric_mean(speeds);
    let powers = || speeds.iter().map(|speed| speed.times.log2());
    let powers = [powers().fold(-0.5, f64::min).floor(), powers().fold(1.0, f64::max).ceil()];
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {0}" width="{width}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="{width}" height="{0}" fill="#fff"/>
"##,
        bottom + 8.0
    );
    svg += &heading(speeds, mean);
    for (cases, column) in cases.chunks(lines).zip(0..) {
        let left = COLUMN_WIDTH * f64::from(column) + NAME_WIDTH;
        let axis = Axis { left, powers: powers.map(|power| power as i32) };
        svg += &grid(&axis, mean, bottom);
        for (speeds, place) in cases.iter().zip(0..) {
            svg += &line(&axis, speeds, TOP + STEP * (f64::from(place) + 0.5));
        }
    }
    svg + "</svg>\n"
}

fn heading(speeds: &[Speed], mean: f64) -> String {
    let worst = goals::worst(speeds).map(|Speed { build, case, times }| {
        let depth = DOTS.iter().find(|dot| dot.0 == *build).map_or(*build, |dot| dot.1);
        format!("The worst is {times:.2} times: {case} at {depth}.")
    });
    let mut svg = format!(
        r##"<text x="12" y="24" font-size="17" font-weight="bold">{mean:.2} times the speed of Allegro 4.2.2</text>
<text x="12" y="44" font-size="13">That is the geometric mean of {} measurements on the 386. {}</text>
<path d="M252 65h24" stroke="#2e8b57" stroke-width="1.5" stroke-dasharray="4 3"/><text x="282" y="69">Geometric mean</text>
"##,
        speeds.len(),
        worst.unwrap_or_default(),
    );
    for ((_, label, color, radius), x) in DOTS.iter().rev().zip((18..).step_by(76)) {
        svg += &format!(
            "<circle cx=\"{x}\" cy=\"65\" r=\"{radius}\" fill=\"{color}\"/><text x=\"{}\" y=\"69\">{label}</text>\n",
            x + 10
        );
    }
    svg
}

fn grid(axis: &Axis, mean: f64, bottom: f64) -> String {
    let mut svg = String::new();
    for times in (axis.powers[0]..=axis.powers[1]).map(|power| 2f64.powi(power)) {
        let (color, label) =
            if times == 1.0 { ("#222", "Allegro".into()) } else { ("#ddd", format!("{times}×")) };
        svg += &format!(
            "<path d=\"M{x:.1} {TOP}V{bottom}\" stroke=\"{color}\"/><text x=\"{x:.1}\" y=\"{}\" text-anchor=\"middle\">{label}</text>\n",
            TOP - 6.0,
            x = axis.x(times),
        );
    }
    svg + &format!(
        "<path d=\"M{:.1} {TOP}V{bottom}\" stroke=\"#2e8b57\" stroke-width=\"1.5\" stroke-dasharray=\"4 3\"/>\n",
        axis.x(mean)
    )
}

/// One case's name and dots.
fn line(axis: &Axis, speeds: &[Speed], y: f64) -> String {
    let mut svg = format!(
        "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text><path d=\"M{} {y}h{AXIS_LENGTH}\" stroke=\"#eee\"/>",
        axis.left - 8.0,
        y + 4.0,
        speeds[0].case,
        axis.left,
    );
    for (build, _, color, radius) in DOTS {
        if let Some(speed) = speeds.iter().find(|speed| speed.build == build) {
            let x = axis.x(speed.times);
            svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y}\" r=\"{radius}\" fill=\"{color}\"/>");
        }
    }
    svg + "\n"
}
