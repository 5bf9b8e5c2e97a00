// Serves the exported sites on loopback, and drives a browser at them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const FOLDER = process.env.CABINET_WEB_FOLDER;
export const SITES = path.join(FOLDER, "sites");
export const GAMES = ["racer", "undersea", "maze", "shooter"];
export const SIZES = {
  desktop: { width: 1280, height: 720 },
  small: { width: 640, height: 360 },
  phone: { width: 844, height: 390, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  upright: { width: 390, height: 844, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};
const PATIENCE_MILLISECONDS = 1000 * (process.env.PATIENCE ?? 90);
const MENU_GUARD_MILLISECONDS = 700;
const require = createRequire(FOLDER + "/");

export function cabinet(...words) {
  return execFileSync(process.env.CABINET, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] });
}

export function packageOf(site, game) {
  const files = path.join(SITES, site, "files");
  return path.join(files, fs.readdirSync(files).find((it) => it.startsWith(`${game}-`) && it.endsWith(".cabinet")));
}

/** What the desktop says of a site's own package, also if the game faults. */
export function runOnDesktop(site, game, ...flags) {
  try {
    return JSON.parse(cabinet("run", packageOf(site, game), "--json", ...flags));
  } catch (error) {
    return JSON.parse(error.stdout || assert.fail(error.stderr));
  }
}

/**
 * A server that knows nothing of games: it has no special headers, and every type but the page's is wrong.
 * `answer` may deal with a request itself, and then returns true.
 */
export async function serve(answer = () => false) {
  const asked = [];
  const server = http.createServer(async (request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    asked.push(name);
    if (await answer(name, response)) return;
    fs.readFile(path.join(SITES, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": name.endsWith(".html") ? "text/html" : "text/plain" });
      response.end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

export async function openDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  return { name: `:${String(await once(server.stdout, "data")).trim()}`, kill: () => server.kill() };
}

/** `hasWindow` gives it a display of its own, for what only a real window does. */
export async function launch({ browser = "chrome", flags = [], hasWindow = browser === "firefox" } = {}) {
  const display = hasWindow && await openDisplay();
  const env = { ...process.env, DISPLAY: display.name ?? "" };
  const options = browser === "firefox"
    ? { executablePath: "/usr/bin/firefox-esr", extraPrefsFirefox: { "webgl.force-enabled": true, "network.proxy.type": 0 } }
    : {
      executablePath: "/usr/bin/chromium",
      args: ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...flags],
    };
  const own = await require("puppeteer-core").launch({ browser, env, headless: !hasWindow, protocolTimeout: 600_000, ...options });
  own.process().on("exit", () => display && display.kill());
  own.xdotool = (...words) => execFileSync("xdotool", words.map(String), { env });
  return own;
}

export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MILLISECONDS; await sleep(40)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

/** One page, with storage of its own. */
export class Tab {
  /** What the console has said, and what of that is an error or a warning. */
  said = [];
  troubles = [];

  /** `before` is run in the page before its own scripts. `context` shares another tab's storage. */
  static async open(test, browser, address, { size = "small", before, context } = {}) {
    const tab = new Tab();
    tab.downloads = fs.mkdtempSync(path.join(FOLDER, "downloads-"));
    tab.context = context ?? await browser.createBrowserContext(browser.protocol === "cdp" ? { downloadBehavior: { policy: "allow", downloadPath: tab.downloads } } : {});
    test.after(async () => {
      if (!context) await tab.context.close();
      fs.rmSync(tab.downloads, { recursive: true });
    });
    const page = (tab.page = tab.frame = await tab.context.newPage());
    tab.size = SIZES[size];
    await page.setViewport(tab.size);
    page.on("console", (message) => {
      tab.said.push(...message.text().split("\n"));
      // Software rendering has remarks of its own on speed.
      if (["error", "warn"].includes(message.type()) && !/Performance|GPU stall/.test(message.text())) tab.troubles.push(message.text());
    });
    page.on("pageerror", (error) => tab.troubles.push(String(error)));
    await page.evaluateOnNewDocument("window.cabinetFrameStatus = null");
    if (before) await page.evaluateOnNewDocument(before);
    await page.goto(address, { waitUntil: "domcontentloaded" });
    return tab;
  }

  /** It is no gesture of the user's, as Puppeteer's own `evaluate` is. */
  async read(expression) {
    if (this.frame !== this.page || this.page.browser().protocol !== "cdp") return this.frame.evaluate(expression);
    this.session ??= await this.page.createCDPSession();
    return (await this.session.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true })).result.value;
  }

  /** Waits for a frame whose status passes, and returns that. */
  shows(passes) {
    return until(passes, async () => {
      const [status, failure] = await this.read("[window.cabinetFrameStatus, window.cabinetFailure]");
      assert.ok(!failure, failure);
      return status && passes(status) && status;
    });
  }

  async tick() {
    return (await this.shows((it) => it.game)).game.tick;
  }

  async playsOn(ticks = 5) {
    const from = await this.tick();
    await this.shows((it) => it.game.tick >= from + ticks);
  }

  /** Waits until the game has ended, and its menu takes a tap. */
  async ends() {
    await this.shows((it) => it.game.is_stopped);
    await sleep(MENU_GUARD_MILLISECONDS);
  }

  /** Waits for a line on the console, and forgets all up to it. */
  async hears(line) {
    await until(`"${line}"`, () => this.said.includes(line));
    this.said.splice(0, this.said.lastIndexOf(line) + 1);
  }

  failure() {
    return until("a failure", () => this.read("window.cabinetFailure").catch(() => {}));
  }

  async report() {
    await this.shows((it) => it.game);
    // The browser's own JSON would turn -0 into 0.
    return JSON.parse(await this.read(`JSON.stringify(cabinetReport, (_, it) => Object.is(it, -0) ? JSON.rawJSON("-0.0") : it)`));
  }

  async isReady() {
    await this.shows((it) => it.is_whole);
    await until("the play button", () => this.read("document.getElementById('cover').className === 'ready'"));
  }

  async play() {
    await this.isReady();
    await (this.size.hasTouch ? this.frame.tap("#play") : this.frame.click("#play"));
    await this.shows((it) => it.has_focus && !it.game?.is_counting);
  }

  /** Presses each key, with a frame after it. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settles();
    }
  }

  settles() {
    return this.read("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))))");
  }

  /** Picks the pause menu's item of this number, from 0. */
  async pickFromPause(item) {
    await this.press("Escape");
    await this.shows((it) => it.game.cover === "pause");
    await this.press(...Array(item).fill("ArrowDown"), "Enter");
  }

  /** Where one of the touch controls is, or some words of a menu. */
  async place(name) {
    const { game, words } = await this.shows((it) => it.words[name] || it.game?.touch[name]).catch(async () => {
      assert.fail(`"${name}" is not in ${await this.read("JSON.stringify({ ...cabinetFrameStatus, words: Object.keys(cabinetFrameStatus.words) })")}`);
    });
    const [left, top, right = left, bottom = top] = game?.touch[name] ?? words[name];
    return [(this.size.width * (left + right)) / 2, (this.size.height * (top + bottom)) / 2];
  }

  /** Takes a name for `place`, or a place. With no touch screen it is a click. */
  async tap(target) {
    const place = typeof target === "string" ? await this.place(target) : target;
    await (this.size.hasTouch ? this.page.touchscreen.tap(...place) : this.page.mouse.click(...place));
    await this.settles();
  }

  hasDownloaded(ending) {
    return fs.readdirSync(this.downloads).find((it) => it.endsWith(ending));
  }

  async downloaded(ending) {
    return path.join(this.downloads, await until(`a ${ending}`, () => this.hasDownloaded(ending)));
  }

  /** Also keeps it under a name, if one is given. `at` takes shares of the width and the height. */
  async picture(name) {
    const bytes = Buffer.from(await this.page.screenshot());
    if (name) {
      fs.mkdirSync(path.join(FOLDER, "pictures"), { recursive: true });
      fs.writeFileSync(path.join(FOLDER, "pictures", `${name}.png`), bytes);
    }
    return decode(bytes);
  }
}

export function decode(png) {
  const { width, height, data } = require("pngjs").PNG.sync.read(png);
  const at = (x, y) => [...data.subarray(4 * (Math.floor(y * height) * width + Math.floor(x * width))).subarray(0, 3)];
  return { width, height, data, at };
}

export const isRed = ([red, green, blue]) => red > 150 && green < 110 && blue < 110;
