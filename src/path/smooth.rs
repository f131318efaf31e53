//! Replacing detours of a route with straight lines.

use super::{Polyline, Pricer, Segment, Way, cut::single_steps};
use crate::types::cost::fits;

impl Pricer<'_> {
    /// A route with the same ends and links that costs no more than `polyline`, which costs `cost`.
    pub(crate) fn smooth(self, polyline: &Polyline, cost: f64) -> (Polyline, f64) {
        let mut best = (polyline.clone(), cost);
        // The first pass may turn at any step; the second drops turns that the first made needless.
        for by_steps in [true, false] {
            let mut segments = Vec::new();
            for segment in best.0.segments() {
                if by_steps && segment.follows_grid() {
                    segments.extend(single_steps(segment));
                } else {
                    segments.push(segment);
                }
            }
            let mut shorter = Polyline::new(&polyline.geometry, polyline.start());
            for stretch in segments.chunk_by(|a, b| a.way != Way::Link && b.way != Way::Link) {
                self.shorten(stretch, &mut shorter);
            }
            // A shortcut can add a turn at either end, so the whole is priced again.
            if let Some(cost) = self.check(&shorter).ok().filter(|&new| fits(new, best.1)) {
                best = (shorter, cost.min(best.1));
            }
        }
        let tight = self.tighten(&best.0);
        self.check(&tight).ok().filter(|&cost| cost < best.1).map_or(best, |cost| (tight, cost))
    }

    /// Adds `segments` to `polyline`, joining as many at a time as one line can replace.
    fn shorten(self, segments: &[Segment], polyline: &mut Polyline) {
        let way = Way::line(self.view.map.rules().is_four_way());
        let (mut spent, mut last) = (vec![0.0], None);
        for &segment in segments {
            let cost =
                self.turn(last.replace(segment), segment) + self.segment(segment).unwrap_or(0.0);
            spent.push(spent[spent.len() - 1] + cost);
        }
        let mut first = 0;
        while first < segments.len() {
            let turn_before =
                self.turn(first.checked_sub(1).map(|before| segments[before]), segments[first]);
            let can_join = |end: usize| {
                let line = Segment { to: segments[end - 1].to, way, ..segments[first] };
                let detour = spent[end] - spent[first] - turn_before;
                line.from == line.to || self.segment(line).is_ok_and(|cost| fits(cost, detour))
            };
            // Doubling and then halving keeps a long line from costing the square of its length.
            let (mut end, mut stride, mut growing) = (first + 1, 1, true);
            if first == 0 && segments.len() > 1 && can_join(segments.len()) {
                end = segments.len();
            }
            while stride > 0 && end < segments.len() {
                let further = (end + stride).min(segments.len());
                if can_join(further) {
                    end = further;
                } else {
                    growing = false;
                }
                stride = if growing { stride * 2 } else { stride / 2 };
            }
            polyline.push(
                segments[end - 1].to,
                if end == first + 1 { segments[first].way } else { way },
            );
            first = end;
        }
    }
}
