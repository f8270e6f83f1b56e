// Loads Pyodide at once, and passes requests to workedout/runtime/kernel.py.

import { forgetBytecode, keepBytecode, keptBytecode } from "./bytecode.js";
import { Packages } from "./packages.js";
import { SETTINGS, SITE } from "./site.js";

const BYTECODE = "/tmp/bytecode"; // where workedout/runtime/bytecode.py looks
const PAUSE = 500; // milliseconds without a request, after which there is time to keep bytecode
// Python watches only its own stack, and a worker's runs out at about three times this.
const STACK_BYTES = 150_000;

/** @type {(kind: string, data?: unknown) => void} */
const post = (kind, data = "") => postMessage({ kind, data });
const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

const WASM = { "Content-Type": "application/wasm" };
const plainFetch = fetch.bind(self);
const plainInstantiate = WebAssembly.instantiateStreaming;
let downloading = "Python";
let received = 0;

/** @param {string} name Empty once it has arrived. */
function announce(name) {
  [downloading, received] = [name, 0];
  post("progress", name && `Loading ${name}…`);
}

/** Resolves once all of it is here. @param {Response} response */
async function count(response) {
  const megabytes = () => (received / 1e6).toFixed(1);
  const write = (/** @type {Uint8Array} */ chunk) => {
    const before = megabytes();
    received += chunk.length;
    if (megabytes() !== before) post("progress", `Loading ${downloading}… ${megabytes()} MB`);
  };
  await response.clone().body?.pipeTo(new WritableStream({ write }));
}

/** @type {(url: unknown) => Promise<never>} Pyodide is left waiting, and the page ends it. */
let giveUp;
/** @type {Promise<never>} */
const givenUp = new Promise((_, reject) => {
  giveUp = (url) => new Promise(() => reject(new Error(cannotDownload(String(url)))));
});

/**
 * Pyodide reports no progress, so every download, its own included, comes through here.
 * @type {typeof fetch}
 */
self.fetch = async (url, options) => {
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
    await count(response);
    return response;
  } catch (error) {
    if (python) throw error;
    return giveUp(url);
  }
};

/**
 * Pyodide would wait for ever for WebAssembly that is damaged, or that a host gives another type.
 * @type {typeof plainInstantiate}
 */
WebAssembly.instantiateStreaming = async (arriving, imports) => {
  const response = await arriving;
  // A browser keeps the machine code for later pages only if it is given the host's own response.
  const isTyped = response.headers.get("Content-Type") === WASM["Content-Type"];
  const typed = isTyped ? response : new Response(response.body, { headers: WASM });
  return plainInstantiate(typed, imports).catch(() => giveUp(response.url));
};

/** @param {string} url */
const cannotDownload = (url) => `Python could not be loaded: ${url} did not arrive.`;
const bytesAt = async (/** @type {string} */ url) => (await fetch(url)).arrayBuffer();

async function load() {
  announce("Python");
  const own = Promise.all(
    [bytesAt(beside("sitecustomize.txt")), bytesAt(beside("python.zip")), keptBytecode()],
  );
  const settings = await (await fetch(SETTINGS, { cache: "no-store" })).json();
  if (settings.kernel === "jupyter") throw new Error("This host has a Python of its own.");
  const home = new URL(settings.pyodide, SITE).href;
  const script = `${home}pyodide.mjs`;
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
  return { pyodide, home, library, isFirstVisit: !bytecode };
}

const loading = Promise.race([load(), givenUp]);
loading.catch(() => "The first request reports it, as the page may not be listening yet.");

async function start() {
  const { pyodide, home, library, isFirstVisit } = await loading;
  const packages = new Packages(pyodide, announce, () => bytesAt(beside("openpyxl.zip")));
  post("progress", "Starting Python…");
  limitStack(pyodide._module);
  pyodide.unpackArchive(library, "zip", { extractDir: "/book" });
  pyodide.runPython("import sys; sys.path.insert(1, '/book'); import bayescore");
  // No earlier, or getting figures ready would slow the text.
  const wheels = packages.files("matplotlib").map((name) => home + name);
  post("soon", { home, wheels, isFirstVisit });
  const kernel = pyodide.pyimport("runtime.kernel").Kernel();
  announce("");
  return { pyodide, packages, kernel };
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

/** @param {import("./kernel.js").Request} request */
async function answer(request) {
  clearTimeout(pause);
  try {
    python ??= await start();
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
  if (data.request) answer(data.request);
  else python?.pyodide.FS.writeFile(BYTECODE, data.bytecode, { flags: "a" });
};
