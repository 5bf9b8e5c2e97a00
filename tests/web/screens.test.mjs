// Every screen, at each size, reached by fingers or by the mouse alone. Each leaves a picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SIZES, Tab, launch, serve, until } from "./harness.mjs";

const TITLES = ["Crypt Crawler", "Mirror Maze", "Space Racer", "Undersea"];
let isHeld = false;
const { origin } = await serve(async (name) => {
  if (name.endsWith(".cabinet")) await until("the test", () => !isHeld);
});

for (const size of ["desktop", "phone", "upright"]) {
  async function open(t, address) {
    const browser = await launch({ flags: [`--force-device-scale-factor=${SIZES[size].deviceScaleFactor ?? 1}`] });
    const tab = await Tab.open(t, browser, origin + address, { size });
    t.after(() => browser.close());
    return tab;
  }

  /** Waits for some words, and sees that none is cut off but a card's at the end of the shelf. */
  async function look(tab, name, awaited) {
    await tab.place(awaited);
    await tab.settles();
    await tab.picture(`screen-${size}-${name}`);
    const { words } = await tab.shows((it) => it.words[awaited]);
    const cut = Object.keys(words).filter((it) => words[it].some((side) => side < 0 || side > 1));
    assert.deepEqual(cut.filter((it) => !(words.Settings && TITLES.includes(it))), [], name);
  }

  const pause = (tab) => (tab.size.hasTouch ? tab.tap("pause") : tab.press("Escape"));

  test(`from the cover, through the launcher, into a game and back, at the size ${size}`, async (t) => {
    const tab = await open(t, "/games/?quality=low");
    await tab.isReady();
    await tab.picture(`screen-${size}-cover`);
    await tab.play();
    await look(tab, "launcher", "Space Racer");
    await tab.tap("Play together");
    await look(tab, "together", "Back");
    await tab.tap("Back");
    await tab.tap("Mirror Maze");
    await tab.shows((it) => it.words["1.  First light"]);
    isHeld = true;
    await tab.tap("▶  Play");
    await tab.shows((it) => it.game?.is_preparing);
    await look(tab, "loading", "Mirror Maze");
    isHeld = false;
    await tab.playsOn(20);
    await tab.picture(`screen-${size}-game`);
    await pause(tab);
    await look(tab, "pause", "Resume");
    await tab.tap("Controls");
    await look(tab, "controls", "Close");
    await tab.tap("Close");
    await tab.tap("Settings");
    await look(tab, "settings", "Done");
    await tab.tap("Done");
    await tab.tap("Back to the launcher");
    await look(tab, "launcher-again", "New game");
    for (const [item, name, awaited] of [["Saves", "saves", "Back"], ["Achievements", "achievements", "The way out"]]) {
      await tab.tap("More");
      await look(tab, "more", "Play a seed");
      await tab.tap(item);
      await look(tab, name, awaited);
      await tab.tap("Back");
      await tab.place("New game");
    }
    await tab.tap("Daily challenge");
    await look(tab, "daily", "▶  Play");
    assert.deepEqual(tab.troubles, []);
  });

  test(`an ending, a fault and the developer's tools, at the size ${size}`, async (t) => {
    const tab = await open(t, "/visitor/");
    await tab.play();
    if (!tab.size.hasTouch) {
      await tab.press("Backquote");
      await look(tab, "tools", "Show colliders");
      await tab.playsOn();
      await tab.page.reload();
      await tab.play();
    }
    await (tab.size.hasTouch ? tab.tap("Win") : tab.press("x"));
    await look(tab, "ending", "Play again");
    const { words } = await tab.shows((it) => it.game);
    assert.doesNotMatch(Object.keys(words).join(), /assisted/, "showing a NaN in the tools is no edit");
    await tab.ends();
    await tab.tap("Add your name");
    await look(tab, "name", "It goes on your results from now on.");
    for (const key of tab.size.hasTouch ? ["Q", "Done"] : ["Q", "Enter"]) await (tab.size.hasTouch ? tab.tap(key) : tab.press(key));
    await tab.place("Played by Q");
    await tab.tap("Main menu");
    await look(tab, "title", "Q");
    await tab.tap("Q");
    await look(tab, "replay", "REPLAY");
    await tab.page.goto(`${origin}/visitor/?set=fault=panic`);
    await tab.play();
    await look(tab, "fault", "a planned panic");
  });
}
