// Has Cabinet draw each model, and then serves it on loopback to a page that draws it with three.js.

import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";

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

const folders = { page: import.meta.dirname, three: path.join(out, "node_modules/three"), assets };
const types = { ".html": "text/html", ".js": "text/javascript" };
const server = http.createServer(async (request, response) => {
  const url = new URL(request.url, "http://localhost");
  const [, folder, ...rest] = decodeURIComponent(url.pathname).split("/");
  const file = folder in folders && !rest.includes("..") ? path.join(folders[folder], ...rest) : "";
  if (request.method === "POST") {
    const body = Buffer.concat(await request.toArray());
    if (folder === "pair") fs.writeFileSync(path.join(out, `${path.parse(rest.at(-1)).name}.png`), body);
    else console.log(body.toString());
    if (folder === "done" || folder === "failed") end(folder === "done" ? 0 : 1);
  } else if (folder === "views") {
    response.write(JSON.stringify(views));
  } else if (fs.existsSync(file)) {
    response.setHeader("Content-Type", types[path.extname(file)] ?? "application/octet-stream");
    response.write(fs.readFileSync(file));
  } else {
    response.statusCode = 404;
  }
  response.end();
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = spawn("chromium", [
  "--headless", "--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
  "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  `--user-data-dir=${path.join(work, "browser")}`, `http://127.0.0.1:${server.address().port}/page/pairs.html`,
], { stdio: "ignore" });
let status = 1;
browser.on("exit", () => process.exit(status));
setTimeout(() => end(1), 600_000);

function end(result) {
  status = result;
  browser.kill();
}
