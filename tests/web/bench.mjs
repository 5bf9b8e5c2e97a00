// The benchmark of `scripts/bench-web`. Each figure is the median of ROUNDS rounds, in which the two sides take turns.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { GAMES, SITES, Tab, cabinet, launch, openDisplay, packageOf, serve, until } from "./harness.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const [WARM_UP_MILLISECONDS, MEASURED_MILLISECONDS] = [4000, 6000];
const { origin } = await serve();
const median = (all) => all.sort((a, b) => a - b)[(all.length - 1) >> 1];

/** Has `work` use a browser that has finished starting, as a visitor's has, and has cached nothing. */
async function withTab(before, address, work) {
  const [browser, endings] = [await launch(), []];
  await sleep(WARM_UP_MILLISECONDS);
  const tab = await Tab.open({ after: (ending) => endings.push(ending) }, browser, address, { size: "desktop", before });
  const result = await work(tab, browser);
  for (const ending of endings) await ending();
  await browser.close();
  return result;
}

/** The processor time of every thread of these processes, for each frame that passes, in milliseconds. */
async function workForFrame(processes, frames) {
  const threads = () => processes.flatMap((id) => fs.readdirSync(`/proc/${id}/task`).map((it) => `/proc/${id}/task/${it}/schedstat`));
  const spent = () => threads().reduce((sum, file) => sum + Number(fs.readFileSync(file, "utf8").split(" ")[0]) / 1e6, 0);
  await sleep(WARM_UP_MILLISECONDS);
  const [firstFrame, firstTime] = [await frames(), spent()];
  await sleep(MEASURED_MILLISECONDS);
  const [time, count] = [spent() - firstTime, (await frames()) - firstFrame];
  return { work: time / count, rate: (1000 * count) / MEASURED_MILLISECONDS };
}

/** Each draw is still sent, but with no vertices. Chromium's own switches for this do nothing with SwiftShader. */
function drawNothing() {
  const gl = WebGL2RenderingContext.prototype;
  for (const [name, count] of [["drawArrays", 2], ["drawElements", 1], ["drawArraysInstanced", 2], ["drawElementsInstanced", 1]]) {
    const draw = gl[name];
    gl[name] = function (...all) {
      all[count] = 0;
      draw.apply(this, all);
    };
  }
}

// On both sides the driver is told to draw nothing, which leaves what would bound a frame with a good GPU.
function inPage(game) {
  const address = `${origin}/games/?game=${game}&seed=3&autopilot&quality=low`;
  return withTab(drawNothing, address, async (tab, browser) => {
    await tab.play();
    await tab.read("delete window.cabinetFrameStatus");
    const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
    const pages = processInfo.filter((it) => it.type === "renderer").map((it) => it.id);
    return workForFrame(pages, () => tab.read("cabinetFrames"));
  });
}

async function onDesktop(game) {
  const display = await openDisplay();
  const env = { ...process.env, DISPLAY: display.name, GALLIUM_NOOP: "1", CABINET_FRAME_STATUS: "1" };
  const flags = ["--seed=3", "--autopilot", "--quality=low"];
  const host = spawn(process.env.CABINET, ["play", packageOf("games", game), ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
  let [frames, isPlaying] = [0, false];
  host.stdout.on("data", (part) => {
    frames += String(part).split("\n").length - 1;
    isPlaying ||= /"tick":[1-9]/.test(part);
  });
  await until("the game", () => isPlaying);
  const children = fs.readdirSync(`/proc/${host.pid}/task`).flatMap((it) => fs.readFileSync(`/proc/${host.pid}/task/${it}/children`, "utf8").split(" "));
  const result = await workForFrame([host.pid, ...children.filter(Boolean)], () => frames);
  host.kill();
  await once(host, "exit");
  display.kill();
  return result;
}

function flatOut(game) {
  process.env.GALLIUM_NOOP = "1";
  const report = JSON.parse(cabinet("bench", packageOf("games", game), "--seed=3", "--headless", "--quality=low", "--json"));
  delete process.env.GALLIUM_NOOP;
  return report.frame_ms;
}

console.log(`the starter's zip: ${(fs.statSync(path.join(SITES, "starter.zip")).size / 1e6).toFixed(2)} MB`);
for (const address of ["starter/", "games/", ...GAMES.map((game) => `games/?game=${game}`)]) {
  const times = [];
  while (times.length < ROUNDS) {
    times.push(await withTab(undefined, `${origin}/${address}`, async (tab) => {
      await tab.isReady();
      return tab.read("performance.getEntriesByName('first frame')[0].startTime / 1000");
    }));
  }
  console.log(`${address}: the first frame after ${median(times).toFixed(2)} s`);
}
for (const game of GAMES) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push({ page: await inPage(game), desktop: await onDesktop(game), flat: flatOut(game) });
  const of = (pick) => median(rounds.map(pick));
  const [page, desktop] = ["page", "desktop"].map((side) => `${of((it) => it[side].work).toFixed(2)} ms at ${of((it) => it[side].rate).toFixed(0)} a second`);
  const [paced, flat] = [of((it) => it.page.work / it.desktop.work), of((it) => it.page.work / it.flat)].map((it) => it.toFixed(2));
  console.log(`${game}: a page ${page}, a window ${desktop} (${paced}), \`bench\` ${of((it) => it.flat).toFixed(2)} ms (${flat})`);
}
