// What the build defines before each script, and what the scripts give the modules.

interface Addresses {
  page: string;
  later: string;
  worker: string;
  rest: string;
  workerScript: string;
  findings: string;
}

/** For start.js: from the site's root, or null in the single file. */
declare const addresses: Addresses | null;
/** For early.js: from the script's own address. */
declare const earlyModule: string;
/** For start.js: a team's own names. */
declare const trackingParameters: string[];
declare const secretNames: string[];
/** For start.js: the whole worker is these ranges of its two files, one after the other. */
declare const workerPieces: [number, number][];
/** For sw.js: each file's address and hash. */
declare const files: [string, string][];
declare const version: string;

/** A promise gives `undefined` if there turns out to be nothing to copy. */
type Copied = string | Blob | Promise<string | Blob | undefined>;

interface Window {
  /** Ends early.js, and gives what it has kept: the address's fragment, and a click. */
  handOver?(): { fragment: string; clicked?: { click(): void } };
}

interface Host {
  name: string;
  base: string;
  singleFile: boolean;
  trackingParameters: string[];
  secretNames: string[];
  /** Of the address that the page was opened with. */
  fragment: string;
  /** `onMessage` is given null if the worker crashes, as one that is not whole does where it needs the rest. */
  startWorker(isWhole: boolean, onMessage: (message: unknown) => void): Promise<unknown>;
  loadWholeWorker(): Promise<unknown>;
  /** Fetches again what failed to load. */
  forgetFailure(): Promise<void>;
  /** False if the browser refuses. Rejects a blob that is not UTF-8. */
  copy(source: Copied): Promise<boolean | undefined>;
  paste(): Promise<string>;
  textOf(blob: Blob, charset: string): Promise<string>;
  /** What the guide says of a finding, with its code between backticks. */
  explain(code: string): Promise<string>;
  /** The next drawing may reuse the focused field for another row. The caret then moves to the one that has its id. */
  keepCaret(): void;
  scrollIntoView(selector: string): void;
  save(blob: Blob, name: string): void;
}

type PageExports = WebAssembly.ModuleImports & { __indirect_function_table: WebAssembly.Table };

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module | ArrayBuffer }): Promise<PageExports>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  convert(text: string, encode: boolean): string;
  hydrate(root: unknown, host: Host): void;
  handle(request: Uint8Array, blob: Blob | undefined, send: (reply: Uint8Array<ArrayBuffer>, blob?: Blob) => void): void;
};
