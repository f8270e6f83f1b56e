// This goes into the page itself. For a reader who has used Python, it starts loading before the
// page's other scripts keep the browser busy. bytecode.js keeps what is looked for here.
(async () => {
  const address = document.currentScript?.dataset.worker ?? "";
  if (document.hidden || Reflect.get(navigator, "connection")?.saveData) return;
  if (!(await caches.match("/bytecode"))) return;
  window.earlyWorker = new Worker(address, { type: "module" });
  window.earlyWorker.onerror = () => delete window.earlyWorker;
})().catch(() => "Without storage, Python starts when it is asked for.");
