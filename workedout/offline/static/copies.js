// Makes and removes the copies that offline-worker.js serves. Each is one deployment, whole.

import { SITE } from "../live/site.js";

const PREFIX = `bayes-book:copy:v1:${SITE.pathname}:`;
const RECEIPT = new URL("offline-kept", SITE);
const AT_ONCE = 6;

const names = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
/** When it was kept, or 0 if it is not whole. @param {string} cacheName */
const keptAt = async (cacheName) =>
  Number((await (await caches.match(RECEIPT, { cacheName }))?.text()) ?? 0);
const isWhole = async (/** @type {string} */ cacheName) => (await keptAt(cacheName)) > 0;

async function ownWorker() {
  const worker = await navigator.serviceWorker.getRegistration(SITE);
  return worker?.scope === SITE.href ? worker : undefined;
}

export const isWanted = async () => (await names()).length > 0;
export const hasCopy = async () => (await Promise.all((await names()).map(isWhole))).includes(true);

/** A host may go back to an earlier version, whose copy is then whole but not the newest. */
export async function isServed(/** @type {string} */ version) {
  const time = await keptAt(PREFIX + version);
  const times = await Promise.all((await names()).map(keptAt));
  return time > 0 && time === Math.max(...times) && Boolean(await ownWorker());
}

/**
 * From the host, and not from a copy or a cache. Python's own addresses never change their bytes.
 * @type {(url: URL, integrity?: string) => Promise<Response>}
 */
export async function fresh(url, integrity = "") {
  const address = new URL(url);
  if (url.origin === SITE.origin) address.searchParams.set("fresh", integrity);
  const response = await fetch(address, { integrity, cache: integrity ? "default" : "no-store" });
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response;
}

/** @type {(cache: Cache, url: URL, integrity: string) => Promise<number>} Returns its size. */
async function keepFile(cache, url, integrity) {
  const old = await caches.match(url);
  const response = old?.headers.get("X-Integrity") === integrity ? old : await fresh(url, integrity);
  const body = await response.blob();
  const headers = { "Content-Type": body.type, "X-Integrity": integrity };
  await cache.put(url, new Response(body, { headers }));
  return body.size;
}

/** @type {(version: string, progress: (bytes: number) => void) => Promise<void>} */
async function fill(version, progress) {
  const cache = await caches.open(PREFIX + version);
  const list = await fresh(new URL("offline-files.json", SITE), version);
  const waiting = Object.entries(await list.json());
  let bytes = 0;
  async function work() {
    for (let file; (file = waiting.pop()); ) {
      const size = await keepFile(cache, new URL(file[0], SITE), file[1]).catch((error) => {
        waiting.length = 0;
        throw error;
      });
      progress((bytes += size));
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/**
 * The copy is served only once its receipt is there. One that fails leaves nothing behind.
 * @type {(version: string, progress: (bytes: number) => void) => Promise<void>}
 */
export const keep = async (version, progress) =>
  await navigator.locks.request(PREFIX, async () => {
    try {
      if (!(await isWhole(PREFIX + version))) await fill(version, progress);
      await navigator.serviceWorker.register(new URL("offline-worker.js", SITE));
      await navigator.serviceWorker.ready;
      await (await caches.open(PREFIX + version)).put(RECEIPT, new Response(String(Date.now())));
    } finally {
      for (const name of await names()) if (!(await isWhole(name))) await caches.delete(name);
    }
  });

export const remove = () =>
  navigator.locks.request(PREFIX, async () => {
    await (await ownWorker())?.unregister();
    for (const name of await names()) await caches.delete(name);
  });
