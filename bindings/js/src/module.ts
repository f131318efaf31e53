// Starts one of the package's two WebAssembly modules.

/** Where a module comes from: its address, a response with it, its bytes, or the compiled module. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

interface Glue {
  default(options: { module_or_path: ModuleSource }): Promise<{ memory: WebAssembly.Memory }>;
  initSync(options: { module: BufferSource }): { memory: WebAssembly.Memory };
}

export class Module {
  readonly #start: Glue["default"];
  readonly #startNow: Glue["initSync"];
  readonly #entry: string;
  #memory: WebAssembly.Memory | null = null;
  #loading: Promise<void> | null = null;

  constructor(entry: string, start: Glue["default"], startNow: Glue["initSync"]) {
    this.#entry = entry;
    this.#start = start;
    this.#startNow = startNow;
  }

  /** Its memory. Throws if it has not been started. */
  started(): WebAssembly.Memory {
    if (this.#memory === null) throw new Error(`await init(...) from "${this.#entry}" before you use it`);
    return this.#memory;
  }

  /** With nothing to await, an import works in every bundler, and a worker loses no early message. */
  startInlined(base64: string): void {
    const text = atob(base64);
    const module = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) module[index] = text.charCodeAt(index);
    this.#memory = this.#startNow({ module }).memory;
  }

  /** A second call waits for the first, since a second instance would orphan the first one's objects. */
  load(source: ModuleSource): Promise<void> {
    this.#loading ??= this.#load(source).catch((cause: unknown) => {
      this.#loading = null;
      throw new Error(`${this.#entry} cannot load its .wasm file: ${String(cause)}`, { cause });
    });
    return this.#loading;
  }

  async #load(source: ModuleSource): Promise<void> {
    const given = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
    if (given instanceof Response && !given.ok) throw new Error(`${given.url} gave status ${given.status}`);
    this.#memory = (await this.#start({ module_or_path: given })).memory;
  }
}
