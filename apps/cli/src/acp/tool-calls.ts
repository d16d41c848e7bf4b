import { resolve } from "node:path";
import type { ToolCall, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";
import type { CallKind } from "@windlass/protocol";
import { agentLabel, agentSubject, reviewNotice } from "../display/agents.ts";
import { type CallItem, hasFailed } from "../display/items.ts";
import { verbsOf } from "../display/verbs.ts";
import { shortLine } from "../text/safe-text.ts";
import { imagesOf, verbatim } from "./content.ts";

const MAX_TITLE = 200;

const KINDS: Readonly<Record<CallKind, ToolKind>> = {
  read: "read",
  list: "search",
  search: "search",
  edit: "edit",
  command: "execute",
  input: "execute",
  wait: "execute",
  script: "execute",
  plan: "think",
  fetch: "fetch",
  agent: "other",
  other: "other",
};

/** A call's changes to files. A patch that came without its texts is shown as a unified diff. */
export function diffsOf({ patch }: CallItem): ToolCallContent[] {
  if (!patch?.texts) return verbatim(patch?.diff ?? "", "diff");
  return patch.texts.map(({ path, before = null, after = "" }) => ({
    type: "diff",
    path,
    oldText: before,
    newText: after,
  }));
}

/** What a call is and how it stands, without its content. */
export function callState(call: CallItem, cwd: string): ToolCall {
  const { description, patch, result } = call;
  const [verb] = verbsOf(description);
  const title = `${verb.charAt(0).toUpperCase()}${verb.slice(1)} ${shortLine(agentSubject(call), MAX_TITLE)}`;
  const paths = patch?.changes.map(({ path, movedTo }) => movedTo ?? path) ?? description.paths ?? [];
  const running = call.approval === "asked" ? "pending" : "in_progress";
  return {
    toolCallId: call.id,
    title: agentLabel(call) + title.trimEnd(),
    kind: patch ? "edit" : (KINDS[description.kind] ?? "other"),
    status: result ? (hasFailed(call) ? "failed" : "completed") : running,
    locations: paths.map((path) => ({ path: resolve(cwd, path) })),
  };
}

/** What is shown under a call. `output` is what its command has printed. */
export function callContent(call: CallItem, output: string): ToolCallContent[] {
  const { command, patch, result } = call;
  const review = verbatim(reviewNotice(call) ?? "");
  if (patch && patch.applied !== false) return [...review, ...diffsOf(call)];
  // The result of a command that ran repeats its output, under a heading for the model.
  const text = command && output !== "" ? output : command?.exitCode === 0 ? "" : (result?.text ?? call.progress);
  const exit = command?.exitCode && output !== "" ? verbatim(`Exit code ${command.exitCode}`) : [];
  return [...review, ...verbatim(text ?? ""), ...exit, ...imagesOf(result?.content ?? [])];
}
