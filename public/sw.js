// Keeps one version of the site's files, whole, so that it works offline. It never sees or stores the input.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const prefix = `triplet ${worker.registration.scope} `;
  const name = prefix + version;

  // The hashes fail the install if the host is half way through an update, so versions never mix.
  const install = async () => {
    const cache = await caches.open(name);
    /** @param {(address: string) => RequestCache} mode */
    const addAll = (mode) =>
      cache.addAll(files.map(([address, integrity]) => new Request(address, { integrity, cache: mode(address) })));
    // The page has just fetched the assets. But what the browser kept of one may be an error from such an update.
    await addAll((address) => (address.includes("/assets/") ? "default" : "reload")).catch(() => addAll(() => "reload"));
  };

  const dropOlderVersions = async () => {
    const older = (await caches.keys()).filter((other) => other.startsWith(prefix) && other !== name);
    await Promise.all(older.map((other) => caches.delete(other)));
    await worker.clients.claim();
  };

  /** @param {Request} request */
  const answer = async (request) => {
    const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
    const stored = (/** @type {string} */ address) => caches.match(address, { cacheName: name, ignoreVary: true });
    const file = await stored(address);
    if (file) return file;
    // A page's own links are relative to its folder, so it needs its final slash.
    return (await stored(`${address}/`)) ? Response.redirect(`${address}/`) : fetch(request);
  };

  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
  worker.addEventListener("message", () => worker.skipWaiting());
  worker.addEventListener("fetch", (event) => {
    if (event.request.method === "GET") event.respondWith(answer(event.request));
  });
}
