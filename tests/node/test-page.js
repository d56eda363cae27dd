// Opens pages that fray-cli has written in headless Chromium, as files, and uses them by keys, mouse and touch.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const SKIPPED = 77; // The status by which Meson knows.
const DESKTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const LESSON = fileURLToPath(new URL("../released/2/lesson.replay.json", import.meta.url));
// One magenta pixel.
const PORTRAIT = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
  .find(existsSync);
if (!executablePath || !existsSync(new URL("node_modules/playwright-core", import.meta.url))) {
  console.log("Chromium or playwright-core is not installed");
  process.exit(SKIPPED);
}

const { chromium } = await import("playwright-core");
const folder = mkdtempSync(join(tmpdir(), "fray-page-"));
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Two blows in two rounds. Each text that a page can show is `text`, where that is given. */
function skirmish(text) {
  const blow = (before, after) => ({
    kind: "skill", actor: "a", uses: "chop", targets: ["b"],
    results: [{ type: "damage", target: "b", stat: "hp", before, after, note: text }],
  });
  const fall = { kind: "rule", results: [{ type: "place", target: "b", place: "fallen" }] };
  return {
    format: "fray-replay", version: 1, name: text ?? "Skirmish",
    glossary: { skills: [{ id: "chop", name: text ?? "Chop", description: text }] },
    sides: [
      { id: "red", name: text ?? "Red", fighters: [{ id: "a", name: text ?? "Knight", skills: ["chop"], portrait: PORTRAIT }] },
      { id: "blue", fighters: [{ id: "b", name: "Slime", color: text, emblem: text, stats: { hp: 30, max_hp: 30 } }] },
    ],
    rounds: [{ actions: [blow(30, 19)] }, { actions: [blow(19, 0), fall] }],
    outcome: { winners: ["red"], reason: text },
    bookmarks: text && [{ seq: 0, caption: text }],
  };
}

/** The page of a replay. The test fails if it logs an error, or asks for anything but its own file. */
async function open(context, replay, options, ...commandOptions) {
  const path = join(folder, "page.html");
  writeFileSync(join(folder, "in.json"), JSON.stringify(replay));
  execFileSync(process.env.FRAY_CLI, ["convert", "in.json", "--output", path, ...commandOptions], { cwd: folder });

  const page = await browser.newPage({ offline: true, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(path).href);
  return page;
}

const stageTexts = (page) => page.locator("#stage text").allTextContents();
const currentLine = (page) => page.locator("#log .current").textContent();
const health = async (page) => (await stageTexts(page)).find((text) => text.endsWith("/30"));

test("keys, the scrubber and clicks move every pane", async (context) => {
  const page = await open(context, skirmish(), DESKTOP);
  assert.equal(await health(page), "30/30");
  assert.match(await page.locator("#log").innerText(), /Knight uses Chop on Slime\nSlime takes 11 damage/);
  assert.ok((await page.locator("#diagram text").allTextContents()).includes("hp 30 → 19"));
  assert.match(await page.locator("#definitions image").getAttribute("href"), /^data:image\/png/);

  await page.keyboard.press("End");
  assert.equal(await health(page), "0/30");
  assert.equal(await currentLine(page), "Winner: Red");
  await page.keyboard.press("ArrowLeft");
  assert.match(await currentLine(page), /^Slime falls/);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowDown");
  assert.equal(await health(page), "19/30");
  assert.ok((await stageTexts(page)).includes("−11"));
  await page.keyboard.press("PageDown");
  assert.equal(await page.locator("#round").textContent(), "Round 2");

  await page.locator("#scrubber").fill("0");
  assert.equal(await health(page), "30/30");
  await page.locator("#log").getByText("takes 19 damage").click();
  assert.equal(await health(page), "0/30");
  await page.locator("#diagram .arrows").getByText("hp 30 → 19").click({ force: true });
  assert.match(await currentLine(page), /takes 11 damage/);

  await page.clock.install();
  await page.keyboard.press("p");
  await page.clock.runFor(10000);
  assert.equal(await currentLine(page), "Winner: Red");
  assert.equal(await page.locator("#play").getAttribute("aria-pressed"), "false");
});

test("a server's board is drawn once, and each step shows what has changed", async (context) => {
  const replay = skirmish();
  const walk = { kind: "rule", results: [{ type: "walk", target: "a", path: [[0, 1], [1, 1]] }] };
  const burn = { kind: "rule", results: [{ type: "terrain", at: [1, 1], to: "f" }] };
  replay.board = {
    shape: "hex", rows: [".#..", "...."],
    legend: { "#": { id: "wall", blocks: true }, f: { id: "fire", name: "Blaze" } },
  };
  replay.sides[0].fighters[0].at = [0, 0];
  replay.sides[1].fighters[0].at = [2, 1];
  replay.rounds[0].actions.unshift(walk);
  replay.rounds[1].actions.unshift(burn);
  const page = await open(context, replay, DESKTOP);
  const pawn = page.locator("#stage svg.wide rect", { hasText: /Knight\n[A-D]\d/ });
  const map = () => page.locator("#stage svg.wide use").first().getAttribute("href");
  const [start, firstMap] = [await pawn.boundingBox(), await map()];

  await page.keyboard.press("ArrowDown");
  const moved = await pawn.boundingBox();
  assert.match(await pawn.textContent(), /B2/);
  // One cell to the right, and half of one for the odd row.
  assert.ok(Math.abs((moved.x - start.x) / start.width - 1.5) < 0.05 && moved.y > start.y);
  assert.equal(await map(), firstMap);
  await page.keyboard.press("End");
  assert.match(await pawn.textContent(), /B2: Blaze/);
  assert.notEqual(await map(), firstMap);
});

test("a phone has it all within reach, in dark and in light", async (context) => {
  const page = await open(context, skirmish(), { ...PHONE, colorScheme: "dark" });
  const nameColor = () => page.locator("#stage text", { hasText: "Slime" }).getAttribute("fill");

  for (const button of await page.locator("footer button").all()) {
    const { x, y, width, height } = await button.boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height && height >= 44);
  }
  await page.getByLabel("Next Action").tap();
  assert.equal(await health(page), "19/30");

  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 280, y: 200 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 80, y: 200 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("#stage text", { hasText: /^0\/30/ }).waitFor();

  assert.equal(await page.locator("#diagram").isVisible(), false);
  await page.getByRole("button", { name: "Diagram" }).dispatchEvent("click");
  assert.equal(await page.locator("#diagram").isVisible(), true);

  assert.equal(await nameColor(), "#f0f0f2");
  await page.getByLabel("Dark Style").dispatchEvent("click");
  assert.equal(await nameColor(), "#26262b");
});

test("any text stays text", async (context) => {
  const text = `</script><!--<b id='x'>"&amp;\\{{data}}</title></text>`;
  const page = await open(context, skirmish(text), DESKTOP);

  assert.equal(await page.title(), text);
  assert.equal(await page.locator("#lesson p").textContent(), text);
  assert.ok((await page.locator("#stage title").allTextContents()).includes(`${text}\n${text}: ${text}`));
  for (const key of ["ArrowDown", "End"]) {
    await page.keyboard.press(key);
    assert.ok((await currentLine(page)).includes(text));
    assert.equal(await page.locator("#x, b").count(), 0);
  }
  assert.ok((await stageTexts(page)).some((shown) => shown.startsWith("</script>")));
});

test("a lesson goes from stop to stop, with its code and variables", async (context) => {
  const lesson = JSON.parse(readFileSync(LESSON, "utf8"));
  const page = await open(context, lesson, DESKTOP, "--round", "0-1");
  const caption = () => page.locator("#lesson li:not([hidden])").textContent();
  const paying = lesson.bookmarks.findIndex((stop) => stop.caption.en.includes("is paid for"));

  for (const stop of lesson.bookmarks.slice(0, paying)) {
    assert.equal(await caption(), stop.caption.en);
    await page.keyboard.press("n");
  }
  assert.equal(await page.locator("#rule .current").textContent(), "change who.energy by -amount");
  await page.getByRole("button", { name: "State" }).click();
  assert.match(await page.locator("#state").innerText(), /amount = 4/);
  await page.getByRole("button", { name: "Previous Stop" }).click();
  assert.equal(await caption(), lesson.bookmarks[paying - 1].caption.en);
});

// tests/gui/test_lessons.py writes these stops in the window.
for (const [device, options] of Object.entries({ DESKTOP, PHONE })) {
  test(`a lesson's questions hide what follows until they are answered (${device})`, async (context) => {
    const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
    const lesson = { ...read("../replay/skirmish.replay.json"), bookmarks: read("../web/authored-lesson.json") };
    const page = await open(context, lesson, options);
    const stop = () => page.locator("#lesson li:not([hidden])").innerText();
    const shown = async () => (await page.locator("#stage text, #log li:not([hidden]), .section:not([hidden]) text").allTextContents()).join("\n");

    assert.equal(await page.locator("h1").textContent(), "A <b>Blow</b>");
    assert.equal(await stop(), "Watch Chop.\nThen predict.");
    assert.equal(await page.locator("#lesson code").first().textContent(), "Chop");

    await page.keyboard.press("End");
    await page.locator("#scrubber").click();
    assert.match(await stop(), /^Life left\?/);
    assert.doesNotMatch(await stop(), /9|11/);
    assert.match(await shown(), /Focus 5 → 3/);
    assert.doesNotMatch(await shown(), /20 → 9|9\/20|Winner/);

    await page.getByLabel("Your prediction").fill("9");
    await page.getByRole("button", { name: "Check" }).click();
    assert.match(await stop(), /Right: 9\s+It takes 11\.$/);
    assert.match(await shown(), /9\/20/);
    assert.doesNotMatch(await shown(), /Thorns\(/);

    await page.keyboard.press("n");
    await page.getByRole("button", { name: "Nothing" }).click();
    assert.match(await stop(), /Not quite\. The answer: Thorns$/);
    await page.keyboard.press("End");
    assert.match(await shown(), /Winner/);
  });
}

test("a stop hides the panes that it does not remember", async (context) => {
  const bookmarks = [
    { seq: 0, caption: "Only the stage", panes: ["stage", "log"] },
    { seq: 1, caption: "Only the diagram", panes: ["diagram"] },
    { seq: 2, caption: "As it was" },
  ];
  const page = await open(context, { ...skirmish(), bookmarks }, DESKTOP);
  const shown = async () => [await page.locator("#stage").isVisible(), await page.locator("#diagram").isVisible()];

  assert.deepEqual(await shown(), [true, false]);
  await page.getByRole("button", { name: "Diagram" }).click();
  assert.deepEqual(await shown(), [true, true]);
  await page.keyboard.press("n");
  assert.deepEqual(await shown(), [false, true]);
  await page.keyboard.press("n");
  assert.deepEqual(await shown(), [false, true]);
  await page.keyboard.press("Home");
  assert.deepEqual(await shown(), [true, false]);
});

test("before and after are as large on a phone as the stage is", async (context) => {
  const bookmarks = [{ seq: 1, caption: "A blow", panes: ["before_after"] }];
  const page = await open(context, { ...skirmish(), bookmarks }, PHONE);
  const height = async () => (await page.locator("#stage text", { hasText: "30/30" }).boundingBox()).height;
  const usual = await height();

  await page.keyboard.press("n");
  assert.ok((await stageTexts(page)).includes("Before"));
  assert.ok(await height() >= 0.95 * usual);
});
