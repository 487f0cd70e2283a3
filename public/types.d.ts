// What the build defines before each script, and what the scripts give the modules.

interface Addresses {
  page: string;
  worker: string;
  workerScript: string;
}

/** For start.js: from the site's root, or null in the single file. */
declare const addresses: Addresses | null;
/** For early.js: from the script's own address. */
declare const earlyModule: string;
/** For worker.js. */
declare const trackingParameters: string[];
declare const secretNames: string[];
/** For sw.js: each file's address and hash. */
declare const files: [string, string][];
declare const version: string;

interface Host {
  name: string;
  base: string;
  singleFile: boolean;
  /** `onMessage` is given null if the worker crashes. */
  startWorker(onMessage: (message: unknown) => void): Promise<unknown>;
  /** Lets the next `startWorker` fetch again what failed to load. */
  forgetFailure(): Promise<void>;
  /** Rejects a blob that is not UTF-8. */
  copy(source: string | Blob): Promise<boolean>;
  save(blob: Blob, name: string): void;
}

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module | ArrayBuffer }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  convert(text: string, encode: boolean): string;
  hydrate(root: unknown, host: Host): void;
  addTeamNames(tracking: string[], secret: string[]): void;
  handle(request: Uint8Array, blob: Blob | undefined, send: (reply: Uint8Array<ArrayBuffer>, blob?: Blob) => void): void;
};
