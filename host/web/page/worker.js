// A worker's side: it starts the host, and joins a game's module to it.
// `worker/instance.rs` says what each function is for.

var cabinetModule = (() => {
  let hostMemory, memory, functions;
  // A view is of no use once its memory has grown.
  const bytesOf = (owner, address, length) => new Uint8Array(owner.buffer, address >>> 0, length >>> 0);

  if (typeof document === "undefined") {
    // The game's own frames may lie deep under those of a panic.
    Error.stackTraceLimit = 128;
    onmessage = ({ data: { host, game, files } }) => {
      hostMemory = wasm_bindgen.initSync({ module: host }).memory;
      wasm_bindgen.openGame(game, files);
      onmessage = ({ data }) => wasm_bindgen.runBatch(data);
    };
  }

  return {
    unknownImport(module, owner, names) {
      const isOurs = (it) => it.module === owner && it.kind === "function" && names.includes(it.name);
      const found = WebAssembly.Module.imports(module).find((it) => !isOurs(it));
      return found && [found.module, found.name];
    },

    instantiate(module, owner, importNames, exportNames, answer) {
      const importOf = (number) => (a = 0, b = 0, c = 0, d = 0) => {
        const isWide = typeof a === "bigint";
        const half = (bits) => Number(BigInt.asIntN(32, a >> bits));
        const result = isWide ? answer(number, half(0n), half(32n), b, c) : answer(number, a, b, c, d);
        if (result === undefined) throw new Error("the host has stopped the module");
        return result;
      };
      const imports = Object.fromEntries(importNames.map((name, number) => [name, importOf(number)]));
      const { exports } = new WebAssembly.Instance(module, { [owner]: imports });
      memory = exports.memory;
      functions = exportNames.map((name) => exports[name]);
      return memory instanceof WebAssembly.Memory && functions.every((it) => typeof it === "function");
    },

    call: (number, first, second) => functions[number](first, second),
    size: () => memory?.buffer.byteLength ?? 0,
    read: (address, to, length) => bytesOf(hostMemory, to, length).set(bytesOf(memory, address, length)),
    write: (address, from, length) => bytesOf(memory, address, length).set(bytesOf(hostMemory, from, length)),

    // The game's frames are the first unbroken run of WebAssembly. The host's lie below them.
    stackOffsets(error) {
      const offsets = [];
      for (const line of String(error?.stack).split("\n")) {
        const found = line.match(/wasm-function\[\d+\]:(0x[0-9a-f]+)/);
        if (found) offsets.push(Number(found[1]));
        else if (offsets.length > 0) break;
      }
      return Uint32Array.from(offsets);
    },
  };
})();
