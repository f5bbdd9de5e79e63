//! The chart of how many times as fast as Allegro each of BENCH's cases is.

use super::Row;
use super::table::number;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 150.0;
const LONGEST_BAR: f64 = 360.0;
const TOP: f64 = 52.0;
const STEP: f64 = 24.0;

pub fn svg(rows: &[Row]) -> String {
    let bars: Vec<_> =
        rows.iter().filter_map(|row| Some((row, f64::from(row.goal.allegro?)))).collect();
    let speed = |(row, allegro): &(&Row, f64)| allegro / row.fast_bus.move2vid;
    let unit = LONGEST_BAR / bars.iter().map(speed).fold(1.0, f64::max);
    let bottom = TOP + STEP * bars.len() as f64;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {0}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="{WIDTH}" height="{0}" fill="#fff"/>
<text x="12" y="24" font-size="16" font-weight="bold">Speed against Allegro 4.2.2, in emulated cycles for one operation</text>
"##,
        bottom + 12.0
    );
    for (bar @ (row, allegro), place) in bars.iter().zip(0..) {
        let (y, length) = (TOP + STEP * f64::from(place), speed(bar) * unit);
        let [case, _, route] = &row.names;
        let name = if case == "move" { format!("{case}, {route}") } else { case.clone() };
        svg += &format!(
            r##"<text x="{}" y="{baseline}" text-anchor="end">{name}</text>
<rect x="{LEFT}" y="{y}" width="{length:.1}" height="17" fill="#d9622b"/>
<text x="{:.1}" y="{baseline}"><tspan font-weight="bold">{:.2}×</tspan> {} against {}</text>
"##,
            LEFT - 8.0,
            LEFT + length + 6.0,
            speed(bar),
            number(row.fast_bus.move2vid),
            number(*allegro),
            baseline = y + 13.0,
        );
    }
    let (x, top) = (LEFT + unit, TOP - 5.0);
    svg + &format!(
        r##"<path d="M{x:.1} {top}V{bottom}" stroke="#222" stroke-dasharray="3"/>
<text x="{x:.1}" y="{}" text-anchor="middle" font-size="11">Allegro</text>
</svg>
"##,
        top - 3.0
    )
}
