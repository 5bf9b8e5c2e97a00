//! A whole turn-based game, played by clicking on pieces: Breakthrough, against the computer or
//! another player.

use plugin_api::math::sin_cos;
use plugin_api::prelude::*;

const PICK: Control = Control::new("pick").key(Key::MouseLeft).help("Pick a piece, then a square");
const RULES: &str = "Step ahead or slantwise. Capture slantwise only. Reach the far row to win.";
const SIZE: i32 = 6;
const SQUARES: Tiles = Tiles::new(1.0);
const CENTER: Vec3 = vec3(3.0, 0.0, 3.0);
const NAMES: [&str; 2] = ["Ivory", "Crimson"];
const COLORS: [Color; 2] = [Color::hex(0xf4e8cc), Color::hex(0xb01c28)];
/// The way that each side moves along Z.
const AHEAD: [i32; 2] = [-1, 1];
const MOVE_SECONDS: f32 = 0.35;

#[derive(Serialize, Deserialize)]
struct Board {
    /// The square and the side of each piece.
    pieces: Vec<(IVec2, usize)>,
    turn: usize,
    picked: Option<IVec2>,
    hovered: Option<IVec2>,
    /// From where, to where, and when.
    last: Option<(IVec2, IVec2, f32)>,
}

fn squares() -> impl Iterator<Item = IVec2> {
    (0..SIZE * SIZE).map(|number| ivec2(number % SIZE, number / SIZE))
}

fn above(square: IVec2, height: f32) -> Vec3 {
    lifted(SQUARES.center(square), height)
}

fn is_goal(square: IVec2, side: usize) -> bool {
    !(0..SIZE).contains(&(square.y + AHEAD[side]))
}

impl Board {
    fn side_on(&self, square: IVec2) -> Option<usize> {
        self.pieces.iter().find(|piece| piece.0 == square).map(|piece| piece.1)
    }

    /// Each move, from and to, that the side whose turn it is may make.
    fn moves(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let own = self.pieces.iter().filter(|piece| piece.1 == self.turn);
        own.flat_map(|(from, side)| (-1..=1).map(move |x| (*from, from + ivec2(x, AHEAD[*side]))))
            .filter(|(_, to)| to.min_element() >= 0 && to.max_element() < SIZE)
            .filter(|(from, to)| {
                self.side_on(*to).is_none_or(|side| side != self.turn && from.x != to.x)
            })
    }

    /// It wins if it can, then stops the foremost enemy, and else advances where it is safe.
    fn best_move(&self, seed: u64) -> Option<(IVec2, IVec2)> {
        let (mut rng, ahead) = (Rng::new(seed), AHEAD[self.turn]);
        self.moves().max_by_key(|&(_, to)| {
            let progress = if ahead > 0 { to.y } else { SIZE - 1 - to.y };
            let is_enemy = |square| self.side_on(square) == Some(1 - self.turn);
            let is_exposed = [-1, 1].into_iter().any(|x| is_enemy(to + ivec2(x, ahead)));
            1000 * i32::from(is_goal(to, self.turn))
                + (60 - 10 * progress) * i32::from(is_enemy(to))
                - 15 * i32::from(is_exposed)
                + progress
                + rng.range(0..5)
        })
    }

    fn play(&mut self, ctx: &mut Context, (from, to): (IVec2, IVec2)) {
        let is_capture = self.side_on(to).is_some();
        if is_capture && self.turn < ctx.players() {
            ctx.add_score_for(self.turn, 1);
        }
        self.pieces.retain(|piece| piece.0 != from && piece.0 != to);
        self.pieces.push((to, self.turn));
        ctx.play("chime.wav").pitch(if is_capture { 1.0 } else { 0.5 });
        (self.last, self.picked) = (Some((from, to, ctx.time())), None);
        let mover = self.turn;
        self.turn = 1 - mover;
        if is_goal(to, mover) || self.moves().next().is_none() {
            for player in 0..ctx.players() {
                ctx.finish(player, if player == mover { Outcome::Won } else { Outcome::Lost });
            }
        }
    }
}

impl Game for Board {
    const INFO: Info =
        Info::new("Breakthrough").about(RULES).controls(&[PICK]).pointer().players(2);
    /// A piece has the tag of its square.
    type Tag = IVec2;

    fn start(_: &mut Context) -> Self {
        let homes = squares().filter(|square| !(2..SIZE - 2).contains(&square.y));
        let pieces = homes.map(|square| (square, usize::from(square.y < 2))).collect();
        Self { pieces, turn: 0, picked: None, hovered: None, last: None }
    }

    fn update(&mut self, ctx: &mut Context) {
        if self.turn >= ctx.players() {
            if self.last.is_some_and(|(.., time)| ctx.time() > time + 2.0 * MOVE_SECONDS)
                && let Some(best) = self.best_move(ctx.rng().bits())
            {
                self.play(ctx, best);
            }
            return;
        }
        let player = ctx.player(self.turn);
        self.hovered = ctx.cast::<IVec2>(player.pointer().ray()).map(|impact| impact.tag);
        if player.has_left() {
            ctx.win();
        } else if player.pressed(PICK) {
            match self.picked.zip(self.hovered) {
                Some(wish) if self.moves().any(|allowed| allowed == wish) => self.play(ctx, wish),
                _ => self.picked = self.hovered.filter(|it| self.side_on(*it) == Some(self.turn)),
            }
        }
    }

    fn colliders(&self, out: &mut Colliders<IVec2>) {
        for square in squares() {
            out.cuboid(square, above(square, -0.1), vec3(1.0, 0.2, 1.0)).fixed();
        }
        for (square, _) in &self.pieces {
            out.capsule(*square, above(*square, 0.42), 0.24, 0.84).fixed();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let gaze = Gaze::new(8.0 + 180.0 * frame.viewer() as f32, -48.0);
        frame.camera(Camera::orbit(CENTER.with_y(-0.4), gaze, 12.6).fov_degrees(36.0));
        frame.shadow_reach(20.0);
        frame.plane(CENTER.with_y(-0.4), 60.0, 60.0).color(Color::hex(0x174a38)).gloss(0.0);
        frame.cuboid(CENTER.with_y(-0.22), vec3(6.6, 0.36, 6.6)).color(Color::hex(0x3c2414));
        for square in squares() {
            let wood = Color::hex([0xd8b078, 0x7c4c28][square.element_sum() as usize % 2]);
            let light = if self.hovered == Some(square) { 0.3 } else { 0.0 };
            let tile = frame.cuboid(above(square, -0.1), vec3(0.98, 0.2, 0.98));
            tile.color(wood.mix(Color::WHITE, light)).gloss(0.4);
        }
        for &(square, side) in &self.pieces {
            let mut place = above(square, if self.picked == Some(square) { 0.25 } else { 0.0 });
            if let Some((from, _, time)) = self.last.filter(|last| last.1 == square) {
                let left = frame.freshness(time, MOVE_SECONDS);
                place = place.lerp(above(from, 0.0), left) + Vec3::Y * 2.0 * left * (1.0 - left);
            }
            frame.mesh("pawn", place, pawn).color(COLORS[side]).gloss(0.7);
        }
        for (_, to) in self.moves().filter(|(from, _)| self.picked == Some(*from)) {
            let ring = frame.shape(Shape::Torus, above(to, 0.02)).stretch(vec3(0.85, 0.2, 0.85));
            ring.color(Color::GREEN).glow(0.6);
        }
        frame.text(Anchor::TopLeft, format!("{} to move", NAMES[self.turn])).size(36.0).bold();
        frame.text(Anchor::BottomLeft, RULES).size(20.0).wrap(240.0);
        frame.text(Anchor::TopRight, format!("Captured {}", frame.score_of(frame.viewer())));
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let seed = self.last.map_or(0, |(.., time)| time.to_bits().into());
        if pilot.player() == self.turn
            && pilot.tick() % 20 == 10
            && let Some((from, to)) = self.best_move(seed)
        {
            let square = if self.picked == Some(from) { to } else { from };
            pilot.point(above(square, 9.0), above(square, 0.0));
            pilot.tap(PICK);
        }
    }
}

fn pawn() -> Mesh {
    let mut outline = vec![(0.34, 0.0), (0.34, 0.08), (0.25, 0.15), (0.14, 0.26), (0.1, 0.46)];
    outline.extend([(0.2, 0.5), (0.2, 0.53)]);
    let head = (0..=6).map(|step| sin_cos(0.5 + 0.44 * step as f32));
    outline.extend(head.map(|(sin, cos)| (0.17 * sin, 0.69 - 0.17 * cos)));
    Mesh::lathe(&outline)
}

export_game!(Board);
