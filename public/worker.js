// The worker. The build puts wasm-bindgen's glue before this. Its first message is the compiled module, and each
// later one is [id, request, blob]. If the module throws, the page sees the error and starts another worker.
self.onmessage = (first) => {
  wasm_bindgen.initSync({ module: first.data });
  self.onmessage = ({ data: [id, request, blob] }) =>
    wasm_bindgen.handle(request, blob, (reply, result) => self.postMessage([id, reply, result], [reply.buffer]));
};
