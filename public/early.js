// Answers what is typed until the page's own module is ready. The build puts wasm-bindgen's glue before this.
{
  const module = new URL(earlyModule, /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const input = /** @type {HTMLTextAreaElement} */ (document.getElementById("input"));
  const output = /** @type {HTMLElement} */ (document.getElementById("output"));
  const shown = new Text();
  const stop = new AbortController();

  const answer = () => {
    // Other options, and big inputs, wait for the page.
    const isPlain =
      input.value.length < 10_000 &&
      !document.querySelector(".toolbar :is(input:checked, option:checked:not(:first-child))");
    shown.data = isPlain ? wasm_bindgen.convert(input.value, !!document.querySelector(".toolbar.encoding")) : "";
    output.append(shown);
  };

  // Hydration must find the document as it was pre-rendered.
  addEventListener("hydrating", () => {
    stop.abort();
    shown.remove();
  });

  const start = async () => {
    await wasm_bindgen({ module_or_path: await (await fetch(module)).arrayBuffer() });
    if (stop.signal.aborted) return;
    addEventListener("input", answer, { signal: stop.signal });
    answer();
  };
  // If this fails, so will the page, which says why.
  start().catch(() => {});
}
