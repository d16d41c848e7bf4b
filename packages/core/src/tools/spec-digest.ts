import { createHash } from "node:crypto";
import type { ToolSpec } from "@windlass/protocol";

/** The size of some specs as a provider gets them, and a hash that changes when they do. */
export interface SpecDigest {
  readonly bytes: number;
  readonly hash: string;
}

/** A session keeps its list of specs from turn to turn, and sessions share most of the specs in it. */
const digests = new WeakMap<ToolSpec | readonly ToolSpec[], SpecDigest>();

function remember(key: ToolSpec | readonly ToolSpec[], text: string, bytes: number): SpecDigest {
  const digest = { bytes, hash: createHash("sha256").update(text).digest("hex").slice(0, 16) };
  digests.set(key, digest);
  return digest;
}

function digestOne(spec: ToolSpec): SpecDigest {
  const text = JSON.stringify({ ...spec, outputSchema: undefined });
  return remember(spec, text, Buffer.byteLength(text));
}

/** Digests a request's tools. */
export function digestSpecs(specs: readonly ToolSpec[]): SpecDigest {
  const known = digests.get(specs);
  if (known) return known;
  const parts = specs.map((spec) => digests.get(spec) ?? digestOne(spec));
  const bytes = parts.reduce((sum, part) => sum + part.bytes, 0);
  return remember(specs, parts.map((part) => part.hash).join(), bytes);
}
