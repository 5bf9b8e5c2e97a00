// Keys, mouse, pads and sound, and what a browser does to a game.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, decode, isRed, launch, runOnDesktop, serve, until } from "./harness.mjs";

const [browser, { origin }] = [await launch(), await serve((name, response) => name === "/blank.html" && response.end("<!doctype html>"))];
after(() => browser.close());
const [VISITOR, PAUSE_ITEMS] = [`${origin}/visitor/`, { restart: 1, menu: 2, controls: 4, settings: 5, screenshot: 6, replay: 7 }];

async function playing(t, query = "", options = {}) {
  const tab = await Tab.open(t, browser, VISITOR + query, options);
  await tab.play();
  return tab;
}

/** Pads that a test works through `window.pads`, since a browser cannot be given real ones. */
function mockPads() {
  const button = () => Object.defineProperties(Object.create(GamepadButton.prototype), {
    value: { value: 0, writable: true }, pressed: { get() { return this.value > 0; } },
  });
  const pad = (index) => Object.defineProperties(Object.create(Gamepad.prototype), Object.getOwnPropertyDescriptors({
    index, id: `Pad ${index}`, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, button),
  }));
  window.pads = [pad(0), pad(1)];
  navigator.getGamepads = () => window.pads;
}

/** Notes the loudest sample that has been queued, and how often the queue has had a gap or an overlap. */
function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  let end;
  Object.assign(window, { loudest: 0, buffers: 0, joints: 0 });
  AudioBufferSourceNode.prototype.start = function (when) {
    window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0).map(Math.abs));
    window.joints += Math.abs(when - end) < 0.1 / this.context.sampleRate;
    window.buffers += this.context.state === "running";
    end = when + this.buffer.duration;
    return start.call(this, when);
  };
}

test("what keys and mouse did is in the downloaded replay, which the desktop plays exactly", async (t) => {
  const tab = await playing(t);
  await until("the pointer's lock", () => tab.read("!!document.pointerLockElement"));
  await tab.page.keyboard.down("d");
  await tab.hears("it walks right");
  await tab.page.keyboard.up("d");
  await tab.page.mouse.move(600, 300, { steps: 4 });
  await tab.hears("it turns right");
  await tab.press("Space");
  await tab.hears("player 0 jumps, which makes 1");
  await tab.page.mouse.click(600, 300);
  await tab.hears("player 0 jumps, which makes 2");

  await tab.pickFromPause(PAUSE_ITEMS.replay);
  const report = runOnDesktop("visitor", "visitor", "--replay", await tab.downloaded(".replay"));
  assert.deepEqual([report.difference, report.ticks, report.state.jumps], [null, await tab.tick(), 2]);
  assert.ok(report.state.walked > 0 && report.state.turned > 0 && report.state.ship_size[0] > 0);
  await tab.press("ArrowUp", "Enter");
  assert.ok(isRed(decode(fs.readFileSync(await tab.downloaded(".png"))).at(0.5, 0.5)));
  assert.deepEqual(tab.troubles, []);
});

test("Backspace rewinds, and a key can be changed for good", async (t) => {
  const tab = await playing(t);
  await tab.playsOn(90);
  const before = await tab.tick();
  await tab.page.keyboard.down("Backspace");
  await tab.shows((it) => it.game.tick < before - 40);
  await tab.page.keyboard.up("Backspace");

  await tab.press("F1", "ArrowLeft", "ArrowDown", "ArrowDown", "Enter", "j");
  await tab.page.reload();
  await tab.play();
  await tab.press("j");
  await tab.hears("player 0 jumps, which makes 1");
});

test("a real Esc frees the pointer and pauses, Resume locks it again, and F11 fills the screen", async (t) => {
  const real = await launch({ hasWindow: true });
  const tab = await Tab.open(t, real, VISITOR);
  t.after(() => real.close());
  const is = (expression) => until(expression, () => tab.read(expression));
  await tab.isReady();
  real.xdotool("mousemove", 300, 300, "click", 1);
  await is("!!document.pointerLockElement");
  real.xdotool("mousemove_relative", 30, 0);
  await tab.hears("it turns right");
  real.xdotool("key", "Escape");
  await tab.shows((it) => it.game.cover === "pause");
  await is("!document.pointerLockElement");
  real.xdotool("key", "Return");
  await is("!!document.pointerLockElement");
  await tab.playsOn();

  await tab.press("F11");
  await is("!!document.fullscreenElement");
  await tab.read("document.exitFullscreen()");
  await is("new TextDecoder().decode(cabinetStorage.read('settings.toml')).includes('full_screen = false')");
});

test("in another origin's frame, keys return with a click and never scroll the page", async (t) => {
  const outer = await serve((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(
    `<body style="margin: 0; height: 5000px"><iframe src="${origin}/starter/" width=480 height=270></iframe>`,
  ));
  const tab = await Tab.open(t, browser, outer.origin);
  tab.frame = await until("the frame", () => tab.page.frames().find((it) => it.url().includes("starter")));
  await tab.play();
  await tab.page.mouse.click(580, 320);
  await tab.shows((it) => !it.has_focus);
  await tab.page.mouse.click(200, 100);
  await tab.shows((it) => it.has_focus);
  await tab.press("Space", "ArrowDown", "PageDown", "End");
  await tab.page.mouse.wheel({ deltaY: 300 });
  await tab.playsOn(20);
  await tab.press("Escape");
  await tab.shows((it) => it.game.cover === "pause");
  assert.equal(await tab.page.evaluate("scrollY"), 0);
});

test("two pads share a split screen", async (t) => {
  const tab = await playing(t, "?players=2", { before: mockPads });
  const picture = await tab.picture("split-screen");
  assert.deepEqual([0.27, 0.52, 0.77].map((y) => isRed(picture.at(0.5, y))), [true, false, true]);
  await tab.read("pads[1].buttons[0].value = 1");
  await tab.hears("player 1 jumps, which makes 1");
  await tab.read("pads[0].axes[0] = -1");
  await tab.hears("it walks left");
  await tab.read("pads[0].buttons[9].value = 1");
  await tab.shows((it) => it.game.cover === "pause");
});

test("sound starts with the click, has no seams, and stops in the pause", async (t) => {
  const strict = await launch({ flags: ["--autoplay-policy=document-user-activation-required"] });
  const tab = await Tab.open(t, strict, VISITOR, { before: listen });
  t.after(() => strict.close());
  await tab.isReady();
  assert.equal(await tab.read("buffers"), 0);
  await tab.play();
  await until("music", () => tab.read("loudest > 0.02 && joints > 50"));
  assert.ok(await tab.read("joints > 0.8 * buffers"));
  await tab.press("Escape");
  await until("silence", async () => {
    const before = await tab.read("buffers");
    await sleep(500);
    return before === (await tab.read("buffers"));
  });
  assert.deepEqual(tab.troubles, []);
});

test("a hidden tab owes no time", async (t) => {
  const tab = await playing(t);
  await tab.playsOn();
  const other = await tab.context.newPage();
  await other.bringToFront();
  await until("it to be hidden", () => tab.read("document.hidden"));
  const before = await tab.tick();
  await sleep(3000);
  await tab.read(`addEventListener("visibilitychange", () => requestAnimationFrame(() => requestAnimationFrame(() =>
    requestAnimationFrame(() => (window.onReturn = cabinetFrameStatus.game.tick)))))`);
  await tab.page.bringToFront();
  assert.ok((await until("frames", () => tab.read("window.onReturn"))) < before + 60);
});

test("after a lost context the picture and its words return, with the game paused", async (t) => {
  const tab = await playing(t);
  await tab.playsOn();
  await tab.read("(window.loser = document.getElementById('screen').getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()");
  await tab.shows((it) => it.game.cover === "pause");
  await tab.read("loser.restoreContext()");
  await until("the menu's lit button", async () => (await tab.picture()).data.some((part, at, all) => at % 4 === 0 && part === 255 && all[at + 1] === 196));
  await tab.press("Enter");
  await tab.playsOn();
  assert.ok(isRed((await tab.picture()).at(0.5, 0.5)));
});

test("the picture follows the size and the density of the page", async (t) => {
  const dense = await launch({ flags: ["--force-device-scale-factor=1.5"] });
  const tab = await Tab.open(t, dense, VISITOR);
  t.after(() => dense.close());
  await tab.play();
  for (const [width, height] of [[500, 400], [2, 2], [300, 600]]) {
    await tab.page.setViewport({ width, height, deviceScaleFactor: 1.5 });
    const size = "['width', 'height'].map((side) => document.getElementById('screen')[side]).join()";
    await until(`${width} by ${height}`, async () => (await tab.read(size)) === `${1.5 * width},${1.5 * height}`);
    await tab.playsOn();
  }
  assert.ok(isRed((await tab.picture()).at(0.5, 0.5)));
});

test("a save, a result and a keepsake each survive a reload", async (t) => {
  const tab = await playing(t);
  await tab.press("Space");
  await tab.playsOn(130);
  const before = await tab.tick();
  await tab.page.reload();
  await tab.isReady();
  // The worker may get no time to answer, and then the last snapshot is what is saved.
  assert.ok((await tab.tick()) >= before - 60);
  await tab.play();
  await tab.press("Space");
  await tab.hears("player 0 jumps, which makes 2");
  await tab.press("x");
  await tab.shows((it) => it.game.outcome === "won");

  await tab.page.reload();
  await tab.hears("wins 1");
  await tab.play();
  await tab.pickFromPause(PAUSE_ITEMS.menu);
  await tab.shows((it) => it.launcher?.results === 1);
});

test("what release 1.1 left in a site's storage is played on from", async (t) => {
  const files = JSON.parse(fs.readFileSync(new URL("../frozen/1.1/page.json", import.meta.url)));
  const tab = await Tab.open(t, browser, `${origin}/blank.html`);
  await tab.page.evaluate((files) => new Promise((done) => {
    const request = indexedDB.open("cabinet", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files");
      for (const [path, text] of Object.entries(files)) store.put(Uint8Array.from(atob(text), (it) => it.charCodeAt(0)), path);
    };
    request.onsuccess = () => done(request.result.close());
  }), files);
  await tab.page.goto(VISITOR);
  await tab.isReady();
  assert.ok((await tab.tick()) >= 60);
  await tab.play();
  await tab.press("Space");
  await tab.hears("player 0 jumps, which makes 2");
  await tab.pickFromPause(PAUSE_ITEMS.restart);
  await tab.hears("wins 1");
  await tab.playsOn();
  await tab.pickFromPause(PAUSE_ITEMS.menu);
  await tab.shows((it) => it.launcher?.results === 1);
});

test("two tabs lose none of each other's results", async (t) => {
  const first = await playing(t);
  const second = await playing(t, "", { context: first.context });
  for (const tab of [second, first]) {
    await tab.page.bringToFront();
    await tab.settles();
    if ((await tab.shows((it) => it.has_focus)).game.cover) await tab.tap("Resume");
    await tab.playsOn();
    await tab.press("x");
    await tab.shows((it) => it.game.outcome === "won");
  }
  await first.pickFromPause(PAUSE_ITEMS.menu);
  await first.shows((it) => it.launcher?.results === 2);
});

for (const [trouble, before] of [
  ["refused", () => Object.defineProperty(window, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } })],
  ["full", undefined],
]) {
  test(`with storage ${trouble}, play goes on with one notice`, async (t) => {
    const tab = await Tab.open(t, browser, "about:blank", { before });
    const own = await serve();
    await tab.read("0");
    await tab.page.goto(`${own.origin}/visitor/LICENCES.txt`);
    await tab.session.send("Storage.overrideQuotaForOrigin", { origin: own.origin, quotaSize: 1 });
    await tab.page.goto(`${own.origin}/visitor/`);
    await tab.play();
    await tab.press("x");
    await tab.shows((it) => it.game.outcome === "won");
    await until("the notice", () => tab.troubles.length);
    await tab.picture(`storage-${trouble}`);
    await tab.pickFromPause(PAUSE_ITEMS.restart);
    await tab.hears("wins 1");
    assert.match(tab.troubles.join("|"), /^this browser's storage is refused or full[^|]*$/);
  });
}

test("a screen reader is told of the focus, and the picture is corrected for colour and against flashes", async (t) => {
  const tab = await playing(t);
  const spoken = (words) => until(words, async () => (await tab.read("document.getElementById('spoken').textContent")) === words);
  const [, , blue] = (await tab.picture()).at(0.5, 0.5);
  await tab.pickFromPause(PAUSE_ITEMS.settings);
  await spoken("Volume: 100%");
  await tab.press("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight");
  await spoken("Less flashing and motion: on");
  await tab.press("Escape", "Escape");
  await tab.playsOn(30);
  assert.ok((await tab.picture()).at(0.5, 0.5)[2] > blue + 40);
  assert.deepEqual(tab.troubles, []);
});
