// Runs the Rust core, off the page's thread. Its first message is the compiled module, and each
// later one a request. `mod.rs` is the other side of the buffer.

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} answer
 */

const NEWLINE = 10;

/** @type {Promise<any>} */
let instance;

/** @type {(core: Core, request: string) => object} */
function answer({ memory, buffer, answer }, request) {
  /** The memory may move in any call, so it is looked up afresh. @param {number} length */
  const bytes = (length) => {
    const start = buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, start, length);
  };
  const encoded = new TextEncoder().encode(request);
  bytes(encoded.length).set(encoded);
  const reply = bytes(answer());
  const end = reply.indexOf(NEWLINE);
  const head = JSON.parse(new TextDecoder().decode(reply.subarray(0, end)));
  return { head, body: reply.slice(end + 1), memory: memory.buffer.byteLength };
}

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  /** @type {Record<string, Record<string, () => number>>} */
  const imports = { page: { milliseconds: () => performance.now() } };
  // imageproc links wasm-bindgen for random noise, which peglab never draws.
  for (const { module: source, name } of WebAssembly.Module.imports(module))
    (imports[source] ??= {})[name] ??= () => {
      throw new Error(`${name} is not provided`);
    };
  return WebAssembly.instantiate(module, imports);
}

addEventListener("message", ({ data }) => {
  if (typeof data !== "string") instance = instantiate(data);
  else
    instance
      .then(({ exports }) => postMessage(answer(exports, data)))
      .catch((error) => postMessage({ failure: String(error) }));
});
