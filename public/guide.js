// The guide reads without this. It fills in the site's own address, and stores the site for offline use.
{
  const source = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const root = source ? new URL("..", source) : null;
  const opening = root ? `${root}decode/#` : `${location.href.split("#")[0]}#decode&`;

  for (const address of document.querySelectorAll("[data-opens-with]")) {
    address.textContent = opening + address.getAttribute("data-opens-with");
  }
  const text = "encodeURIComponent(String(getSelection()) || location.href)";
  const program = `void open(${JSON.stringify(`${opening}text=`)} + ${text}, "_blank", "noreferrer")`;
  const bookmarklet = document.getElementById("bookmarklet");
  bookmarklet?.setAttribute("href", `javascript:${encodeURIComponent(program)}`);
  // It is for dragging: this site's own policy forbids running it.
  bookmarklet?.addEventListener("click", (event) => event.preventDefault());

  if (root) navigator.serviceWorker?.register(new URL("sw.js", root)).catch(() => {});
}
