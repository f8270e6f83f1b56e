// Loads Pyodide, and passes requests to workedout/runtime/kernel.py.

import { forgetBytecode, keepBytecode, keptBytecode } from "./bytecode.js";
import { Packages } from "./packages.js";

const BYTECODE = "/tmp/bytecode"; // where workedout/runtime/bytecode.py looks
const PAUSE = 500; // milliseconds without a request, after which there is time to keep bytecode
// Python watches only its own stack, and a worker's runs out at about three times this.
const STACK_BYTES = 150_000;

/** @type {(kind: string, data?: unknown) => void} */
const post = (kind, data = "") => postMessage({ kind, data });
const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

const plainFetch = fetch.bind(self);
let downloading = "Python";
let received = 0;

/** @param {string} name Empty once it has arrived. */
function announce(name) {
  [downloading, received] = [name, 0];
  post("progress", name && `Loading ${name}…`);
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive. So every
 * download, its own included, comes through here.
 * @type {typeof fetch}
 */
self.fetch = async (url, options) => {
  const isWasm = String(url).endsWith(".wasm");
  try {
    const response = await plainFetch(url, options);
    if (!response.ok || !response.body) throw new Error(`${url} gave status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        post("progress", `Loading ${downloading}… ${(received / 1e6).toFixed(1)} MB`);
        stream.enqueue(chunk);
      },
    });
    const body = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    if (isWasm && !WebAssembly.validate(body)) throw new Error(`${url} is damaged`);
    // Not every host knows this type, and browsers insist on it.
    const headers = isWasm ? { "Content-Type": "application/wasm" } : response.headers;
    return new Response(body, { headers });
  } catch (error) {
    if (python) throw error;
    post("not-started", cannotDownload(String(url)));
    return new Promise(() => {}); // the page now ends this worker
  }
};

/** @param {string} url */
const cannotDownload = (url) => `Python could not be loaded: ${url} did not arrive.`;
const bytesAt = async (/** @type {string} */ url) => (await fetch(url)).arrayBuffer();

/** @param {string} home Pyodide's address. */
async function start(home) {
  announce("Python");
  const script = `${home}pyodide.mjs`;
  const own = Promise.all(
    [bytesAt(beside("sitecustomize.txt")), bytesAt(beside("python.zip")), keptBytecode()],
  );
  const { loadPyodide } = await import(script).catch(() => {
    throw new Error(cannotDownload(script));
  });
  const [customize, library, bytecode] = await own;
  const pyodide = await loadPyodide({
    indexURL: home,
    packageBaseUrl: home,
    packages: ["numpy"],
    env: { PYTHONHASHSEED: "0" },
    /** @type {(files: any, paths: {sitePackages: string}) => void} */
    fsInit(files, { sitePackages }) {
      files.writeFile(`${sitePackages}/sitecustomize.py`, new Uint8Array(customize));
      if (bytecode) files.writeFile(BYTECODE, new Uint8Array(bytecode));
    },
  });
  const packages = new Packages(pyodide, announce, () => bytesAt(beside("openpyxl.zip")));
  post("progress", "Starting Python…");
  // No earlier: until now, the network and the browser's other threads have been busy with Python.
  const wheels = packages.files("matplotlib").map((name) => home + name);
  post("soon", { wheels, isFirstVisit: !bytecode });
  limitStack(pyodide._module);
  pyodide.unpackArchive(library, "zip", { extractDir: "/book" });
  // Imports make many objects and little garbage, so looking for it often only slows them.
  pyodide.runPython("import gc, sys; gc.set_threshold(50_000); sys.path.insert(1, '/book')");
  pyodide.runPython("import bayescore");
  return { pyodide, packages, kernel: pyodide.pyimport("runtime.kernel").Kernel() };
}

/** Deep recursion then raises an error, and does not end Python. @param {any} c */
function limitStack(c) {
  const lowest = c._emscripten_stack_get_base() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), lowest, STACK_BYTES);
}

/** @type {Awaited<ReturnType<typeof start>> | undefined} */
let python;
let pause = 0;

function keep() {
  const bytecode = python?.pyodide.pyimport("sitecustomize").to_keep();
  if (bytecode) keepBytecode(bytecode.toJs());
  bytecode?.destroy();
}

/** @param {{request: import("./kernel.js").Request, home: string}} message */
async function answer({ request, home }) {
  clearTimeout(pause);
  try {
    if (!python) {
      python = await start(home);
      announce("");
    }
    if (!request.picture) python.packages.forgive();
    const send = (/** @type {string} */ replies) => post("replies", replies);
    const steps = python.kernel.steps(JSON.stringify(request), send);
    for (let step = steps.next(); !step.done; ) {
      const { modules, data } = JSON.parse(step.value);
      const lacksData = data && "It needs downloaded data, which a browser cannot read.";
      step = steps.next(lacksData || (await python.packages.provide(modules)));
    }
    steps.destroy();
    post("finished");
    pause = setTimeout(keep, PAUSE);
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).trim().split("\n").pop();
    if (python) return post("crashed", `Python has stopped (${cause}). Run starts it again.`);
    await forgetBytecode();
    post("not-started", cause);
  }
}

self.onmessage = ({ data }) => {
  if (data.request) answer(data);
  else python?.pyodide.FS.writeFile(BYTECODE, data.bytecode, { flags: "a" });
};
