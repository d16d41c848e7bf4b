import { editDistance } from "@windlass/protocol";

/** Suggests the word that was most likely meant, if any is near. */
export function didYouMean(typed: string, words: readonly string[]): string | undefined {
  const allowed = typed.length > 6 ? 2 : 1;
  const [nearest] = words
    .filter((word) => Math.abs(word.length - typed.length) <= allowed)
    .map((word) => ({ word, distance: editDistance(typed.toLowerCase(), word.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  return nearest && nearest.distance <= allowed ? `Did you mean ${nearest.word}?` : undefined;
}
