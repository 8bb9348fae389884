//! Lines through points: the arithmetic, and how one is cut into pieces or bent into a zigzag.

use crate::page::Point;

/// How closely a line is looked at when it is cut, in cells.
const GRAIN: f32 = 0.01;

pub(crate) fn step((x, y): Point, (right, down): Point, times: f32) -> Point {
    (x + right * times, y + down * times)
}

pub(crate) fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// A step of length 1 from one point towards another.
pub(crate) fn towards(from: Point, to: Point) -> Point {
    let length = distance(from, to).max(f32::EPSILON);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

/// The pieces of a line that are to be drawn. `is_inked` is asked about points along it, with how
/// far along they are.
pub(crate) fn pieces(line: &[Point], is_inked: impl Fn(Point, f32) -> bool) -> Vec<Vec<Point>> {
    let (mut pieces, mut piece, mut travelled) = (Vec::new(), Vec::<Point>::new(), 0.0);
    for ends in line.windows(2) {
        let (length, way) = (distance(ends[0], ends[1]), towards(ends[0], ends[1]));
        let grains = (length / GRAIN).ceil().max(1.0);
        // Of the points that a piece has on one straight, only the first and the last are kept.
        let mut on_this_straight = 0;
        for grain in 0..=grains as u32 {
            let along = length * grain as f32 / grains;
            let point = step(ends[0], way, along);
            if is_inked(point, travelled + along) {
                if on_this_straight >= 2 {
                    piece.pop();
                }
                piece.push(point);
                on_this_straight += 1;
            } else if !piece.is_empty() {
                pieces.push(std::mem::take(&mut piece));
                on_this_straight = 0;
            }
        }
        travelled += length;
    }
    if !piece.is_empty() {
        pieces.push(piece);
    }
    pieces
}

/// Whether a point this far along a line is in one of its dashes. `dashes` has their lengths, each
/// followed by that of its gap.
pub(crate) fn is_in_dash(dashes: &[f32], along: f32) -> bool {
    let mut left = along % dashes.iter().sum::<f32>();
    for pair in dashes.chunks(2) {
        // A dot has no length, but must not be missed between two of the points that are tested.
        if (0.0..=pair[0] + GRAIN).contains(&left) {
            return true;
        }
        left -= pair[0] + pair[1];
    }
    dashes.is_empty()
}

/// A zigzag that follows a line, with three teeth to each side between one point and the next.
pub(crate) fn zigzag(line: &[Point]) -> Vec<Point> {
    let mut points = line[..1].to_vec();
    for ends in line.windows(2) {
        let (length, way) = (distance(ends[0], ends[1]), towards(ends[0], ends[1]));
        for tooth in 0..6_u8 {
            let base = step(ends[0], way, length * (f32::from(tooth) + 0.5) / 6.0);
            points.push(step(base, (-way.1, way.0), if tooth % 2 == 0 { 0.08 } else { -0.08 }));
        }
        points.push(ends[1]);
    }
    points
}
