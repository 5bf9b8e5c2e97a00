// Loads the host under the cover, and does what it needs of the page. `page.rs` says what each function is for.

var cabinetPage = (() => {
  const element = (id) => document.getElementById(id);
  const site = JSON.parse(element("site").textContent);
  const parameters = new URLSearchParams([...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value]));
  const [canvas, cover] = [element("screen"), element("cover")];
  // Packages that have come under the cover, until the host asks for them.
  const early = new Map();
  let host, scriptAddress;

  // Each file's name holds its hash, so a missing one may mean that this page is from an older export.
  async function reloadIfOutdated() {
    const fresh = await (await fetch(location.href, { cache: "reload" })).text();
    const freshSite = new DOMParser().parseFromString(fresh, "text/html").getElementById("site");
    if (freshSite && freshSite.textContent !== element("site").textContent) {
      location.reload();
      await new Promise(() => {});
    }
  }

  async function download(path, size, onProgress) {
    const ready = early.get(path);
    if (early.delete(path)) return ready;
    try {
      const response = await fetch(path);
      if (!response.ok) throw new Error(`the server says ${response.status}`);
      const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
      let length = 0;
      for (let part; !(part = await reader.read()).done; onProgress(length)) {
        if (length + part.value.length > size) throw new Error("the server has sent something else");
        bytes.set(part.value, length);
        length += part.value.length;
      }
      if (length < size) throw new Error("only a part of it has come");
      return bytes;
    } catch (error) {
      await reloadIfOutdated().catch(() => {});
      throw new Error(`Cannot download ${path}: ${error.message}. Check the connection, and try again.`);
    }
  }

  function showFailure(message) {
    window.cabinetFailure ??= message;
    element("message").textContent = window.cabinetFailure;
    cover.className = "failed";
    cover.hidden = false;
    if (document.fullscreenElement) document.exitFullscreen();
    document.exitPointerLock?.();
  }

  function whatIsLacking() {
    if (location.protocol === "file:") {
      return "A browser will not run a game from a file. Add --serve to “cabinet export --web”, or upload this folder.";
    }
    const probe = document.createElement("canvas").getContext("webgl2");
    probe?.getExtension("WEBGL_lose_context")?.loseContext();
    if (!probe) return "This game needs WebGL 2, which this browser lacks or has switched off. Turn on hardware acceleration in its settings, or try another browser.";
    if (typeof WebAssembly === "undefined") return "This game needs WebAssembly, which this browser has switched off.";
  }

  const compile = (bytes) => WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`This browser is too old for the game, so update it. It says: ${error.message}`);
  });

  async function unpack([unpacker, packed]) {
    const { exports } = await WebAssembly.instantiate(unpacker);
    const at = (address, length) => new Uint8Array(exports.memory.buffer, address, length);
    at(exports.reserve(packed.length), packed.length).set(packed);
    const length = exports.unpack();
    if (length === 0) throw new Error(`${site.host.path} is damaged, so upload it again.`);
    return at(exports.address(), length);
  }

  async function load(wanted) {
    const covers = site.games.map((game) => game.cover);
    const files = [site.script, site.unpacker, site.host, wanted?.package, ...covers].filter(Boolean);
    const [received, bar] = [new Map(), element("progress")];
    bar.max = files.reduce((sum, file) => sum + file.size, 0);
    const get = async (file) => file ? download(file.path, file.size, (length) => {
      bar.value = [...received.set(file, length).values()].reduce((sum, part) => sum + part);
    }) : new Uint8Array();

    // These are run from their bytes, as a server may give them the wrong type.
    const runScript = (bytes) => new Promise((onload, onerror) => {
      scriptAddress = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
      document.head.append(Object.assign(document.createElement("script"), { src: scriptAddress, onload, onerror }));
    });
    const [pictures] = await Promise.all([
      Promise.all(covers.map(get)),
      get(site.script).then(runScript).then(() => cabinetStorage.open(site.games.map((game) => game.file_name))),
      Promise.all([get(site.unpacker).then(compile), get(site.host)]).then(unpack).then(compile).then((it) => (host = it)),
      wanted && get(wanted.package).then((bytes) => early.set(wanted.package.path, bytes)),
    ]);
    await wasm_bindgen({ module_or_path: host });
    const isTouchScreen = matchMedia("(pointer: coarse)").matches;
    await wasm_bindgen.start(element("site").textContent, pictures, location.search, canvas, isTouchScreen);
  }

  function begin() {
    const id = parameters.get("game")?.toLowerCase();
    const wanted = site.games.find((game) => id ? game.description.id.toLowerCase() === id : site.games.length === 1);
    if (wanted) {
      document.title = element("title").textContent = wanted.description.title;
      element("about").textContent = wanted.description.about;
    }
    for (const game of (wanted ? [wanted] : site.games).filter((game) => game.cover).slice(0, 4)) {
      element("pictures").append(Object.assign(new Image(), { src: game.cover.path, alt: game.description.title }));
    }
    element("glow").append(...[...element("pictures").children].slice(0, 1).map((image) => image.cloneNode()));
    const lack = whatIsLacking();
    lack ? showFailure(lack) : load(wanted).catch((error) => showFailure(error.message ?? String(error)));
  }

  function uncover() {
    cover.hidden = true;
    canvas.inert = false;
    canvas.focus();
  }

  cover.addEventListener("click", () => cover.className === "ready" && uncover());
  // In a frame, a click does not bring the keys back by itself, since the host cancels it.
  canvas.addEventListener("pointerdown", () => window.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The host cancels every key that reaches it, so the browser's own are kept from it.
  addEventListener("keydown", (event) => {
    const isBrowsers = event.metaKey || event.code === "F5" || (event.ctrlKey && ["KeyR", "KeyL"].includes(event.code)) ||
      (event.ctrlKey && !event.altKey && event.key === "v");
    if (isBrowsers) event.stopPropagation();
  }, true);
  // The host cannot read the clipboard, so what is pasted is typed.
  addEventListener("paste", (event) => {
    // winit hears of modifiers after a key, so the first letter would still have Ctrl.
    canvas.dispatchEvent(new KeyboardEvent("keyup"));
    for (const key of event.clipboardData.getData("text").slice(0, 4096).trimEnd().replace(/\s/g, " ")) {
      for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, { key }));
    }
  });
  // A refusal is expected for a moment after Esc, and the host asks again.
  const lockPointer = canvas.requestPointerLock?.bind(canvas);
  canvas.requestPointerLock = () => lockPointer?.()?.catch(() => {});
  document.exitPointerLock ??= () => {};
  window.cabinetFrames = 0;
  queueMicrotask(begin);

  return {
    download,
    showFailure,

    announce(words) {
      element("spoken").textContent = words;
    },

    startWorker(game, files, onMessage) {
      const worker = new Worker(scriptAddress);
      worker.onmessage = ({ data }) => onMessage(data);
      worker.onerror = (event) => onMessage(event.message ?? "its worker did not start");
      worker.postMessage({ host, game, files });
      return {
        postMessage: (message, moved) => worker.postMessage(message, moved),
        terminate() {
          worker.onmessage = worker.onerror = null;
          worker.terminate();
        },
      };
    },

    saveFile(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes.slice()]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },

    listen(onGesture, onLeaving, onStorageTrouble) {
      for (const kind of ["click", "pointerup", "touchend", "keydown"]) addEventListener(kind, () => onGesture(), true);
      for (const kind of ["blur", "beforeunload"]) addEventListener(kind, () => onLeaving());
      document.addEventListener("visibilitychange", () => document.hidden && onLeaving());
      cabinetStorage.watch(onStorageTrouble);
    },

    showPlayButton() {
      performance.mark("first frame");
      if (cover.className === "failed") return;
      cover.className = "ready";
      if (parameters.has("ticks")) uncover();
      // In a frame it leaves the keys to the page around it.
      else if (document.hasFocus()) element("play").focus();
    },

    setReport: (json) => (window.cabinetReport = JSON.parse(json)),
    setFrameStatus: (json) => (window.cabinetFrameStatus = JSON.parse(json)),

    noteFrame() {
      window.cabinetFrames += 1;
      return "cabinetFrameStatus" in window;
    },
  };
})();
