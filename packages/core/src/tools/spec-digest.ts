import type { ToolSpec } from "@windlass/protocol";

/** The size of some specs as a provider gets them, and a hash that changes when they do. */
export interface SpecDigest {
  readonly bytes: number;
  readonly hash: number;
}

const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Sessions share most of their specs. */
const digests = new WeakMap<ToolSpec, SpecDigest>();

function digestOne(spec: ToolSpec): SpecDigest {
  const text = JSON.stringify({ ...spec, outputSchema: undefined });
  let hash = FNV_START;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  const digest = { bytes: Buffer.byteLength(text), hash };
  digests.set(spec, digest);
  return digest;
}

/** Digests a request's tools. */
export function digestSpecs(specs: readonly ToolSpec[]): SpecDigest {
  let bytes = 0;
  let hash = FNV_START;
  for (const spec of specs) {
    const digest = digests.get(spec) ?? digestOne(spec);
    bytes += digest.bytes;
    hash = Math.imul(hash ^ digest.hash, FNV_PRIME);
  }
  return { bytes, hash: hash >>> 0 };
}
