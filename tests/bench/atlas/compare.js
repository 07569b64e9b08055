// Packs the same frames with pourtrait and with free-tex-packer-core, and prints the pages' areas.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(import.meta.url);
const { packAsync } = require("free-tex-packer-core");
const PackProcessor = require("free-tex-packer-core/PackProcessor");
const OptimalPacker = require("free-tex-packer-core/packers/OptimalPacker");
const TextureRenderer = require("free-tex-packer-core/utils/TextureRenderer");
const { readImage } = require("free-tex-packer-core/utils/imageFormats");

const WORK = process.argv[2];
const LIMIT = 2048;
const EXTRUDE = 1;
/** @type {Record<string, string[]>} */
const SCENES = { splash: [], tubes: ["clips=null"], tilt: ["size=256x144", "fps=20"] };

/** @typedef {{path: string, contents: Buffer}} File */
/** @typedef {{width: number, height: number, bytes: number}} Page */

/** @type {(command: string, scene: string, ...options: string[]) => void} */
function pourtrait(command, scene, ...options) {
  const sets = ["background=transparent", ...SCENES[scene]].flatMap((set) => ["--set", set]);
  execFileSync("build/pourtrait", [command, `scenes/${scene}.yaml`, "--quiet", ...sets, ...options]);
}

/** @type {(png: Buffer) => Page} */
const pageOf = (png) => ({ width: png.readUInt32BE(16), height: png.readUInt32BE(20), bytes: png.length });
/** @type {(page: {width: number, height: number}) => number} */
const areaOf = (page) => page.width * page.height;

/** @type {(scene: string, padding: number) => Page & {used: number}} */
function packOurs(scene, padding) {
  pourtrait("sheet", scene, "-o", join(WORK, "sheet.png"), "--padding", `${padding}`, "--extrude", `${EXTRUDE}`,
            "--max-size", `${LIMIT}`);
  const { frames, meta } = JSON.parse(readFileSync(join(WORK, "sheet.json"), "utf8"));
  if (meta.related_multi_packs) throw new Error(`${scene} no longer fits one page`);
  const sprites = new Map(Object.values(frames).map(({ frame }) => [`${frame.x},${frame.y}`, frame]));
  const used = [...sprites.values()].reduce((sum, { w, h }) => sum + (w + 2 * EXTRUDE) * (h + 2 * EXTRUDE), 0);
  return { ...pageOf(readFileSync(join(WORK, "sheet.png"))), used };
}

/**
 * The peer's OptimalPacker tries all its methods. The search over widths calls its layout alone,
 * which spares drawing each page; the best width then goes through its public interface.
 * @type {(files: File[], padding: number) => Promise<Page>}
 */
async function packPeer(files, padding) {
  const images = Object.fromEntries(await Promise.all(files.map(async ({ path, contents }) =>
    [path, Object.assign(await readImage(contents, path), { _base64: contents.toString("base64") })])));
  const options = { height: LIMIT, padding, extrude: EXTRUDE, allowRotation: false, allowTrim: true, detectIdentical: true };
  let best = { area: Infinity, width: LIMIT };
  for (let width = LIMIT; width >= 256; width -= 4) {
    PackProcessor.pack(images, { ...options, width, packer: OptimalPacker }, (/** @type {object[][]} */ pages) => {
      const area = pages.length === 1 ? areaOf(TextureRenderer.getSize(pages[0], options)) : Infinity;
      if (area < best.area) best = { area, width };
    });
  }
  const made = await packAsync(files, { ...options, width: best.width, packer: "OptimalPacker" });
  const page = pageOf(made.find((/** @type {{name: string}} */ file) => file.name.endsWith(".png")).buffer);
  if (areaOf(page) !== best.area) throw new Error("the peer's page is not the one that the search found");
  return page;
}

console.log("| scene | frames | padding | pourtrait | used | free-tex-packer | area, ours to theirs | PNG bytes, ours to theirs |");
console.log("| --- | --- | --- | --- | --- | --- | --- | --- |");
for (const scene of Object.keys(SCENES)) {
  const folder = join(WORK, scene);
  pourtrait("render", scene, "-o", `${folder}/`);
  const files = readdirSync(folder).filter((path) => path.endsWith(".png"))
    .map((path) => ({ path, contents: readFileSync(join(folder, path)) }));
  // The peer pads each side of a sprite, so only with no padding are the gaps the same.
  for (const padding of [1, 0]) {
    const [ours, theirs] = [packOurs(scene, padding), await packPeer(files, padding)];
    const cells = [
      scene, files.length, padding, `${ours.width}x${ours.height}`, `${(100 * ours.used / areaOf(ours)).toFixed(1)} %`,
      `${theirs.width}x${theirs.height}`, (areaOf(ours) / areaOf(theirs)).toFixed(3), (ours.bytes / theirs.bytes).toFixed(2),
    ];
    console.log(`| ${cells.join(" | ")} |`);
    if (areaOf(ours) > areaOf(theirs)) process.exitCode = 1;
  }
}
