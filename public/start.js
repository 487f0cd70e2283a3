// Starts the page, and gives it what only JavaScript can reach. The build puts wasm-bindgen's glue before this.

/** The glue asks this for what the page's module imports from elsewhere: the loader of its later part. */
function require() {
  return { __wasm_split_load_later: (/** @type {number} */ done, /** @type {number} */ data) => linkLater(done, data) };
}
/** @type {(done: number, data: number) => void} */
let linkLater;

{
  const root = addresses && new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const FOCUSED_FIELD = "#breakdown textarea:focus";
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** Fetches one of the site's files, or unpacks it from the single file. @param {keyof Addresses} name */
  const load = async (name) => {
    if (addresses && root) {
      const response = await fetch(new URL(addresses[name], root));
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response;
    }
    const packed = Uint8Array.from(atob(byId(`file-${name}`).textContent ?? ""), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  };

  /** Some hosts do not know the type of a .wasm file, and streaming needs it. @param {Response} file */
  const compile = (file) =>
    WebAssembly.compileStreaming(new Response(file.body, { headers: { "Content-Type": "application/wasm" } }));

  /** Each forgets its work if that has failed. @type {(() => Promise<unknown> | undefined)[]} */
  const failures = [];
  /** Nothing is fetched twice, so replacing a worker makes no request. @template T @param {() => Promise<T>} work */
  const once = (work) => {
    /** @type {Promise<T> | null} */
    let result = null;
    failures.push(() => result?.catch(() => (result = null)));
    return () => (result ??= work());
  };

  /** The page module's own, which its later part shares. @type {PageExports} */
  let exports;
  const loadLater = once(async () => WebAssembly.instantiate(await load("later").then(compile), { __wasm_split: exports }));
  linkLater = async (done, data) => {
    const isLoaded = await loadLater().then(Boolean, () => false);
    exports.__indirect_function_table.get(done)(data, isLoaded);
  };

  const loadWorkerScript = once(async () => {
    const text = await (await load("workerScript")).text();
    return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  });
  const loadFirstPart = once(async () => (await load("worker")).arrayBuffer());
  const compileFirstPart = once(() => loadFirstPart().then(WebAssembly.compile));
  const loadChecks = () => Promise.all([loadLater(), loadWorkerScript(), loadFirstPart()]);

  // The rest waits for the checks, which would else have to share the network with it.
  const loadWholeWorker = once(async () => {
    const [, , firstPart] = await loadChecks();
    const both = new Blob([firstPart, await (await load("rest")).arrayBuffer()]);
    return compile(new Response(new Blob(workerPieces.map(([start, end]) => both.slice(start, end)))));
  });

  /** The guide's page of findings. It is fetched whatever is typed. */
  const loadExplanations = once(async () =>
    root ? new DOMParser().parseFromString(await (await load("findings")).text(), "text/html") : document,
  );

  /** Rejects a blob that is not UTF-8. @param {Copied} source */
  const textOf = async (source) => {
    const given = await source;
    if (!(given instanceof Blob)) return given;
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await given.arrayBuffer());
  };

  const required = (/** @type {string | undefined} */ text) => text ?? Promise.reject(new Error("nothing to copy"));

  /** @param {Promise<string | undefined>} text */
  const asClipboardBlob = (text) => {
    const blob = text.then(required).then((text) => new Blob([text], { type: "text/plain" }));
    // A browser that refuses the write never looks at it.
    blob.catch(() => {});
    return blob;
  };

  /** Plain HTTP has no clipboard API, but a copy event may still set the clipboard. @param {string} text */
  const copyByEvent = (text) => {
    let isCopied = false;
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      isCopied = true;
    };
    document.addEventListener("copy", supply);
    const isAllowed = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return isAllowed && isCopied;
  };

  /** @type {Host} */
  const host = {
    name: document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "",
    base: root?.pathname ?? "/",
    singleFile: !root,
    trackingParameters,
    secretNames,
    fragment: "",

    async startWorker(isWhole, onMessage) {
      const [script, module] = await Promise.all([loadWorkerScript(), isWhole ? loadWholeWorker() : compileFirstPart()]);
      const worker = new Worker(script);
      worker.onmessage = (event) => onMessage(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        onMessage(null);
      };
      worker.postMessage({ module, isWhole });
      return worker;
    },

    loadWholeWorker,

    // Only the user's click tries again. Were it each keystroke, the server would see the typing.
    async forgetFailure() {
      await Promise.all(failures.map((forget) => forget()));
      // Were the rest fetched only once an input needs it, the server would learn that of the input.
      loadWholeWorker().catch(() => {});
    },

    async copy(source) {
      const text = typeof source === "string" ? source : textOf(source);
      try {
        if (typeof text === "string") await navigator.clipboard.writeText(text);
        else if (!window.ClipboardItem) await navigator.clipboard.writeText(await text.then(required));
        // Safari takes a write only during the click itself, so it is given the promise.
        else await navigator.clipboard.write([new ClipboardItem({ "text/plain": asClipboardBlob(text) })]);
        return true;
      } catch {
        const settled = await text;
        return settled === undefined ? undefined : copyByEvent(settled);
      }
    },

    paste: () => navigator.clipboard.readText(),

    textOf: async (blob, charset) => new TextDecoder(charset).decode(await blob.arrayBuffer()),

    async explain(code) {
      const heading = (await loadExplanations()).getElementById(code);
      const pieces = [...(heading?.nextElementSibling?.childNodes ?? [])];
      return pieces.map((piece) => (piece.nodeName === "CODE" ? `\`${piece.textContent}\`` : piece.textContent)).join("");
    },

    keepCaret() {
      const field = document.querySelector(FOCUSED_FIELD);
      if (!(field instanceof HTMLTextAreaElement)) return;
      const { id, selectionStart, selectionEnd } = field;
      const observer = new MutationObserver(() => {
        const heir = document.getElementById(id);
        const isStray = document.activeElement === field || document.activeElement === document.body;
        if (heir === field || !isStray || !(heir instanceof HTMLTextAreaElement)) return;
        heir.focus({ preventScroll: true });
        heir.setSelectionRange(selectionStart, selectionEnd);
      });
      observer.observe(byId("breakdown"), { subtree: true, childList: true, attributeFilter: ["id"] });
      requestAnimationFrame(() => observer.disconnect());
    },

    scrollIntoView: (selector) => document.querySelector(selector)?.scrollIntoView({ block: "nearest" }),

    save(blob, name) {
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    },
  };

  /** A new version waits until the user asks for it, or closes the site's tabs. @param {URL} root */
  const workOffline = async (root) => {
    const registration = await navigator.serviceWorker.register(new URL("sw.js", root));
    const offer = () => (byId("update").hidden = !(registration.waiting && navigator.serviceWorker.controller));
    const follow = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", follow);
    follow();
    offer();
    byId("update")
      .querySelector("button")
      ?.addEventListener("click", () => {
        navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
        if (registration.waiting) registration.waiting.postMessage("take over");
        else location.reload();
      });
  };

  /** Findings come and go above the breakdown. The page scrolls by as much, so the field that is typed in stays put. */
  const keepFieldInPlace = () => {
    const place = () => {
      const field = document.querySelector(FOCUSED_FIELD);
      return field && { id: field.id, top: field.getBoundingClientRect().top };
    };
    let last = place();
    addEventListener("scroll", () => (last = place()));
    addEventListener("focusin", () => place()?.id !== last?.id && (last = place()));
    new ResizeObserver(() => {
      const now = place();
      if (now && now.id === last?.id) scrollBy(0, now.top - last.top);
      last = place();
    }).observe(byId("app"));
  };

  const start = async () => {
    // The router changes the address that relative links are resolved against.
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
      document.querySelectorAll("link[rel=manifest], link[rel=apple-touch-icon], footer a")
    )) {
      link.setAttribute("href", link.href);
    }
    document.documentElement.toggleAttribute("data-can-paste", !!navigator.clipboard?.readText);
    if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
    const module = await load("page").then(compile);
    // The network is idle from here on. A failure is told when the worker is started.
    loadFirstPart().catch(() => {});
    exports = await wasm_bindgen({ module_or_path: module });
    const early = window.handOver?.();
    host.fragment = location.hash || (early?.fragment ?? "");
    wasm_bindgen.hydrate(byId("app"), host);
    // The page has taken the text once its first effects have run.
    setTimeout(() => {
      document.documentElement.removeAttribute("data-filling");
      early?.clicked?.click();
    });
    keepFieldInPlace();
    byId("loading").hidden = true;
    document.documentElement.dataset.ready = "";
    const rest = loadWholeWorker().then(loadExplanations);
    // The site works without a service worker, which plain HTTP and some policies do not allow.
    rest.then(() => root && navigator.serviceWorker && workOffline(root)).catch(() => {});
  };

  start().catch((error) => {
    const why = error.name === "CompileError" ? "its module is damaged, or this browser is too old for it" : error.message;
    byId("loading").textContent = `The tool could not start: ${why}. Your text is kept, but reloading clears it.`;
    byId("loading").classList.add("failed");
  });
}
