// A page plays and draws as the desktop does.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";

import { FOLDER, GAMES, SITES, Tab, decode, isRed, launch, runOnDesktop, serve } from "./harness.mjs";

const { origin } = await serve();

/** The mean difference of two pictures, out of 255, over the part that the host's own words leave alone. */
function difference(a, b) {
  const end = 4 * a.width * Math.floor(0.75 * a.height);
  return a.data.subarray(0, end).reduce((sum, part, at) => sum + Math.abs(part - b.data[at]), 0) / (0.75 * end);
}

for (const name of ["chrome", "firefox"]) {
  describe(name, async () => {
    const browser = await launch({ browser: name });
    after(() => browser.close());

    for (const game of GAMES) {
      test(`${game} ends with the desktop's report`, async (t) => {
        const tab = await Tab.open(t, browser, `${origin}/games/?game=${game}&seed=3&autopilot&ticks=3000`);
        const desktop = runOnDesktop("games", game, "--seed=3", "--autopilot", "--ticks=3000");
        assert.ok(desktop.ticks > 500 && desktop.state_hash);
        assert.deepEqual(await tab.report(), desktop);
      });

      test(`a late stage of ${game} ends with the desktop's report`, async (t) => {
        const tab = await Tab.open(t, browser, `${origin}/games/?game=${game}&set=mode=campaign&set=level=8&autopilot&ticks=1200`);
        const desktop = runOnDesktop("games", game, "--set=mode=campaign", "--set=level=8", "--autopilot", "--ticks=1200");
        assert.ok(desktop.ticks > 500 && desktop.state_hash);
        assert.deepEqual(await tab.report(), desktop);
      });
    }

    test("physics for two ends with the desktop's report", async (t) => {
      const tab = await Tab.open(t, browser, `${origin}/examples/?game=physics&players=2&autopilot&ticks=2400`);
      const desktop = runOnDesktop("examples", "physics", "--players=2", "--autopilot", "--ticks=2400");
      assert.equal(desktop.outcome, "won");
      assert.deepEqual(await tab.report(), desktop);
    });

    test("the platformer ends with the desktop's report", async (t) => {
      const tab = await Tab.open(t, browser, `${origin}/examples/?game=platformer&autopilot&ticks=6000`);
      const desktop = runOnDesktop("examples", "platformer", "--autopilot", "--ticks=6000");
      assert.equal(desktop.outcome, "won");
      assert.deepEqual(await tab.report(), desktop);
    });

    test("files that a game reads, a missing one and a NaN give the desktop's report", async (t) => {
      const tab = await Tab.open(t, browser, `${origin}/visitor/?seed=404&ticks=20`);
      const desktop = runOnDesktop("visitor", "visitor", "--seed=404", "--ticks=20");
      assert.match(desktop.warnings.join(), /did you mean "music.ogg"/);
      assert.deepEqual(await tab.report(), desktop);
    });

    test("keys work, a loop is stopped, a panic has its line, and a save survives a reload", async (t) => {
      const tab = await Tab.open(t, browser, `${origin}/visitor/`);
      await tab.play();
      await tab.press(" ");
      await tab.hears("player 0 jumps, which makes 1");
      assert.ok(isRed((await tab.picture(`visitor-${name}`)).at(0.5, 0.5)));
      await tab.playsOn(70);
      await tab.page.reload();
      await tab.play();
      await tab.press(" ");
      await tab.hears("player 0 jumps, which makes 2");
      for (const [fault, kind] of [["loop", "hang"], ["panic", "panic"]]) {
        await tab.page.goto(`${origin}/visitor/?ticks=50&set=fault=${fault}`);
        const report = await tab.report();
        assert.deepEqual([report.fault.kind, report.fault.backtrace.length > 0], [kind, kind === "panic"]);
      }
    });

    const examples = fs.readdirSync(path.join(SITES, "examples/files")).filter((it) => it.endsWith(".cabinet"));
    const drawn = [
      ...GAMES.flatMap((game) => ["low", "high"].map((quality) => ["games", game, quality])),
      ...examples.map((file) => ["examples", file.replace(/-\w+\.cabinet$/, ""), "high"]),
    ];
    for (const [site, game, quality] of drawn) {
      test(`${game} at ${quality} is drawn as on the desktop, and WebGL refuses nothing`, async (t) => {
        const flags = site === "games" ? ["autopilot", "seed=3", "ticks=400"] : ["ticks=60"];
        const tab = await Tab.open(t, browser, `${origin}/${site}/?game=${game}&quality=${quality}&${flags.join("&")}`);
        await tab.isReady();
        await tab.settles();
        const file = path.join(FOLDER, "pictures", `${game}-${quality}-desktop.png`);
        const own = await tab.picture(`${game}-${quality}-${name}`);
        runOnDesktop(site, game, ...flags.map((it) => `--${it}`), `--quality=${quality}`, "--size=640x360", "--graphics=gles", `--screenshot=${file}`);
        const apart = difference(own, decode(fs.readFileSync(file)));
        t.diagnostic(`${apart.toFixed(2)} of 255 apart`);
        assert.deepEqual(tab.troubles, []);
        assert.ok(apart < 4, `${apart} of 255 apart`);
      });
    }
  });
}
