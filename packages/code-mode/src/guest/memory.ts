interface Memory {
  grow(pages: number): number;
}

// Node's types leave this global out.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };

const PAGES_PER_MB = 16;
/** The least that the QuickJS build starts with. */
const INITIAL_PAGES = 16 * PAGES_PER_MB;

/**
 * The memory of one engine. QuickJS cannot measure its allocations under WebAssembly, so this is what limits a script.
 * It grows once, to the limit, since pages cost nothing until they are touched. A further request means that all is used.
 */
export function createMemory(limitMb: number, onExhausted: () => void): { wasmMemory: Memory; hasGrown(): boolean } {
  const maximum = limitMb * PAGES_PER_MB;
  const spare = maximum - INITIAL_PAGES;
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum });
  const grow = wasmMemory.grow.bind(wasmMemory);
  let grown = false;
  wasmMemory.grow = (pages: number): number => {
    if (grown || pages > spare) {
      onExhausted();
      throw new RangeError("Out of memory.");
    }
    grown = true;
    return grow(spare);
  };
  return { wasmMemory, hasGrown: () => grown };
}
