/** Something that lives in WebAssembly memory. The garbage collector frees it if you do not. */
export abstract class Handle<Raw extends { free(): void } = { free(): void }> {
  #raw: Raw | null;

  protected constructor(raw: Raw) {
    this.#raw = raw;
  }

  /** @internal */
  get raw(): Raw {
    if (this.#raw === null) throw new Error("this object has been freed");
    return this.#raw;
  }

  /** @internal */
  set raw(raw: Raw) {
    this.#raw?.free();
    this.#raw = raw;
  }

  /** Gives its memory back now. Any later use of it throws. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}
