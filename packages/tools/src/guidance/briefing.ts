import { isUtf8 } from "node:buffer";
import { type ModelInfo, resolvedContextWindow } from "@windlass/protocol";
import type { Place } from "../workspace/place.ts";
import { listFiles } from "./list-files.ts";
import { isTest, rankFiles, rankPaths, type SourceFile } from "./rank-files.ts";
import { shownFile } from "./shown-file.ts";

/** With these sizes, the first request stays within 8 KB. */
const MAX_BYTES = 2800;
const MAX_LISTING_BYTES = 400;
const MAX_SHOWN = 3;
/** How many files are searched for the request's words. */
const MAX_SEARCHED = 200;

async function readSmallFiles({ executor, scope }: Place, paths: string[], maxBytes: number): Promise<SourceFile[]> {
  const results = await executor.read(scope, { paths, maxBytes, forPrompt: true });
  return paths.flatMap((path, at) => {
    const result = results[at];
    if (result?.kind !== "file" || result.size > maxBytes) return [];
    const bytes = Buffer.from(result.base64, "base64");
    if (!isUtf8(bytes) || bytes.includes(0)) return [];
    return { path, text: new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") };
  });
}

/** Takes each text in turn that still fits. */
function fitting(texts: readonly string[], bytes: number): string[] {
  let room = bytes;
  return texts.filter((text) => {
    const size = Buffer.byteLength(JSON.stringify(text));
    if (size > room) return false;
    room -= size;
    return true;
  });
}

/** What a small model is told before a request: which files exist, the text of those that fit it best, and what to do. */
export async function briefing(place: Place, model: ModelInfo, request: string, tool: string): Promise<string> {
  const budget = Math.min(MAX_BYTES, (resolvedContextWindow(model) ?? Infinity) / 2);
  const paths = rankPaths(await listFiles(place), request);
  if (paths.length === 0) return "";
  const listed = fitting(paths, MAX_LISTING_BYTES).sort();
  const more = paths.length > listed.length ? " and more" : "";
  const room = budget - MAX_LISTING_BYTES;
  const ranked = rankFiles(await readSmallFiles(place, paths.slice(0, MAX_SEARCHED), room), request);
  // A model that is shown a failing test tends to edit the test.
  const sources = ranked.filter(({ path }) => !isTest(path)).slice(0, MAX_SHOWN);
  const shown = fitting(
    sources.map(({ path, text }) => shownFile(path, text)),
    room,
  );
  const advice = shown.length > 0 ? `Make any change with ${tool}` : `Read a file before you change it with ${tool}`;
  return [`Files: ${listed.join(", ")}${more}`, ...shown, `${advice}, then run the tests.`].join("\n");
}
