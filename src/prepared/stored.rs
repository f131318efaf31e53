//! Saving and loading prepared tables of either kind.
//!
//! The checksum catches damage. Every index is checked as well, so that no data can cause a panic.

use std::sync::Arc;

use super::{
    Hierarchy, Kept, Landmarks, Made, Tables,
    contraction::MAX_LENGTH,
    hierarchy::Climb,
    labels::{Hub, NODE_BITS},
    rows::Rows,
    visible_corners::VisibleCorners,
    words::{Damaged, Reader, Writer},
};
use crate::{Error, Point, map::NavMap};

const STILL: u32 = 1;
/// Kept tables whose blocks start at the map's corner.
const KEPT: u32 = 2;
/// Those whose blocks start elsewhere, at the multiples of their size.
const KEPT_OFF_CORNER: u32 = 3;

impl Made {
    /// The tables must be those of this very map.
    pub(crate) fn save(&self, map: &NavMap) -> Vec<u8> {
        let mut to = Writer::new(map, self.bytes());
        match self {
            Self::Still(tables) => {
                to.word(STILL);
                to.optional(tables.hierarchy.as_ref(), Hierarchy::save);
                to.optional(tables.landmarks.as_ref(), Landmarks::save);
            }
            Self::Kept(kept, _) => {
                to.word(if Kept::is_aligned(map) { KEPT } else { KEPT_OFF_CORNER });
                kept.save(&mut to);
            }
        }
        to.finish()
    }

    pub(crate) fn load(bytes: &[u8], map: &NavMap) -> Result<Self, Error> {
        let mut from = Reader::new(bytes, map)?;
        match from.word()? {
            STILL => {
                let mut tables = Tables::empty(map);
                tables.hierarchy = from.optional(|from| Hierarchy::load(from, tables.bare(map)))?;
                tables.landmarks = from.optional(|from| Landmarks::load(from, map))?;
                tables.finish(map);
                Ok(Self::Still(Arc::new(tables)))
            }
            kind @ (KEPT | KEPT_OFF_CORNER) => {
                Ok(Self::Kept(Kept::load(&mut from, map, kind == KEPT)?.into(), None))
            }
            _ => Err(Damaged.into()),
        }
    }
}

impl Hierarchy {
    fn save(&self, to: &mut Writer) {
        to.list(&self.points, |at| [at.x as u32, at.y as u32]);
        self.climbs.save(to, |climb| [climb.to, climb.length]);
        self.waypoints.save(to, |&[column, row]| [u32::from(row) << 16 | u32::from(column)]);
        self.labels.save(to, |hub| [hub.packed, hub.distance]);
        to.optional(self.visible_corners.as_ref(), VisibleCorners::save);
    }

    fn load(from: &mut Reader<'_>, map: &NavMap) -> Result<Self, Damaged> {
        let points: Vec<Point> =
            from.list()?.map(|[x, y]| Point::new(x as i32, y as i32)).collect();
        let states = points.iter().zip(0..).map(|(&at, node)| Some((map.standing(at)?, node)));
        let hierarchy = Self {
            nodes: states.collect::<Option<_>>().ok_or(Damaged)?,
            climbs: Rows::load(from, |[to, length]| Climb { to, length })?,
            waypoints: Rows::load(from, |[place]| [place as u16, (place >> 16) as u16])?,
            labels: Rows::load(from, |[packed, distance]| Hub { packed, distance })?,
            visible_corners: from.optional(|from| VisibleCorners::load(from, map, points.len()))?,
            landmarks: None,
            points,
        };
        Damaged::unless(Self::suits(map) && hierarchy.is_sound(map)).map(|()| hierarchy)
    }

    /// Whether a lookup stays within every list, and every climb goes up and so comes to an end.
    fn is_sound(&self, map: &NavMap) -> bool {
        let (Self { climbs, labels, waypoints, .. }, bounds) = (self, map.layout().bounds());
        let is_on_map = |&[column, row]: &[u16; 2]| {
            usize::from(column) < bounds.width() && usize::from(row) < bounds.height()
        };
        let is_hub_of = |node: u32, hub: &Hub| {
            let leads_up = hub.node() < node && hub.climb() < climbs.row(node).len();
            hub.distance < MAX_LENGTH && (hub.node() == node || leads_up)
        };
        self.points.len() < 1 << NODE_BITS
            && climbs.len() as usize == self.points.len()
            && labels.len() <= climbs.len()
            && waypoints.len() as usize == climbs.items.len()
            && (0..climbs.len()).all(|node| climbs.row(node).iter().all(|climb| climb.to < node))
            && (0..labels.len()).all(|node| labels.row(node).iter().all(|hub| is_hub_of(node, hub)))
            && (0..waypoints.len()).all(|climb| !waypoints.row(climb).is_empty())
            && waypoints.items.iter().all(is_on_map)
    }
}
