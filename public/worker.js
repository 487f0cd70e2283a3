// The worker. The build puts wasm-bindgen's glue before this. Its first message is the compiled module, and each
// later one is [id, request, blob]. If the module throws, the page is told and starts another worker.
self.onmessage = ({ data: { module, isWhole } }) => {
  wasm_bindgen.initSync({ module });
  self.onmessage = ({ data: [id, request, blob] }) => {
    try {
      wasm_bindgen.handle(request, blob, (reply, result) => self.postMessage([id, reply, result], [reply.buffer]));
    } catch (error) {
      if (isWhole) throw error;
      // The first part has called the rest, which is no fault to log.
      self.postMessage(null);
    }
  };
};
