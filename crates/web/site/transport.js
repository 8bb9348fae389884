// How a request reaches its route on the static site: in a worker, as WebAssembly. Each request
// has a worker to itself, so a long search holds up no other, and is cancelled by ending its worker.

/** @typedef {{module: WebAssembly.Module, script: string}} Parts All that a worker is made from. */

/** Held here, so that starting a worker needs no network. @type {Parts | undefined} */
let parts;

/** The download that new requests wait for. @type {Promise<Parts> | undefined} */
let download;

/** Workers with nothing to do. @type {Worker[]} */
const idle = [];

/** @param {string} name */
async function fetchBytes(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function fetchParts() {
  try {
    const [wasm, ...scripts] = await Promise.all(["quadrille_bg.wasm", "quadrille.js", "worker.js"].map(fetchBytes));
    const script = URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
    return (parts = { module: await WebAssembly.compile(wasm), script });
  } catch (cause) {
    throw new Error("The solver could not be loaded. Is the network down?", { cause });
  }
}

/** @type {typeof import("../page/transport.js").send} */
export function send(route, body, signal) {
  return new Promise((resolve, reject) => {
    /** @type {Worker | undefined} */ let worker;
    const end = (/** @type {unknown} */ error) => {
      // If the download failed or hung, the next attempt starts another.
      download = undefined;
      worker?.terminate();
      reject(error);
    };
    const abort = () => end(signal.reason);
    signal.addEventListener("abort", abort);
    Promise.resolve(parts ?? (download ??= fetchParts())).then(({ module, script }) => {
      if (signal.aborted) return;
      const mine = (worker = idle.pop() ?? new Worker(script));
      mine.onerror = () => end(new Error("The solver failed. It may have run out of memory."));
      mine.onmessage = ({ data }) => {
        signal.removeEventListener("abort", abort);
        idle.push(mine);
        resolve(data);
      };
      mine.postMessage({ module, route, body });
    }).catch(end);
  });
}
