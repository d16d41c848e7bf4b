/** What every provider accepts for a function's name. */
const MAX_QUALIFIED_LENGTH = 64;
const MAX_SERVER_LENGTH = 28;
const HASH_LENGTH = 12;

const clean = (name: string): string => name.replace(/\W/gu, "_");

function hashed(original: string, base: string, maxLength: number): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256").update(original).digest("hex");
  return `${base.slice(0, maxLength - HASH_LENGTH - 1).replace(/_+$/, "")}_${hash.slice(0, HASH_LENGTH)}`;
}

/**
 * Gives each of some distinct names a valid one, whatever their order. Where several clean to one name, it goes to the
 * one that was already spelt so, and the others end in a hash of their own spelling.
 */
function assign(originals: readonly string[], tidy: (name: string) => string, maxLength: number): string[] {
  const claims = new Map<string, number>();
  for (const base of originals.map(tidy)) claims.set(base, (claims.get(base) ?? 0) + 1);
  return originals.map((original) => {
    const base = tidy(original);
    if (base && base.length <= maxLength && (base === original || claims.get(base) === 1)) return base;
    let name = hashed(original, base || "x", maxLength);
    while (claims.has(name)) name = hashed(name, base || "x", maxLength);
    return name;
  });
}

/** The namespace of each server. None holds `__` past its prefix, so tools of two servers never share a name. */
export function namespaceNames(ids: readonly string[]): string[] {
  const tidy = (id: string): string => clean(id).split("_").filter(Boolean).join("_");
  return assign(ids, tidy, MAX_SERVER_LENGTH).map((name) => `mcp__${name}`);
}

/** The name of each of a server's tools within its namespace. */
export function toolNames(names: readonly string[], namespace: string): string[] {
  return assign(names, clean, MAX_QUALIFIED_LENGTH - namespace.length - "__".length);
}
