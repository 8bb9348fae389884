// What wasm-bindgen makes of crates/wasm, for checking site/worker.js.
declare const wasm_bindgen: {
  initSync(from: { module: WebAssembly.Module }): unknown;
  answer(route: string, body: string): string;
};
