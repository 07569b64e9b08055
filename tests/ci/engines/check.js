// Makes sheets in the folder that it is given, serves them on localhost, and has readers.js load
// them in Chromium. It also runs the listings of docs/artists.md and docs/water-sort.md.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { makeKit, playLevel } from "./level.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const PROJECT = join(HERE, "../../..");
const [WORK, BROWSER] = process.argv.slice(2);
const SCENE = join(HERE, "scene.yaml");
const CLIPS = [
  { name: "idle", count: 6, fps: 12, loop: true },
  { name: "pour", count: 12, fps: 12, loop: false },
  { name: "a\"b'\\ </script></style> &amp; ]]> {x} #é水", count: 5, fps: 8, loop: false },
];
// Engines premultiply and blend in eight bits, each rounding in its own way.
const TOLERANCE = 2;
const PATIENCE = 60_000;

const pourtrait = (...words) => execFileSync(join(PROJECT, "build/pourtrait"), words, { cwd: WORK, stdio: "pipe" });
const filesIn = (folder, ending) => readdirSync(join(WORK, folder)).filter((file) => file.endsWith(ending));

function sheet(folder, options) {
  pourtrait("sheet", SCENE, "-o", `${folder}/s.png`, "--anchor", "0.2,0.75", ...options.split(" "));
  const meta = JSON.parse(readFileSync(join(WORK, folder, "s.json"))).meta;
  return (file, more) => ({
    clips: CLIPS, width: 65, height: 48, scale: 1, frames: "frames1", folder: `${folder}/`, stem: "s",
    file: `${folder}/${file}`, grid: meta.grid, pages: 1 + (meta.related_multi_packs?.length ?? 0), ...more,
  });
}

function readInGodot(job) {
  writeFileSync(join(WORK, "project.godot"), "config_version=4\n");
  const printed = execFileSync("godot3-server", ["--path", WORK, "--script", join(HERE, "rectangles.gd")], {
    env: { ...process.env, HOME: WORK, LANG: "en_US", SPRITE_FRAMES: `res://${job.file}` }, encoding: "utf8", timeout: PATIENCE,
  });
  return { ...job, found: JSON.parse(printed.split("\n").find((line) => line.startsWith("{"))) };
}

function makeJobs() {
  for (const scale of [1, 2]) {
    CLIPS.forEach((clip, row) => pourtrait("render", SCENE, "--clip", clip.name, "--set",
                                           `size=${65 * scale}x${48 * scale}`, "-o", `frames${scale}/${row}/`));
  }
  const one = sheet("one", "--format json-hash,aseprite --scale 1,2");
  const whole = sheet("whole", "--format json-hash --max-size 176 --premultiplied --html");
  const split = sheet("split", "--format json-hash,phaser,cocos,godot3 --max-size 100 --html");
  const grid = sheet("grid", "--format json-hash --layout grid --padding 2");
  const grids = sheet("grids", "--format json-hash,css --max-size 210");
  if ([whole, split, grids].some((job) => job().pages < 2)) throw new Error("these sheets should have several pages");
  return {
    "PixiJS 8, json-hash": one("s.json", { reader: "pixi" }),
    "PixiJS 8, @2x": one("s@2x.json", { reader: "pixi", scale: 2, width: 130, height: 96, frames: "frames2" }),
    "PixiJS 8, premultiplied pages": whole("s.json", { reader: "pixi", premultiplied: true }),
    "PixiJS 8, a clip over several pages": split("s.json", { reader: "pixi", split: true }),
    ...Object.fromEntries([3, 4].flatMap((version) => [
      [`Phaser ${version}, json-hash`, one("s.json", { reader: "phaser", version, loader: "atlas" })],
      [`Phaser ${version}, phaser`, split("s.phaser.json", { reader: "phaser", version, loader: "multiatlas" })],
      [`Phaser ${version}, aseprite`, one("s.aseprite.json", { reader: "phaser", version, loader: "aseprite" })],
      [`Phaser ${version}, grid`, grid("s.png", { reader: "phaser", version, loader: "spritesheet" })],
    ])),
    "Godot 3": readInGodot(split("s.tres", { reader: "godot" })),
    "Cocos2d": split("", { reader: "cocos", files: filesIn("split", ".plist") }),
    "CSS": grids("s.css", { reader: "css", images: filesIn("grids", ".png") }),
    "the HTML page": split("s.html", { reader: "viewer" }),
    "the HTML page, premultiplied": whole("s.html", { reader: "viewer" }),
  };
}

const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".html": "text/html", ".png": "image/png" };
const FOLDERS = { made: WORK, modules: join(HERE, "node_modules"), here: HERE };

function serve(request, response) {
  const [, top, ...rest] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
  const path = FOLDERS[top] && !rest.includes("..") ? join(FOLDERS[top], ...rest) : "";
  if (path && !existsSync(path)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": `${path ? TYPES[extname(path)] ?? "text/plain" : "text/html"}; charset=utf-8` });
  response.end(path ? readFileSync(path) : '<!DOCTYPE html><body style="margin: 0">');
}

async function compare(page, origin, job) {
  await page.exposeFunction("screenshot", async () => `data:image/png;base64,${(await page.screenshot()).toString("base64")}`);
  await page.goto(origin);
  const levels = await page.evaluate(async (given) => (await import("/here/readers.js")).check(given), job);
  if (levels > TOLERANCE) throw new Error(`it differs by ${levels} levels`);
  return `within ${levels} level${levels === 1 ? "" : "s"}`;
}

// The section's command makes the sheet, and its listing must then play it.
async function followGuide(page, origin, heading, module, path) {
  const section = readFileSync(join(PROJECT, "docs/artists.md"), "utf8").split(`\n## ${heading}\n`)[1];
  const [command, listing] = ["sh", "js"].map((kind) => section.split(`\`\`\`${kind}\n`)[1].split("\n```")[0]);
  if (!existsSync(join(WORK, "potion.yaml"))) pourtrait("new", "artist", "potion.yaml");
  pourtrait(...command.split(" ").slice(1));
  writeFileSync(join(WORK, "guide.html"), `<!DOCTYPE html><body>
    <script type="importmap">${JSON.stringify({ imports: { [module]: `/modules/${path}` } })}</script>
    <script type="module">${listing}</script>`);
  await page.goto(`${origin}made/guide.html`);
  const clip = await page.locator("canvas").boundingBox();
  const seen = new Set();
  while (seen.size < 6) seen.add((await page.screenshot({ clip })).toString("base64"));
  return "plays";
}

// A warning from an engine is a failure too. Those of the software renderer are not.
async function attempt(browser, name, run) {
  const page = await browser.newPage({ viewport: { width: 800, height: 400 } });
  const trouble = new Promise((_, reject) => {
    setTimeout(() => reject(new Error("it never finished")), PATIENCE).unref();
    page.on("pageerror", reject);
    page.on("console", (message) => {
      if (["warning", "error"].includes(message.type()) && !/GL Driver|GroupMarker|AudioContext/.test(message.text())) {
        reject(new Error(message.text()));
      }
    });
  });
  try {
    console.log(`ok      ${name}: ${await Promise.race([run(page), trouble])}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${error.message}`);
    process.exitCode = 1;
  }
  await page.close();
}

const jobs = makeJobs();
makeKit(PROJECT, WORK);
const server = createServer(serve);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}/`;
const browser = await chromium.launch({
  executablePath: BROWSER,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking",
         "--disable-component-update", "--disable-sync"],
});
for (const [name, job] of Object.entries(jobs)) {
  await attempt(browser, name, (page) => compare(page, origin, job));
}
for (const [name, ...section] of [
  ["PixiJS 8", "PixiJS", "pixi.js", "pixi.js/dist/pixi.min.mjs"],
  ["Phaser 3", "Phaser", "phaser", "phaser3/dist/phaser.esm.min.js"],
  ["Phaser 4", "Phaser", "phaser", "phaser4/dist/phaser.esm.min.js"],
]) {
  await attempt(browser, `the guide in ${name}`, (page) => followGuide(page, origin, ...section));
}
await attempt(browser, "the water-sort level", (page) => playLevel(page, origin, WORK));
await browser.close();
server.close();
