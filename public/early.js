// Stands in until the page's own module is ready: it answers what is typed, and keeps what would be lost.
// It runs before the body is read, so no click comes before it. The build puts wasm-bindgen's glue before this.
{
  /** Longer text waits for the page. */
  const LONGEST = 10_000;
  const module = new URL(earlyModule, /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const typed = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("input"))?.value ?? "";
  const shown = new Text();
  const stop = new AbortController();
  /** The last link or button that was clicked. @type {HTMLElement | undefined} */
  let clicked;

  // A fragment may hold the user's text, so it leaves the address at once.
  const fragment = location.hash;
  if (fragment) history.replaceState(null, "", location.pathname + location.search);
  document.documentElement.toggleAttribute("data-filling", fragment.includes("="));

  const answer = () => {
    const hasOptions = document.querySelector(".toolbar :is(input:checked, option:checked:not(:first-child))");
    const isPlain = typed().length < LONGEST && !hasOptions && !clicked;
    shown.data = isPlain ? wasm_bindgen.convert(typed(), !!document.querySelector(".toolbar.encoding")) : "";
    document.getElementById("output")?.append(shown);
  };

  /** A button does nothing yet, and a link would load another page, without the text. @param {MouseEvent} event */
  const holdClick = (event) => {
    const target = /** @type {Element} */ (event.target).closest("#app :is(button, a:not([target]))");
    const hasText = fragment || [...document.querySelectorAll("textarea")].some((area) => area.value);
    if (!(target instanceof HTMLElement) || (target instanceof HTMLAnchorElement && !hasText)) return;
    event.preventDefault();
    clicked?.removeAttribute("data-waiting");
    clicked = target;
    clicked.setAttribute("data-waiting", "");
    shown.data = "";
  };
  addEventListener("click", holdClick, { signal: stop.signal });

  // A button was clicked for the text that was there then.
  const dropClick = () => {
    if (!(clicked instanceof HTMLButtonElement)) return;
    clicked.removeAttribute("data-waiting");
    clicked = undefined;
  };
  addEventListener("input", dropClick, { signal: stop.signal });

  // Hydration must find the document as it was pre-rendered.
  window.handOver = () => {
    stop.abort();
    shown.remove();
    clicked?.removeAttribute("data-waiting");
    return { fragment, clicked };
  };

  const start = async () => {
    await wasm_bindgen({ module_or_path: await (await fetch(module)).arrayBuffer() });
    if (stop.signal.aborted) return;
    addEventListener("input", answer, { signal: stop.signal });
    answer();
  };
  // If this fails, so will the page, which says why.
  start().catch(() => {});
}
