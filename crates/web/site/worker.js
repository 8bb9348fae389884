// The worker's script. It is joined to the end of quadrille.js, which defines `wasm_bindgen`.
/* global wasm_bindgen */

onmessage = ({ data: { module, route, body } }) => {
  // This does nothing the second time.
  wasm_bindgen.initSync({ module });
  try {
    postMessage({ reply: wasm_bindgen.answer(route, body) });
  } catch (reason) {
    // Anything but a refusal is a trap, after which this worker cannot be trusted.
    if (typeof reason !== "string") throw reason;
    postMessage({ reason });
  }
};
