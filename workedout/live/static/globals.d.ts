interface Window {
  CodeMirror: typeof import("codemirror");
  earlyWorker?: Worker;
}
