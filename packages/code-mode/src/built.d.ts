// What `build.mjs` makes, and what it embeds.
declare module "#worker-source" {
  export const source: string;
}

declare module "quickjs-wasi/quickjs.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
