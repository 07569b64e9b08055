// Runs in the browser. Each reader loads a sheet and draws all its frames on one board, a clip to a
// row, which is compared with the same board made of `render`'s frames.

const GROUND = 0x808080;
const ANCHOR = [0.2, 0.75];

const frameName = (clip, index) => `${clip.name}_${String(index).padStart(4, "0")}`;
const framesOf = (clips) =>
  clips.flatMap((clip, row) => Array.from({ length: clip.count }, (_, index) => ({ clip, row, index })));

function expectEqual(what, actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    throw new Error(`${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
  }
}

function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  return image.decode().then(() => image);
}

function boardSize({ clips, width, height }) {
  return { width: width * Math.max(...clips.map((clip) => clip.count)), height: height * clips.length };
}

function newBoard(job) {
  const pen = Object.assign(document.createElement("canvas"), boardSize(job)).getContext("2d");
  pen.fillStyle = `#${GROUND.toString(16)}`;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  return pen;
}

function boardOf(job, source) {
  const pen = newBoard(job);
  pen.drawImage(source, 0, 0);
  return pen;
}

// The most that any channel differs by.
async function difference(job, board) {
  const wanted = newBoard(job);
  await Promise.all(framesOf(job.clips).map(async ({ row, index }) => {
    const image = await loadImage(`/made/${job.frames}/${row}/${String(index).padStart(4, "0")}.png`);
    wanted.drawImage(image, index * job.width, row * job.height);
  }));
  const [a, b] = [board, wanted].map((pen) => pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data);
  if (b.every((level, i) => i % 4 === 3 || level === 128)) throw new Error("the reference is blank");
  return a.reduce((most, level, i) => Math.max(most, Math.abs(level - b[i])), 0);
}

async function pixi(job) {
  const { AnimatedSprite, Application, Assets } = await import("/modules/pixi.js/dist/pixi.min.mjs");
  const { width, height } = boardSize(job);
  const app = new Application();
  await app.init({
    width: width / job.scale, height: height / job.scale, resolution: job.scale,
    background: GROUND, preference: "webgl", autoStart: false,
  });
  const textureOptions = job.premultiplied ? { alphaMode: "premultiplied-alpha" } : {};
  const sheet = await Assets.load({ src: `/made/${job.file}`, data: { textureOptions } });
  const pages = [sheet, ...sheet.linkedSheets];
  for (const { clip, row, index } of framesOf(job.clips)) {
    const { fps, loop, page } = sheet.data.meta.clips[clip.name];
    expectEqual(clip.name, [fps, loop], [clip.fps, clip.loop]);
    const sprite = job.split ? AnimatedSprite.fromFrames(pages[page].data.animations[clip.name])
                             : new AnimatedSprite(pages[page].animations[clip.name]);
    expectEqual("the count of frames", sprite.totalFrames, clip.count);
    sprite.gotoAndStop(index);
    sprite.position.set((index + ANCHOR[0]) * job.width / job.scale, (row + ANCHOR[1]) * job.height / job.scale);
    app.stage.addChild(sprite);
  }
  app.render();
  return boardOf(job, app.canvas);
}

// Each loads a sheet, and gives a sprite that shows one frame.
const PHASER_LOADERS = {
  multiatlas: {
    load(scene, job) {
      scene.load.multiatlas(job.stem, `/made/${job.file}`, `/made/${job.folder}`);
      scene.load.animation("clips", `/made/${job.file}`);
    },
    show(scene, job, clip, index) {
      const animation = scene.anims.get(clip.name);
      expectEqual(clip.name, [animation.frameRate, animation.repeat, animation.frames.length],
                  [clip.fps, clip.loop ? -1 : 0, clip.count]);
      return scene.add.sprite().play({ key: clip.name, startFrame: index, paused: true });
    },
  },
  atlas: {
    load: (scene, job) => scene.load.atlas("sheet", `/made/${job.folder}${job.stem}.png`, `/made/${job.file}`),
    show: (scene, job, clip, index) => scene.add.sprite(0, 0, "sheet", frameName(clip, index)),
  },
  aseprite: {
    load: (scene, job) => scene.load.aseprite("sheet", `/made/${job.folder}${job.stem}.png`, `/made/${job.file}`),
    show(scene, job, clip, index) {
      const sprite = scene.add.sprite(0, 0, "sheet");
      const [animation] = scene.anims.createFromAseprite("sheet", [clip.name], sprite);
      expectEqual(clip.name, [animation.frames.reduce((sum, frame) => sum + frame.duration, 0), animation.frames.length],
                  [Math.round(1000 * clip.count / clip.fps), clip.count]);
      return sprite.play({ key: clip.name, startFrame: index });
    },
  },
  spritesheet: {
    load: (scene, job) => scene.load.spritesheet("sheet", `/made/${job.folder}${job.stem}.png`, job.grid),
    show(scene, job, clip, index) {
      const before = job.clips.slice(0, job.clips.indexOf(clip)).reduce((sum, other) => sum + other.count, 0);
      return scene.add.sprite(0, 0, "sheet", before + index).setOrigin(...ANCHOR);
    },
  },
};

async function phaser(job) {
  const Phaser = await import(`/modules/phaser${job.version}/dist/phaser.esm.min.js`);
  const loader = PHASER_LOADERS[job.loader];
  return new Promise((resolve, reject) => {
    const scene = {
      preload() {
        loader.load(this, job);
      },
      create() {
        try {
          for (const { clip, row, index } of framesOf(job.clips)) {
            const sprite = loader.show(this, job, clip, index);
            sprite.anims.pause();
            sprite.setPosition((index + ANCHOR[0]) * job.width, (row + ANCHOR[1]) * job.height);
          }
        } catch (error) {
          reject(error);
        }
        this.game.events.once("postrender", () => resolve(boardOf(job, this.game.canvas)));
      },
    };
    new Phaser.Game({
      type: Phaser.WEBGL, ...boardSize(job), backgroundColor: GROUND, banner: false,
      audio: { noAudio: true }, scene,
    });
  });
}

// For readers that only work out rectangles: `find` gives a frame's image, place, position and size.
async function fromRectangles(job, find) {
  const pen = newBoard(job);
  for (const { clip, row, index } of framesOf(job.clips)) {
    const { image, place, at, size } = find(clip, index);
    expectEqual("a frame's size", size, [job.width, job.height]);
    expectEqual("its position", at, at.map(Math.round));
    pen.drawImage(await loadImage(`/made/${job.folder}${image}`), ...place,
                  index * job.width + at[0], row * job.height + at[1], place[2], place[3]);
  }
  return pen;
}

function godot(job) {
  for (const clip of job.clips) {
    const { fps, loop, frames } = job.found[clip.name];
    expectEqual(clip.name, [fps, loop, frames.length], [clip.fps, clip.loop, clip.count]);
  }
  return fromRectangles(job, (clip, index) => job.found[clip.name].frames[index]);
}

const COCOS_FILES = [
  "platform/CCClass", "platform/Sys", "platform/miniFramework", "platform/CCCommon", "cocoa/CCGeometry", "platform/CCConfig",
  "platform/CCMacro", "cocoa/CCNS", "platform/CCSAXParser", "sprite_nodes/CCSpriteFrame",
  "sprite_nodes/CCSpriteFrameCache",
];

async function cocos(job) {
  for (const file of COCOS_FILES) {
    const script = Object.assign(document.createElement("script"), { src: `/modules/cocos2d-html5/lib/${file}.js` });
    await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve })));
  }
  // The rest of the engine is not started: a texture is only its name.
  Object.assign(cc, { CONTENT_SCALE_FACTOR: () => 1, renderContextType: "none" });
  const parser = cc.SAXParser.getInstance();
  const cache = cc.SpriteFrameCache.getInstance();
  for (const file of job.files) {
    parser._xmlDict[file] = await (await fetch(`/made/${job.folder}${file}`)).text();
    const list = parser.parse(file);
    cache._addSpriteFramesWithDictionary(list, { image: list.metadata.textureFileName, isLoaded: () => true });
  }
  return fromRectangles(job, (clip, index) => {
    const frame = cache.getSpriteFrame(frameName(clip, index) + (clip.name.includes(".") ? ".png" : ""));
    const [rect, offset, size] = [frame.getRect(), frame.getOffset(), frame.getOriginalSize()];
    // A cc.Sprite centres the rectangle, and moves it by the offset with y up.
    return {
      image: frame.getTexture().image,
      place: [rect.x, rect.y, rect.width, rect.height],
      at: [(size.width - rect.width) / 2 + offset.x, (size.height - rect.height) / 2 - offset.y],
      size: [size.width, size.height],
    };
  });
}

// The page itself becomes the board, of which the driver takes a screenshot.
async function css(job) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/made/${job.file}` });
  await new Promise((resolve) => document.head.append(Object.assign(link, { onload: resolve })));
  document.body.style.background = `#${GROUND.toString(16)}`;
  for (const { clip, row, index } of framesOf(job.clips)) {
    const element = Object.assign(document.createElement("div"), { className: job.stem });
    element.dataset.clip = clip.name;
    element.style.cssText = `position: absolute; left: ${index * job.width}px; top: ${row * job.height}px`;
    document.body.append(element);
    const [animation] = element.getAnimations();
    animation.pause();
    // A loop has gone round once, and a clip that is none must rest on its last frame.
    const laps = clip.loop || index === clip.count - 1 ? 1 : 0;
    animation.currentTime = 1000 * (laps * clip.count + index + 0.5) / clip.fps;
  }
  await Promise.all(job.images.map((image) => loadImage(`/made/${job.folder}${image}`)));
  return boardOf(job, await loadImage(await window.screenshot()));
}

async function viewer(job) {
  const frame = Object.assign(document.createElement("iframe"), { src: `/made/${job.file}` });
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  const cards = () => [...frame.contentDocument.querySelectorAll("#clips section")];
  while (!cards().some((card) => card.querySelector("input").value > 0)) {
    await new Promise(requestAnimationFrame);
  }
  expectEqual("the headings", cards().map((card) => card.querySelector("h3").textContent),
              job.clips.map((clip) => clip.name));
  const pen = newBoard(job);
  for (const { row, index } of framesOf(job.clips)) {
    const slider = Object.assign(cards()[row].querySelector("input"), { value: index });
    slider.dispatchEvent(new Event("input"));
    pen.drawImage(cards()[row].querySelectorAll("canvas")[index % 3], index * job.width, row * job.height);
  }
  return pen;
}

export async function check(job) {
  return difference(job, await { pixi, phaser, godot, cocos, css, viewer }[job.reader](job));
}
