// From a link to the first frame, on servers and in browsers that do not help.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { FOLDER, SITES, Tab, isRed, launch, packageOf, serve, until } from "./harness.mjs";

const [browser, { origin, asked }] = [await launch(), await serve()];
after(() => browser.close());
const zipOf = (site) => path.join(SITES, `${site}.zip`);

test("the starter's zip is the folder, with the page at its top, and is under 4 MB", () => {
  const zipped = execFileSync("unzip", ["-Z1", zipOf("starter")], { encoding: "utf8" }).trim().split("\n");
  const written = fs.readdirSync(path.join(SITES, "starter"), { recursive: true }).filter((it) => it !== "files");
  assert.deepEqual(zipped.sort(), written.sort());
  assert.ok(zipped.includes("index.html") && fs.statSync(zipOf("starter")).size < 4e6);
  assert.match(fs.readFileSync(path.join(SITES, "starter/LICENCES.txt"), "utf8"), /==== egui-[^]*SIL OPEN FONT|SIL OPEN FONT[^]*==== egui-/i);
});

test("it runs below the root with no headers and wrong types, waits for one click, and asks no other server", async (t) => {
  const tab = await Tab.open(t, browser, "about:blank");
  const wanted = [];
  tab.page.on("request", (request) => wanted.push(request.url()));
  await tab.page.goto(`${origin}/starter/`);
  await tab.isReady();
  assert.deepEqual(await tab.read("[crossOriginIsolated, typeof SharedArrayBuffer]"), [false, "undefined"]);
  await tab.settles();
  assert.equal(await tab.tick(), 0);
  await tab.play();
  await tab.playsOn(30);
  assert.deepEqual(wanted.filter((it) => !it.replace("blob:", "").startsWith(`${origin}/`) && !it.startsWith("data:")), []);
  assert.deepEqual(tab.troubles, []);
});

test("the bar shows how much has come, and a download that breaks off says so", async (t) => {
  let cut;
  const slow = await serve((name, response) => {
    if (!name.endsWith(".lzma")) return false;
    const bytes = fs.readFileSync(path.join(SITES, name));
    response.write(bytes.subarray(0, bytes.length / 2));
    return (cut = () => response.end());
  });
  const tab = await Tab.open(t, browser, `${slow.origin}/starter/`, { size: "desktop" });
  const share = () => tab.read("document.getElementById('progress').position");
  await until("half of the bar", async () => (await share()) > 0.5);
  assert.ok((await share()) < 0.65);
  await tab.picture("cover-loading");
  cut();
  assert.match(await tab.failure(), /Cannot download .*only a part of it has come/);
});

test("each game of several is downloaded only when it is picked, and again if that failed", async (t) => {
  let isDown = true;
  const own = await serve((name, response) => isDown && name.endsWith(".cabinet") && response.writeHead(503).end());
  const packages = () => own.asked.filter((it) => it.endsWith(".cabinet")).map((it) => path.basename(it).split("-")[0]);
  const tab = await Tab.open(t, browser, `${own.origin}/games/`);
  await tab.play();
  await tab.press("ArrowRight");
  await tab.shows((it) => it.launcher.cards === 4 && it.launcher.selected === "undersea");
  assert.deepEqual(packages(), []);

  await tab.press("Enter");
  await tab.shows((it) => it.game?.is_stopped);
  await tab.picture("download-failed");
  isDown = false;
  await tab.pickFromPause(2);
  await tab.shows((it) => it.launcher);
  await tab.press("Enter");
  await tab.shows((it) => it.game?.tick > 0);
  assert.deepEqual(packages(), ["undersea", "undersea"]);
});

test("a title stays text", async (t) => {
  const title = "</title><img src=x onerror=document.title=1> & Co";
  const tab = await Tab.open(t, browser, `${origin}/visitor/`);
  await tab.isReady();
  const seen = await tab.read("[document.title, ...['title', 'about'].map((id) => document.getElementById(id).textContent)]");
  assert.deepEqual(seen, [title, title, '"></script><b>{{site}}']);
  assert.ok(!asked.includes("/visitor/x"));
});

test("a wrong address names the cause", async (t) => {
  for (const [query, words] of [
    ["games/?game=<b>pong", /one of these with \?game=: racer, undersea, maze, shooter/],
    ["starter/?seed=many", /seed=many, but that must be a whole number/],
    ["visitor/?ticks=5&set=colour=red&fbclid=1", /colour/],
  ]) {
    assert.match(await (await Tab.open(t, browser, `${origin}/${query}`)).failure(), words);
  }
});

test("opened from a file, it says to use --serve, and that works", async (t) => {
  const fromFile = await Tab.open(t, browser, `file://${SITES}/starter/index.html`, { size: "desktop" });
  assert.match(await fromFile.failure(), /--serve/);
  await fromFile.picture("cover-from-a-file");

  const [game, out] = [packageOf("starter", "starter"), path.join(FOLDER, "served")];
  const server = spawn(process.env.CABINET, ["export", game, "--web", "--out", out, "--serve=0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  let said = "";
  server.stdout.on("data", (part) => (said += part));
  const [address] = await until("its address", () => said.match(/http:\/\/127\.0\.0\.1:\d+\//));
  const tab = await Tab.open(t, browser, address);
  await tab.play();
  await tab.playsOn();
});

test("a browser with no WebGL 2 is told so, before the host is downloaded", async (t) => {
  const [bare, own] = [await launch({ flags: ["--disable-webgl2"] }), await serve()];
  const tab = await Tab.open(t, bare, `${own.origin}/starter/`, { size: "phone" });
  t.after(() => bare.close());
  assert.match(await tab.failure(), /needs WebGL 2/);
  await tab.picture("cover-no-webgl");
  assert.ok(!own.asked.some((it) => it.endsWith(".lzma")));
});

test("a page from the cache whose files are gone takes up the new export", async (t) => {
  let current = "starter";
  const own = await serve((name, response) => {
    const file = path.join(SITES, current, name);
    const headers = name.endsWith(".html") ? { "Content-Type": "text/html", "Cache-Control": "max-age=3600" } : { "Cache-Control": "no-store" };
    return fs.existsSync(file) && response.writeHead(200, headers).end(fs.readFileSync(file));
  });
  const tab = await Tab.open(t, browser, `${own.origin}/`);
  await tab.isReady();
  current = "visitor";
  await tab.page.goto("about:blank");
  await tab.page.goto(`${own.origin}/`).catch(() => {});
  await tab.hears("wins 0");
  await tab.play();
  assert.ok(isRed((await tab.picture()).at(0.5, 0.5)));
  assert.equal(own.asked.filter((it) => /starter-.*cabinet/.test(it)).length, 2, "the old page was tried");
});
