import {
  isWindlassError,
  type ModelInfo,
  type Tool,
  type ToolContext,
  type ToolOutput,
  textOf,
  toolOutput,
  truncateMiddle,
} from "@windlass/protocol";
import { failure, functionTool, objectSchema } from "../function-tool.ts";
import type { Place } from "../workspace/place.ts";
import { findDraft, mergeDraft, withoutOwnTests } from "./draft.ts";
import { isTest } from "./rank-files.ts";
import { shownFile } from "./shown-file.ts";

/** Makes one request to a model, with no tools and no history, and gives the text of its answer. */
export type AskModel = (
  request: { readonly model: ModelInfo; readonly prompt: string; readonly maxOutputTokens: number },
  context: ToolContext,
) => Promise<string>;

/** A longer file takes a small model too long to repeat, and it makes more mistakes in it. */
const MAX_BYTES = 4000;
const EXCERPT = { mode: "bytes", limit: 600 } as const;

const REWRITE_FILE = {
  name: "rewrite_file",
  description: "Changes a short file as the user has asked.",
  parameters: objectSchema(["path"], { path: { type: "string" } }),
  exclusive: true,
} as const;

/** The user's request, after the exchange before it, to which a request such as "Do that" refers. */
function requestIn({ history }: ToolContext): string {
  const said = history.flatMap((item) =>
    item.type === "assistant_message" || (item.type === "message" && !item.source) ? item : [],
  );
  const end = said.findLastIndex((item) => item.type === "message") + 1;
  const texts = said.slice(Math.max(0, end - 3), end).map((item) => textOf(item.content, "\n"));
  const earlier = texts.slice(0, -1).map((text) => `Earlier: ${truncateMiddle(text, EXCERPT)}`);
  return [...earlier, ...texts.slice(-1)].join("\n");
}

/**
 * Makes `rewrite_file`. A small model that cannot put a right edit into JSON arguments can often write the same code in
 * a code block, when it is shown nothing but the file and the request. docs/performance.md has the measurement.
 */
export function rewriteFileTool(place: Place, model: () => ModelInfo, askModel: AskModel): Tool {
  return functionTool(REWRITE_FILE, async ({ path }, context) => {
    const [file] = await place.executor.read(place.scope, { paths: [path], maxBytes: 0 });
    if (file?.kind === "file" && file.size > MAX_BYTES)
      return failure(`${path} is too long. Change it with edit_file.`);
    const read = await context.callTool("read_file", { path });
    if (read.isError || file?.kind !== "file") return { ...read, isError: true };
    const text = textOf(read.content);
    // Having been read, the file may be replaced with write_file, so the model has to see it.
    const unchanged = (why: string, advice: string): ToolOutput => ({
      ...failure(`${shownFile(path, text)}\n${why} ${advice}`),
      display: why,
    });
    if (context.secrets.text(text) !== text) return unchanged(`${path} holds a secret.`, "Change it with edit_file.");

    const prompt = `${shownFile(path, text)}\n${requestIn(context)}\nWrite the whole corrected file in one code block.`;
    const reply = await askModel({ model: model(), prompt, maxOutputTokens: 512 + file.size }, context).catch(
      (error) =>
        // A reply that is much longer than the file has run away.
        isWindlassError(error) && error.code === "output_limit" ? "" : Promise.reject(error),
    );
    const draft = findDraft(reply, text);
    const content = draft === undefined ? text : mergeDraft(text, isTest(path) ? draft : withoutOwnTests(draft, text));
    // Sent to edit_file now, a small model mostly damages the file.
    const advice = "If another file needs the change, call rewrite_file on that. Otherwise run the tests.";
    if (content === text) return unchanged(`No change to ${path} was found.`, advice);
    const written = await context.callTool("write_file", { path, content });
    return written.isError ? written : toolOutput({ content: `Updated ${shownFile(path, content)}`, display: "" });
  });
}
