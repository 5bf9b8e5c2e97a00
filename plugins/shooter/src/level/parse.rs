//! Reads a floor's file. Its lines first dig the rooms, and then fill them.

use plugin_api::lines::{self, Line};
use plugin_api::prelude::*;

use super::light::Space;
use super::{Ambush, Area, Cell, Cover, Footing, Level, Lock, Region, Room, SIDE};
use crate::kinds::Kind;
use crate::pickup::Item;
use crate::theme::{FLOORS, THEMES, Theme, WALLS};
use crate::tiles::{Grid, Tile};
use crate::weapons::Weapon;

/// A floor has at most so many rooms, and as many of each other kind of thing.
const MOST: usize = 64;
const HIGHEST_METRES: f32 = 30.0;
const LEAST_HEADROOM: f32 = 3.0;
/// The most metres that stairs climb in a tile.
const STEEPEST_RISE: f32 = 1.25;

const REGIONS: [(&str, Region); 3] =
    [("crypt", Region::Crypt), ("caverns", Region::Caverns), ("forge", Region::Forge)];
const WAYS: [(&str, IVec2); 4] =
    [("north", IVec2::NEG_Y), ("east", IVec2::X), ("south", IVec2::Y), ("west", IVec2::NEG_X)];
const KEYS: [(&str, Item); 2] = [("sun", Item::SunKey), ("moon", Item::MoonKey)];
const KEYWORDS: &[&str] = &[
    "place", "about", "par", "truce", "kit", "cinders", "windows", "air", "liquid", "stone",
    "light", "room", "cave", "rock", "ledge", "stairs", "pit", "pool", "gap", "bridge", "block",
    "column", "start", "exit", "door", "secret", "gate", "monster", "item", "keg", "vent", "web",
    "lamp", "ambush", "wave", "hint",
];

/// A level, as far as it has been read.
struct Draft {
    level: Level,
    /// For the rooms that follow.
    theme: Theme,
    lamps: Vec<Tile>,
    /// Each tile that something stands on, and its line.
    used: Vec<(Tile, usize)>,
}

pub fn level(text: &str, number: i32) -> Result<Level, String> {
    let mut draft =
        Draft { level: blank(number), theme: THEMES[0], lamps: Vec::new(), used: Vec::new() };
    lines::read(text, |line| draft.describe(line))?;
    draft.check()?;
    let mut level = draft.level;
    level.bends = level.bend_corners();
    level.space = Space::of(&level);
    level.lamps = level.place_lamps(&draft.lamps);
    Ok(level)
}

fn blank(number: i32) -> Level {
    Level {
        number,
        region: Region::Crypt,
        about: String::new(),
        par_seconds: 120.0,
        truce_seconds: 0,
        kit: Vec::new(),
        cells: Grid::new(SIDE, Cell::outside(Region::Crypt)),
        rooms: Vec::new(),
        start: (Tile::NEG_ONE, IVec2::X),
        exit: Tile::NEG_ONE,
        doors: Vec::new(),
        monsters: Vec::new(),
        items: Vec::new(),
        kegs: Vec::new(),
        ambushes: Vec::new(),
        hints: Vec::new(),
        vents: Vec::new(),
        webs: Vec::new(),
        cinder_seconds: None,
        has_windows: false,
        air: crate::theme::GLOOM,
        liquid: Color::ORANGE,
        lamps: Vec::new(),
        space: Space::default(),
        bends: Grid::new(0, Default::default()),
    }
}

impl Draft {
    /// Takes a line about the whole floor, or hands it on.
    fn describe(&mut self, line: &mut Line) -> Result<(), String> {
        let level = &mut self.level;
        match line.keyword() {
            "place" if !level.rooms.is_empty() => {
                return Err("`place` comes before the rooms".into());
            }
            "place" => {
                level.region = line.choice("the place", &REGIONS)?;
                level.cells = Grid::new(SIDE, Cell::outside(level.region));
            }
            "about" => level.about = line.rest("a sentence")?,
            "par" => level.par_seconds = line.number("a time in seconds", 1.0..=3600.0)?,
            "truce" => level.truce_seconds = line.number("a time in seconds", 0..=600)?,
            "cinders" => level.cinder_seconds = Some(line.number("a time in seconds", 1..=60)?),
            "air" => level.air = color(line)?,
            "liquid" => level.liquid = color(line)?,
            "windows" => level.has_windows = true,
            "kit" => {
                while line.has_more() {
                    level
                        .kit
                        .push(line.choice("a gun", &Weapon::ALL.map(|it| (it.specs().name, it)))?);
                }
            }
            "stone" => {
                self.theme.wall = line.choice("the wall", &WALLS)?;
                self.theme.floor = line.choice("the floor", &FLOORS)?;
            }
            "light" => (self.theme.flame, self.theme.shade) = (color(line)?, color(line)?),
            _ => return self.dig(line),
        }
        Ok(())
    }

    /// Takes a line that shapes the ground, or hands it on.
    fn dig(&mut self, line: &mut Line) -> Result<(), String> {
        let keyword = line.keyword();
        let is_oval = matches!(keyword, "cave" | "pool");
        match keyword {
            "room" | "cave" => {
                let (area, floor) = (area(line)?, height(line)?);
                let ceiling = match self.level.region {
                    Region::Forge => Cell::outside(Region::Forge).ceiling,
                    _ => {
                        line.number("the ceiling", floor + LEAST_HEADROOM..=2.0 * HIGHEST_METRES)?
                    }
                };
                let room = Some(self.level.rooms.len());
                add(&mut self.level.rooms, "rooms", [Room { area, theme: self.theme }])?;
                let cell = Cell { footing: Footing::Floor, floor, ceiling, room, cover: None };
                shaped(area, is_oval).for_each(|tile| self.level.cells.set(tile, cell));
            }
            "rock" => {
                let outside = Cell::outside(self.level.region);
                area(line)?.tiles().for_each(|tile| self.level.cells.set(tile, outside));
            }
            "ledge" | "bridge" => {
                let (area, floor) = (area(line)?, height(line)?);
                let footing = if keyword == "ledge" { Footing::Floor } else { Footing::Bridge };
                self.change(area.tiles(), |_, cell| Cell { footing, floor, ..cell })?;
            }
            "pit" | "pool" | "gap" => {
                let footing = if keyword == "gap" { Footing::Gap } else { Footing::Pit };
                self.change(shaped(area(line)?, is_oval), |_, cell| Cell { footing, ..cell })?;
            }
            "stairs" => {
                let (area, up, low) =
                    (area(line)?, line.choice("the way up", &WAYS)?, height(line)?);
                let length = area.size.dot(up.abs()) as f32;
                let rise =
                    (line.number("the top", low..=low + STEEPEST_RISE * length)? - low) / length;
                let foot = area.first + (area.size - 1) * (-up).max(IVec2::ZERO);
                self.change(area.tiles(), |tile, cell| Cell {
                    footing: Footing::Stairs(up, rise),
                    floor: low + rise * (tile - foot).dot(up) as f32,
                    ..cell
                })?;
            }
            "block" | "column" => {
                let cover = Some(if keyword == "block" { Cover::Block } else { Cover::Column });
                self.change(tiles(line)?.into_iter(), |_, cell| Cell { cover, ..cell })?;
            }
            _ => return self.fill(line),
        }
        Ok(())
    }

    /// Takes a line that puts something on the ground.
    fn fill(&mut self, line: &mut Line) -> Result<(), String> {
        let Self { level, used, lamps, .. } = self;
        let mut places = |line: &mut Line, tiles: Vec<Tile>| {
            used.extend(tiles.iter().map(|tile| (*tile, line.line_number())));
            tiles.into_iter()
        };
        match line.keyword() {
            "start" | "exit" => {
                let tile = tile(line)?;
                _ = places(line, vec![tile]);
                match line.keyword() {
                    "start" => level.start = (tile, line.choice("the way to face", &WAYS)?),
                    _ => level.exit = tile,
                }
            }
            "door" | "secret" | "gate" => {
                let lock = match (line.keyword(), level.ambushes.len()) {
                    ("door", _) => Lock::Key(line.choice("the key", &KEYS)?),
                    ("secret", _) => Lock::Secret,
                    (_, 0) => return Err("a gate comes after its `ambush`".into()),
                    (_, ambushes) => Lock::Gate(ambushes - 1),
                };
                let tiles = tiles(line)?;
                add(&mut level.doors, "doors", places(line, tiles).map(|tile| (lock, tile)))?;
            }
            "monster" => {
                let kind =
                    line.choice("the monster", &Kind::ALL.map(|it| (it.build().name, it)))?;
                let wave = level.ambushes.last_mut().and_then(|ambush| ambush.waves.last_mut());
                let (list, tiles) = (wave.unwrap_or(&mut level.monsters), tiles(line)?);
                add(list, "monsters at once", places(line, tiles).map(|tile| (kind, tile)))?;
            }
            "item" => {
                let (item, tiles) = (line.choice("the item", &Item::NAMES)?, tiles(line)?);
                add(&mut level.items, "items", places(line, tiles).map(|tile| (item, tile)))?;
            }
            keyword @ ("keg" | "vent" | "web" | "lamp") => {
                let list = match keyword {
                    "keg" => &mut level.kegs,
                    "vent" => &mut level.vents,
                    "web" => &mut level.webs,
                    _ => lamps,
                };
                let tiles = tiles(line)?;
                add(list, &format!("{keyword}s"), places(line, tiles))?;
            }
            "ambush" => {
                let ambush = Ambush { area: area(line)?, waves: vec![Vec::new()] };
                add(&mut level.ambushes, "ambushes", [ambush])?;
            }
            "wave" => {
                let ambush = level.ambushes.last_mut().ok_or("a wave comes after its `ambush`")?;
                add(&mut ambush.waves, "waves in an ambush", [Vec::new()])?;
            }
            "hint" => add(&mut level.hints, "hints", [(area(line)?, line.rest("a sentence")?)])?,
            _ => return Err(line.unknown(KEYWORDS)),
        }
        Ok(())
    }

    /// Changes those of the tiles that are in a room.
    fn change(
        &mut self,
        tiles: impl Iterator<Item = Tile>,
        change: impl Fn(Tile, Cell) -> Cell,
    ) -> Result<(), String> {
        let dug: Vec<Tile> = tiles.filter(|tile| self.level.cell(*tile).room.is_some()).collect();
        for &tile in &dug {
            let cell = change(tile, self.level.cell(tile));
            if cell.floor >= cell.ceiling {
                return Err(format!("at {} {} the floor is above the ceiling", tile.x, tile.y));
            }
            self.level.cells.set(tile, cell);
        }
        if dug.is_empty() { Err("there is no room there yet".into()) } else { Ok(()) }
    }

    /// Refuses a floor that cannot be finished.
    fn check(&self) -> Result<(), String> {
        let level = &self.level;
        if level.start.0.x < 0 || level.exit.x < 0 {
            return Err("a floor needs a `start` and an `exit`".into());
        }
        let mut locked = level.doors.clone();
        locked.retain(|(lock, _)| matches!(lock, Lock::Key(_)));
        let routes = loop {
            let shut: Vec<Tile> = locked.iter().map(|(_, tile)| *tile).collect();
            let routes = level.routes_from(level.start.0, &shut);
            let found = level.items.iter().filter(|(_, tile)| routes.steps(*tile).is_some());
            locked.retain(|(lock, _)| found.clone().all(|(item, _)| *lock != Lock::Key(*item)));
            if locked.len() == shut.len() {
                break routes;
            }
        };
        for &(tile, line) in &self.used {
            let cause = match routes.steps(tile) {
                _ if !level.cell(tile).is_firm() => "is not clear, level floor",
                None => "cannot be reached from the start with the keys that can",
                Some(_) => continue,
            };
            return Err(format!("line {line}: the tile {} {} {cause}", tile.x, tile.y));
        }
        Ok(())
    }
}

fn add<T>(list: &mut Vec<T>, what: &str, more: impl IntoIterator<Item = T>) -> Result<(), String> {
    list.extend(more);
    if list.len() > MOST { Err(format!("a floor has at most {MOST} {what}")) } else { Ok(()) }
}

fn tile(line: &mut Line) -> Result<Tile, String> {
    Ok(ivec2(line.number("a column", 1..=SIDE - 2)?, line.number("a row", 1..=SIDE - 2)?))
}

/// One or more.
fn tiles(line: &mut Line) -> Result<Vec<Tile>, String> {
    let mut tiles = vec![tile(line)?];
    while line.has_more() {
        tiles.push(tile(line)?);
    }
    Ok(tiles)
}

fn area(line: &mut Line) -> Result<Area, String> {
    let first = tile(line)?;
    let most = SIDE - 1 - first;
    let size = ivec2(line.number("a width", 1..=most.x)?, line.number("a depth", 1..=most.y)?);
    Ok(Area { first, size })
}

/// An area's tiles, or those of the oval that fits in it.
fn shaped(area: Area, is_oval: bool) -> impl Iterator<Item = Tile> {
    area.tiles().filter(move |tile| {
        let from_middle = ((tile - area.first) * 2 + 1 - area.size).as_vec2() / area.size.as_vec2();
        !is_oval || from_middle.length_squared() <= 1.0
    })
}

fn height(line: &mut Line) -> Result<f32, String> {
    line.number("a height", 0.0..=HIGHEST_METRES)
}

fn color(line: &mut Line) -> Result<Color, String> {
    let word = line.word("a colour")?;
    let hex = u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 6);
    hex.map(Color::hex).ok_or_else(|| format!("a colour is six hex digits, not \"{word}\""))
}

#[cfg(test)]
mod tests {
    const HALL: &str = "room 1 1 9 1 0 3\nstart 1 1 east\nexit 9 1\n";

    #[test]
    fn a_floor_that_cannot_be_built_or_finished_is_refused_by_its_line() {
        let crowd = format!("keg{}", " 2 1".repeat(65));
        for (lines, cause) in [
            ("item health 5 5", "line 4: the tile 5 5 is not clear, level floor"),
            ("pit 5 1 1 1", "line 3: the tile 9 1 cannot be reached"),
            ("ledge 5 1 1 1 0.5", "line 3: the tile 9 1 cannot be reached"),
            ("door sun 4 1\nitem sun-key 6 1", "line 3: the tile 9 1 cannot be reached"),
            ("stairs 4 1 1 1 east 0 2", "line 4: the top is a number from 0 to 1.25"),
            ("ledge 5 1 1 1 4", "line 4: at 5 1 the floor is above the ceiling"),
            ("room 40 1 9 1 0 3", "line 4: a width is a whole number from 1 to 7"),
            ("column 20 20", "line 4: there is no room there yet"),
            ("gate 4 1", "line 4: a gate comes after its `ambush`"),
            ("light red 000000", "line 4: a colour is six hex digits"),
            (&crowd, "line 4: a floor has at most 64 kegs"),
        ] {
            let error = super::level(&format!("{HALL}{lines}"), 1).err().unwrap_or_default();
            assert!(error.starts_with(cause), "{lines}: {error}");
        }
        assert!(
            super::level(&format!("{HALL}door sun 6 1\nitem sun-key 4 1\ngap 2 1 1 1"), 1).is_ok()
        );
        assert!(super::level("", 1).is_err());
    }
}
