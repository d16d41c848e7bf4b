import { qualifiedName } from "../tools/spec.ts";

/** The most that servers take for a tool's name or a cache key. */
const MAX_LENGTH = 64;

/** Sixteen hex digits that stay the same across releases (64-bit FNV-1a). Not for secrets. */
export function stableHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** The text if every server takes it as an identifier, else a likeness that ends in its hash. */
export function identifier(text: string, maxLength: number = MAX_LENGTH): string {
  if (text.length <= maxLength && /^[\w-]+$/.test(text)) return text;
  const suffix = `_${stableHash(text)}`;
  return text.slice(0, maxLength - suffix.length).replace(/[^\w-]/g, "_") + suffix;
}

/** The name and namespace under which a tool or a call travels. */
export function wireName(
  tool: Parameters<typeof qualifiedName>[0],
  namespaces: boolean,
): { name: string; namespace?: string } {
  const namespace = typeof tool.namespace === "object" ? tool.namespace.name : tool.namespace;
  if (!namespace || !namespaces) return { name: identifier(qualifiedName(tool)) };
  return { name: identifier(tool.name), namespace: identifier(namespace) };
}
