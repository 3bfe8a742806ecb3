import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { address, button, DESKTOP, field, PAGE, pageTest, sees, seesFault } from "./browser";

const numbers = (page: Page) => field(page, "Numbers");
const position = (page: Page, letter: string) => button(page, new RegExp(`^${letter}: `));

pageTest("a clock is tapped in, and followed to its end", PAGE, async (page) => {
  for (const key of "2215") await button(page, key).tap();
  await button(page, "Remove the last number").tap();
  for (const key of "132") await button(page, key).tap();
  await button(page, "Solve these 6").tap();
  for (const step of [
    "Start on the 2 at a",
    "Go clockwise to the 1 at c",
    "Go clockwise to the 1 at d",
    "Go clockwise to the 3 at e",
    "Go across to the 2 at b",
    "Go counter-clockwise to the 2 at f",
  ]) {
    await sees(page, step);
    await button(page, "Next move").tap();
  }
  await sees(page, "All 6 positions are visited");
  await button(page, "Back").tap();
  await page.reload();
  await sees(page, "Move 6 of 6");
  assert.equal(await numbers(page).inputValue(), "2 2 1 1 3 2");
});

pageTest("the other starts are offered", address("clock", { values: "23233314" }), async (page) => {
  await sees(page, "3 starts work");
  assert.deepEqual(await button(page, /^\d at \w$/).allInnerTexts(), ["3 at b", "3 at f", "4 at h"]);
  await button(page, "4 at h").tap();
  await sees(page, "h → d → g → f → a → c → e → b");
});

pageTest("it solves on from moves already made", address("clock", { values: "221132" }), async (page) => {
  await sees(page, "Start on");
  await position(page, "a").tap();
  await position(page, "b").tap();
  await sees(page, "position a shows 2, so it leads to c or e, not to b");
  await position(page, "e").tap();
  await sees(page, "a → e → b → f → d → c");
});

pageTest(
  "a dead end names the wrong turn",
  address("clock", { values: "221132", visited: "a,c,b,d,e" }),
  async (page) => {
    await sees(page, "Move 4 was the wrong turn");
    await button(page, "Undo the wrong turn").tap();
    await sees(page, "Go counter-clockwise to the 2 at f");
    await page.goto(address("clock", { values: "221132", visited: "b" }));
    await sees(page, "No route begins at that start");
  },
);

pageTest(
  "an unsolvable clock says why, and two taps correct it",
  address("clock", { values: "2222" }),
  async (page) => {
    await sees(page, /Why: no run of moves leads from \w to \w/);
    assert.equal(await button(page, /part of the reason/).count(), 2);
    await position(page, "c").tap();
    await button(page, "1").tap();
    await sees(page, "a → c → d → b");
  },
);

pageTest("a number that was left out is put in", address("clock", { values: "2 2 9 3 2" }), async (page) => {
  await position(page, "c").tap();
  await button(page, "Insert before").tap();
  await button(page, "1").tap();
  await seesFault(numbers(page), /column 7/);
  await position(page, "d").tap();
  await button(page, "1").tap();
  await sees(page, "a → c → d → e → b → f");
});

pageTest("bad text is kept, with its place and cause", PAGE, async (page) => {
  await numbers(page).fill("2 2 @ 1");
  await seesFault(numbers(page), /Line 1, column 5: `@` is no value/);
  await button(page, "Show me").tap();
  await page.keyboard.type("1");
  assert.equal(await numbers(page).inputValue(), "2 2 1 1");
  await numbers(page).fill("1 1\n2 2 1 1 3 2");
  await seesFault(numbers(page), /reads as 2 puzzles/);
});

pageTest("pasted text is read as the command reads a file", PAGE, async (page) => {
  await numbers(page).fill("Oerba\n\n[2, 2, 1, 1, 3, 4]  # the second\n");
  await sees(page, "a → c → d → e → b → f");
  await sees(page, /the value 4 is over half/);
});

pageTest("a clock too large for the dial is followed in words", PAGE, async (page) => {
  await numbers(page).fill("1".repeat(5000));
  await button(page, "Next move").tap();
  await sees(page, "Move 2 of 5,000");
});

pageTest(
  "the keyboard alone will do",
  PAGE,
  async (page) => {
    const tabTo = async (name: string) => {
      for (let presses = 0; presses < 30; presses++) {
        await page.keyboard.press("Tab");
        if ((await page.locator(":focus").innerText()) === name) return;
      }
      assert.fail(`Tab never reaches ${name}`);
    };
    await tabTo("Try an example");
    await page.keyboard.press("Enter");
    await sees(page, "Move 1 of 6");
    await tabTo("Next move");
    for (let move = 2; move <= 6; move++) {
      await page.keyboard.press("Space");
      await sees(page, `Move ${move} of 6`);
    }
  },
  DESKTOP,
);
