// A phone, with fingers alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { GAMES, Tab, launch, runOnDesktop, serve } from "./harness.mjs";

const [browser, { origin }] = [await launch({ flags: ["--force-device-scale-factor=2"] }), await serve()];
after(() => browser.close());

test("one thumb walks while the other looks and presses, and the replay has it all", async (t) => {
  const tab = await Tab.open(t, browser, `${origin}/visitor/`, { size: "phone" });
  await tab.play();
  await tab.playsOn(60);
  const [before, rewind] = [await tab.tick(), await tab.page.touchscreen.touchStart(...(await tab.place("rewind")))];
  await tab.shows((it) => it.game.tick < before);
  await rewind.end();

  const [x, y] = await tab.place("stick");
  const left = await tab.page.touchscreen.touchStart(x, y);
  await left.move(x + 60, y);
  await tab.hears("it walks right");
  const right = await tab.page.touchscreen.touchStart(600, 120);
  await right.move(520, 120);
  await tab.hears("it turns left");
  await right.end();
  await tab.tap("Jump");
  await tab.hears("player 0 jumps, which makes 1");
  await tab.hears("it walks right");
  await left.end();
  assert.equal(await tab.read("document.pointerLockElement"), null);
  await tab.tap("Win");
  await tab.ends();
  await tab.tap("Save replay");
  const { difference, outcome, state } = runOnDesktop("visitor", "visitor", "--replay", await tab.downloaded(".replay"));
  assert.deepEqual([difference, outcome, state.walked > 0, state.turned < -10], [null, "won", true, true]);
  assert.deepEqual(tab.troubles, []);
});

test("a finger is the pointer of a board game, which gets no stick", async (t) => {
  const tab = await Tab.open(t, browser, `${origin}/examples/?game=board`, { size: "phone" });
  await tab.play();
  assert.deepEqual(Object.keys((await tab.shows((it) => it.game)).game.touch), ["pause", "rewind"]);
  await tab.tap([440, 280]);
  await tab.playsOn();
  await tab.picture("board-phone");
  await tab.tap("pause");
  await tab.tap("Save the replay");
  const { state } = runOnDesktop("examples", "board", "--replay", await tab.downloaded(".replay"));
  assert.notEqual(state.picked, null);
});

const BUTTONS = {
  racer: "Thrust Brake Assist Reverse Reset Camera",
  undersea: "more Forward Turbo Fire Up Down Back",
  maze: "more Laser Take Birds eye",
  shooter: "Fire Pistol Shotgun Launcher Next weapon",
};
for (const game of GAMES) {
  test(`${game} gets a stick and its own buttons`, async (t) => {
    const tab = await Tab.open(t, browser, `${origin}/games/?game=${game}&seed=3`, { size: "phone" });
    await tab.play();
    const { touch } = (await tab.shows((it) => it.game.tick > 10)).game;
    assert.equal(Object.keys(touch).join(" "), `stick pause rewind ${BUTTONS[game]}`);
    await tab.picture(`${game}-phone`);
    if (touch.more) {
      await tab.tap("more");
      await tab.shows((it) => Object.keys(it.game.touch).some((name) => !touch[name]));
      await tab.picture(`${game}-phone-drawer`);
    }
  });
}
