// A game that goes wrong shows the usual screen, and never holds up the tab.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Tab, launch, runOnDesktop, serve } from "./harness.mjs";

const [browser, { origin }] = [await launch(), await serve()];
after(() => browser.close());

for (const fault of ["panic", "loop", "chatter", "overflow", "memory"]) {
  test(`the fault ${fault} is reported as the desktop reports it`, async (t) => {
    const { fault: own } = await (await Tab.open(t, browser, `${origin}/visitor/?ticks=100&set=fault=${fault}`)).report();
    // The desktop would print for as long as the loop runs.
    const { fault: desktop } = runOnDesktop("visitor", "visitor", "--ticks=100", `--set=fault=${fault.replace("chatter", "loop")}`);
    const gist = ({ kind, summary, message, tick }) => ({ kind, summary, tick, message: message.replace(/^.*safe code is a /, "") });
    assert.deepEqual(gist(own), gist(desktop));
    if (fault === "panic") assert.deepEqual([own.location, own.backtrace.at(-1).file], [desktop.location, "src/lib.rs"]);
    // An engine may run out of stack as it enters the function, or as that calls itself.
    if (fault === "overflow") assert.deepEqual(own.backtrace[0].function, desktop.backtrace[0].function ?? assert.fail());
  });
}

test("while a game loops the tab draws on, and then the game can be rewound and played", async (t) => {
  for (const fault of ["loop", "draw", "panic"]) {
    const tab = await Tab.open(t, browser, `${origin}/visitor/?set=fault=${fault}`, { size: fault === "panic" ? "desktop" : "small" });
    await tab.play();
    if (fault !== "panic") {
      await tab.playsOn(10);
      await tab.read(`(function count() {
        const { is_idle, is_stopped } = cabinetFrameStatus.game;
        if (!is_stopped) requestAnimationFrame(count), (window.framesInLoop = is_idle ? 0 : (window.framesInLoop ?? 0) + 1);
      })()`);
    }
    await tab.shows((it) => it.game.is_stopped);
    assert.ok(fault === "panic" || (await tab.read("framesInLoop")) > 10);
    await tab.picture(`fault-${fault}`);
    await tab.page.keyboard.down("Backspace");
    await tab.shows((it) => it.game.tick < 20 && !it.game.is_stopped);
  }
});
