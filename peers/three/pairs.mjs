// Has Cabinet draw each model, and then serves it on loopback to a page that draws it with three.js.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { show } from "./page.mjs";

const [corpus, target, ...flags] = process.argv.slice(2);
const work = fs.mkdtempSync(path.join(os.tmpdir(), "pairs-"));
const [assets, out] = [path.join(work, "assets"), path.join(target, "pairs")];
process.on("exit", () => fs.rmSync(work, { recursive: true, force: true, maxRetries: 9 }));
fs.cpSync(corpus, assets, { recursive: true });
const files = fs.readdirSync(assets, { recursive: true }).sort();
const sky = files.find((file) => file.endsWith(".hdr"));
const cabinet = (...words) => JSON.parse(execFileSync(path.join(target, "debug/cabinet"), [...words, "--json"]));

const views = files.filter((file) => /\.(glb|gltf)$/.test(file)).map((model) => {
  const { min, max, animations } = cabinet("inspect", path.join(assets, model));
  const subject = min.map((low, axis) => (low + max[axis]) / 2);
  const size = Math.hypot(...min.map((low, axis) => max[axis] - low));
  const eye = [0.65, 0.55, 1.15].map((way, axis) => subject[axis] + way * size);
  const clip = animations[Math.floor(animations.length / 2)];
  const view = { model, sky, eye, subject, lights: 1, ...(clip && { clip }) };
  const lines = Object.entries(view).map(([word, value]) => `${word} ${[value].flat().join(" ")}\n`);
  fs.writeFileSync(path.join(assets, "view.txt"), lines.join(""));
  const viewer = path.join(target, "debug/examples/libviewer.so");
  const picture = path.join(assets, `${model}.shot.png`);
  cabinet("run", viewer, "--assets", assets, "--ticks=15", "--size=640x640", "--screenshot", picture, ...flags);
  return { ...view, seconds: 15 / 60 };
});

await show({
  page: "pairs.html",
  folders: { three: path.join(out, "node_modules/three"), assets },
  data: views,
  flags: ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  save: (model, pair) => fs.writeFileSync(path.join(out, `${path.parse(model).name}.png`), pair),
});
