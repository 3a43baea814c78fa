// Carries the page's requests to workers that run the Rust core. In a static build, this file takes
// the place of the server's `shell.js`.
//
// A worker does one thing at a time and cannot be interrupted. So each request gets an idle one or a
// new one, and work is cancelled by ending its worker.

export const SILENCE =
  "The page’s files could not be loaded. Trying again. If this lasts, load the page again; your game is kept.";

/** These take no time, and share a worker. Every other route has its own. */
const QUICK = ["boards", "settings", "game", "read", "readings", "write"];
/** These are instant in the worker that has mapped their problem. */
const ADVICE = ["hint", "coach", "rewind"];
/** These go on from where their last request left off. */
const RESUMABLE = ["generation", "compare"];
/** The milliseconds in which cancelled work may still end by itself, and so save its worker. */
const GRACE = 400;
/** WebAssembly never gives memory back, so a worker that has grown past this is not kept. */
const MOST_IDLE_BYTES = 24 << 20;

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
/** @type {Map<string, Core>} */
const idle = new Map();
/** @type {{core: Core, problem: string} | null} */
let mapper = null;

function compile() {
  // Streaming would need the right media type, which not every host sends.
  compiled ??= fetch(new URL("peglab.wasm", import.meta.url)).then(async (response) => {
    if (!response.ok) throw new Error("This site lacks its file peglab.wasm.");
    return WebAssembly.compile(await response.arrayBuffer());
  });
  compiled.catch(() => (compiled = null));
  return compiled;
}

class Core {
  worker = new Worker(new URL("worker.js", import.meta.url));
  isBusy = false;
  memory = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.worker.postMessage(module);
  }

  /** @type {(route: string, body?: object) => Promise<Response>} */
  ask(route, body) {
    this.isBusy = true;
    this.worker.postMessage(JSON.stringify({ route, body }));
    return new Promise((resolve, reject) => {
      this.worker.onerror = () => reject(new TypeError("the worker did not load"));
      this.worker.onmessage = ({ data }) => {
        if (data.failure) return reject(new Error(`peglab failed: ${data.failure}`));
        Object.assign(this, { isBusy: false, memory: data.memory });
        return resolve(new Response(data.body, data.head));
      };
    });
  }

  /** Ends the worker once it has answered. */
  retire() {
    if (this.isBusy) this.worker.addEventListener("message", () => this.worker.terminate());
    else this.worker.terminate();
  }
}

/** @type {(work: Promise<Response>, signal?: AbortSignal) => Promise<Response>} */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * Like `fetch`, it throws a `TypeError` if nobody answers.
 * @param {string} route
 * @param {{problem?: object}} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, body, signal) {
  await first;
  return dispatch(route, body, signal);
}

/** @type {typeof send} */
async function dispatch(route, body, signal) {
  const module = await compile();
  signal?.throwIfAborted();
  const problem = JSON.stringify({ ...body?.problem, name: undefined });
  if (mapper?.problem === problem) {
    if (route === "map") return new Response(JSON.stringify({ mapped: true }));
    // It is left to finish: a search on a mapped board is short, and a new map is not.
    if (ADVICE.includes(route) && !mapper.core.isBusy)
      return unlessAborted(mapper.core.ask(route, body), signal);
  }

  const lane = QUICK.includes(route) ? "quick" : route;
  const core = idle.get(lane) ?? new Core(module);
  idle.delete(lane);
  const work = core.ask(route, body).then(async (response) => {
    const isSmall = core.memory <= MOST_IDLE_BYTES || RESUMABLE.includes(route);
    if (route === "map" && response.ok && (await response.clone().json()).mapped) {
      mapper?.core.retire();
      mapper = { core, problem };
    } else if (isSmall && !idle.has(lane)) idle.set(lane, core);
    else core.worker.terminate();
    return response;
  });
  return unlessAborted(work, signal).catch((error) => {
    const timer = setTimeout(() => core.worker.terminate(), GRACE);
    work.then(
      () => clearTimeout(timer),
      () => {},
    );
    throw error;
  });
}

// The core starts while the page's other scripts are still on their way. They will meet any failure.
const first = dispatch("boards").catch(() => {});
