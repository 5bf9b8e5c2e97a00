// Makes the sites that the tests play.

import { execFileSync } from "node:child_process";
import path from "node:path";

import { FOLDER, GAMES, SITES } from "./harness.mjs";

const examples = ["materials", "metals", "outdoors", "lights", "glass", "mirrors", "models", "effects", "programs", "surfaces", "sprites", "board", "physics", "platformer", "menus", "characters"];
const env = { ...process.env, CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? path.dirname(FOLDER) };
const sites = {
  starter: ["starter"],
  games: GAMES,
  visitor: ["tests/plugins/examples/visitor.rs", "--assets=assets/examples"],
  examples: [...examples.map((name) => `examples/${name}.rs`), "--assets=assets/examples"],
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sites)) {
  execFileSync(process.env.CABINET, ["export", ...sites[name], "--web", "--out", path.join(SITES, name)], { env, stdio: "inherit" });
}
