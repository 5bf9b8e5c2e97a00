// Times the town in three.js, in a window of Chromium that draws with the system's OpenGL.
//   node peers/three/town.mjs TARGET PROPS FRAMES [tuned] [PICTURE.png]
// TARGET is cargo's folder. It prints the renderer's name, and the median milliseconds of a frame, as JSON.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { show } from "./page.mjs";

const [target, ...words] = process.argv.slice(2);
const plan = JSON.parse(execFileSync(path.join(target, "peers/release/town-plan"), words, { maxBuffer: Infinity }));
await show({
  page: "town.html",
  folders: { three: path.join(target, "peers/node_modules/three"), assets: "assets/swarm" },
  data: plan,
  flags: [
    "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist", "--disable-gpu-vsync", "--disable-frame-rate-limit",
    "--kiosk", "--no-first-run", "--test-type", "--window-position=0,0", `--window-size=${plan.size}`,
  ],
  save: (_, picture) => fs.writeFileSync(words.find((word) => word.endsWith(".png")), picture),
});
