//! The rooms: how they are split, and which of them show from where.

use std::rc::Rc;

use plugin_api::prelude::*;

use crate::tiles::{Grid, Ground, TILE, TILES, Tile};

/// In tiles. A room that is longer is split.
const LONGEST_ROOM: i32 = 7;
const SHORTEST_ROOM: i32 = 3;
/// A wall of so many tiles gets a second doorway, so that there are ways round.
const LONG_WALL: i32 = 11;

/// All that a dungeon follows from.
#[derive(Serialize, Deserialize, Clone, Copy, Hash, Debug, Default)]
pub struct Plan {
    pub seed: u64,
    /// In tiles, with the border. It is odd.
    pub side: i32,
}

impl Plan {
    pub fn dungeon(self, assets: &Assets) -> Rc<Dungeon> {
        assets.memo(self, || Dungeon::new(self))
    }
}

pub struct Dungeon {
    pub plan: Plan,
    pub map: Grid<Ground>,
    pub rooms: Vec<Room>,
    pub doorways: Vec<Doorway>,
}

pub struct Room {
    /// Its north-west and south-east tiles.
    pub first: Tile,
    pub last: Tile,
    pub doorways: Vec<usize>,
}

pub struct Doorway {
    pub tile: Tile,
    /// The step from its first room to its second.
    pub through: IVec2,
    pub rooms: [usize; 2],
}

/// The directions from one round to the other, less than half a turn apart.
type Wedge = [Vec2; 2];

impl Room {
    pub fn corners(&self) -> [Vec2; 2] {
        [self.first.as_vec2() * TILE, (self.last + 1).as_vec2() * TILE]
    }

    pub fn middle(&self) -> Vec2 {
        TILES.center((self.first + self.last) / 2)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let (first, last) = (self.first, self.last);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
    }
}

impl Dungeon {
    pub fn new(plan: Plan) -> Self {
        let map = Grid::new(plan.side, Ground::Wall);
        let mut dungeon = Self { plan, map, rooms: Vec::new(), doorways: Vec::new() };
        dungeon.split(IVec2::ONE, IVec2::splat(plan.side - 2), &mut Rng::new(plan.seed));
        for (number, doorway) in dungeon.doorways.iter_mut().enumerate() {
            dungeon.map.set(doorway.tile, Ground::Doorway(number));
            for (room, side) in doorway.rooms.iter_mut().zip([-1, 1]) {
                if let Some(Ground::Room(found)) =
                    dungeon.map.get(doorway.tile + doorway.through * side)
                {
                    *room = found;
                    dungeon.rooms[found].doorways.push(number);
                }
            }
        }
        dungeon
    }

    /// Walls lie on even rows and columns and doorways on odd ones, so no wall blocks a doorway.
    fn split(&mut self, first: Tile, last: Tile, rng: &mut Rng) {
        let size = last - first + 1;
        if size.max_element() <= LONGEST_ROOM {
            let room = Room { first, last, doorways: Vec::new() };
            room.tiles().for_each(|tile| self.map.set(tile, Ground::Room(self.rooms.len())));
            self.rooms.push(room);
            return;
        }
        let axis = if size.x == size.y { rng.range(0..2) } else { size.max_position() };
        let (through, along, length) = (IVec2::AXES[axis], IVec2::AXES[1 - axis], size[1 - axis]);
        let offset = SHORTEST_ROOM + 2 * rng.range(0..=size[axis] / 2 - SHORTEST_ROOM);
        let wall = first + through * offset;

        let (places, count) = (length / 2 + 1, if length < LONG_WALL { 1 } else { 2 });
        for part in 0..count {
            let place = rng.range(places * part / count..places * (part + 1) / count);
            self.doorways.push(Doorway { tile: wall + along * 2 * place, through, rooms: [0; 2] });
        }
        self.split(first, wall + along * (length - 1) - through, rng);
        self.split(wall + through, last, rng);
    }

    pub fn routes_to(&self, goal: Vec2, assets: &Assets) -> Rc<Routes> {
        let goal = TILES.at(goal);
        assets.memo((self.plan, goal), || self.map.routes_to(goal))
    }

    /// The room that a point is in, or the two that its doorway joins.
    pub fn rooms_at(&self, point: Vec2) -> [usize; 2] {
        match self.map.get(TILES.at(point)) {
            Some(Ground::Room(room)) => [room; 2],
            Some(Ground::Doorway(doorway)) => self.doorways[doorway].rooms,
            _ => [0; 2],
        }
    }

    /// For each room, whether any of it may show from `eye`, within a quarter turn round `ahead`.
    pub fn in_sight(&self, eye: Vec2, ahead: Vec2) -> Vec<bool> {
        let mut shown = vec![false; self.rooms.len()];
        for room in self.rooms_at(eye) {
            self.look_on(room, eye, [ahead - ahead.perp(), ahead + ahead.perp()], &mut shown);
        }
        shown
    }

    fn look_on(&self, room: usize, eye: Vec2, wedge: Wedge, shown: &mut [bool]) {
        shown[room] = true;
        for doorway in self.rooms[room].doorways.iter().map(|number| &self.doorways[*number]) {
            let side = usize::from(doorway.rooms[0] == room);
            let out = doorway.through.as_vec2() * if side == 1 { 1.0 } else { -1.0 };
            let middle = TILES.center(doorway.tile) - eye;
            let jambs = [-0.5, 0.5].map(|share| middle + out.perp() * share * TILE);
            if middle.dot(out) > 0.0
                && let Some(narrower) = overlap(wedge, jambs)
            {
                self.look_on(doorway.rooms[side], eye, narrower, shown);
            }
        }
    }
}

fn overlap(a: Wedge, b: Wedge) -> Option<Wedge> {
    let holds = |[from, to]: Wedge, way: Vec2| from.perp_dot(way) >= 0.0 && way.perp_dot(to) >= 0.0;
    let edge = |end: usize| match (holds(a, b[end]), holds(b, a[end])) {
        (true, _) => Some(b[end]),
        (_, true) => Some(a[end]),
        _ => None,
    };
    Some([edge(0)?, edge(1)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> impl Iterator<Item = Dungeon> {
        (0..60)
            .map(|seed| Dungeon::new(Plan { seed, side: [17, 25, 27, 51, 81][seed as usize % 5] }))
    }

    fn open_tiles(map: &Grid<Ground>) -> Vec<Tile> {
        let all = (0..map.side * map.side).map(|index| ivec2(index % map.side, index / map.side));
        all.filter(|tile| map.is_open(*tile)).collect()
    }

    #[test]
    fn every_floor_tile_is_reachable_and_the_border_is_solid() {
        for Dungeon { plan, map, rooms, .. } in samples() {
            let routes = map.routes_to(rooms[0].first);
            for tile in open_tiles(&map) {
                assert!(tile.min_element() > 0 && tile.max_element() < plan.side - 1, "{plan:?}");
                assert!(routes.steps(tile).is_some(), "{plan:?} {tile}");
            }
        }
    }

    #[test]
    fn rooms_are_small_and_each_doorway_joins_two_between_walls() {
        for dungeon in samples() {
            for room in &dungeon.rooms {
                let size = room.last - room.first + 1;
                assert!(size.min_element() >= 3 && size.max_element() <= 7, "{size}");
            }
            for Doorway { tile, through, rooms } in &dungeon.doorways {
                let ends = [-1, 1].map(|side| dungeon.map.get(*tile + *through * side).unwrap());
                assert_eq!(ends, rooms.map(Ground::Room));
                assert!(
                    [-1, 1].iter().all(|side| !dungeon.map.is_open(*tile + through.perp() * *side))
                );
            }
        }
    }

    #[test]
    fn whatever_a_ray_reaches_is_in_a_room_in_sight_and_most_rooms_are_not() {
        for dungeon in samples() {
            let mut rng = Rng::new(dungeon.plan.seed);
            let open = open_tiles(&dungeon.map);
            let mut hidden = 0;
            for _ in 0..20 {
                let eye = TILES.center(*rng.pick(&open)) + rng.direction().xz() * 0.95;
                let ahead = Vec2::from_angle(rng.range(0.0..7.0));
                let shown = dungeon.in_sight(eye, ahead);
                for _ in 0..40 {
                    let way = Vec2::from_angle(rng.range(-0.78..0.78)).rotate(ahead);
                    let wall = dungeon.map.stone(lifted(eye, 1.0), lifted(way, 0.0));
                    let end = eye + way * (wall.distance - 0.001);
                    assert!(
                        dungeon.map.is_clear(eye, end) && !dungeon.map.is_clear(eye, end + way)
                    );
                    assert!(dungeon.rooms_at(end).iter().any(|room| shown[*room]), "{eye} {way}");
                }
                hidden += shown.iter().filter(|shown| !**shown).count();
            }
            assert!(hidden > 10 * dungeon.rooms.len());
        }
    }
}
