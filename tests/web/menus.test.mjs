// A game's own menus.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Tab, launch, runOnDesktop, serve } from "./harness.mjs";

const [browser, { origin }] = [await launch({ flags: ["--force-device-scale-factor=2"] }), await serve()];
after(() => browser.close());

for (const size of ["phone", "upright"]) {
  test(`fingers type a name, work each item and read a dialogue, at the size ${size}`, async (t) => {
    const tab = await Tab.open(t, browser, `${origin}/examples/?game=menus&quality=low`, { size });
    await tab.play();
    await tab.place("Hangar");
    await tab.picture(`menus-${size}`);
    for (const words of ["Name", "I", "o"]) await tab.tap(words);
    await tab.place("Io");
    await tab.picture(`menus-${size}-keyboard`);
    for (const words of ["Done", "Spin", "Gold", "Day", "Launch"]) await tab.tap(words);
    await tab.place("Tower");
    await tab.playsOn(60);
    await tab.picture(`menus-${size}-dialogue`);
    await tab.tap("Next");
    await tab.tap("pause");
    await tab.tap("Save the replay");
    const { state } = runOnDesktop("examples", "menus", "--replay", await tab.downloaded(".replay"));
    assert.deepEqual([state.name, state.spins, state.paint, state.sky, state.radio.pages], ["Io", false, 3, 1, []]);
    assert.deepEqual(tab.troubles, []);
  });
}

test("keys type and paste, the mouse is captured only in play, and Quit goes to the launcher", async (t) => {
  // The other browser has a phone's density.
  const plain = await launch();
  const tab = await Tab.open(t, plain, `${origin}/examples/?game=platformer&quality=low`);
  t.after(() => plain.close());
  await tab.context.overridePermissions(origin, ["clipboard-read", "clipboard-write", "clipboard-sanitized-write"]);
  await tab.play();
  await tab.shows((it) => it.game.is_typing);
  await tab.page.keyboard.type("Marix");
  await tab.press("Backspace");
  await tab.page.evaluate("navigator.clipboard.writeText('a Ω')");
  await tab.page.keyboard.down("Control");
  await tab.press("v");
  await tab.page.keyboard.up("Control");
  await tab.place("Maria Ω");
  await tab.tap("Quit");
  await tab.place("New game");
  await tab.press("Enter");
  await tab.place("Maria Ω");
  await tab.playsOn();
  assert.equal(await tab.read("!!document.pointerLockElement"), false);
  await tab.tap("Play");
  await tab.shows((it) => it.game.wants_mouse);
  await tab.playsOn();
  assert.equal(await tab.read("!!document.pointerLockElement"), true);
  assert.deepEqual(tab.troubles, []);
});
