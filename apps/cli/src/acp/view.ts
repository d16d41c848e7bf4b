import { randomUUID } from "node:crypto";
import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { CallItem, CallUpdate, CommandUpdate, Update } from "../display/items.ts";
import { plural } from "../text/format.ts";
import { safeLine, safeLines } from "../text/safe-text.ts";
import { callContent, callState } from "./tool-calls.ts";

/** Each update replaces a call's content, so a running command shows only its last characters, and only so often. */
const OUTPUT_TAIL = 16_000;
const OUTPUT_INTERVAL_MS = 100;

const CHUNKS = { answer: "agent_message_chunk", reasoning: "agent_thought_chunk", user: "user_message_chunk" } as const;

/** A call that the editor shows as running. */
interface OpenCall {
  readonly call: CallItem;
  output: string;
  timer?: NodeJS.Timeout;
}

/** Turns display updates into the protocol's. */
export class EditorView {
  readonly #cwd: string;
  readonly #showsNotices: boolean;
  readonly #send: (update: SessionUpdate) => void;
  readonly #open = new Map<string, OpenCall>();
  /** The text that the last update added to, if it was a chunk. */
  #last: { readonly voice: keyof typeof CHUNKS; readonly key?: string } | undefined;
  /** What has been streamed of the response's messages that have not ended. */
  #streamed = "";
  #hasStreamedReasoning = false;

  constructor(cwd: string, showsNotices: boolean, send: (update: SessionUpdate) => void) {
    this.#cwd = cwd;
    this.#showsNotices = showsNotices;
    this.#send = send;
  }

  /** The running call with this id. */
  call(id: string): CallItem | undefined {
    return this.#open.get(id)?.call;
  }

  show(update: Update): void {
    switch (update.type) {
      case "delta":
        if (update.voice === "answer") this.#streamed += update.text;
        else this.#hasStreamedReasoning = true;
        this.#say(update.voice, update.text, update.key);
        break;
      case "message":
        this.#endMessage(update.text);
        break;
      case "reasoning":
        if (!this.#hasStreamedReasoning) this.#say("reasoning", update.sections.join("\n\n"));
        break;
      case "prompt":
        this.#say("user", (update.images ? `[${plural(update.images, "image")}] ` : "") + update.text);
        break;
      case "retry":
        // Chunks cannot be taken back, so the reader is told why the answer starts again.
        if (this.#streamed) this.#say("answer", "*The response broke off here, and starts again.*");
        this.#endResponse();
        this.#notify("info", update.text);
        break;
      case "turn.started":
      case "response.ended":
        this.#endResponse();
        break;
      case "turn.ended":
        for (const { call, timer } of this.#open.values()) {
          clearTimeout(timer);
          this.#send({ sessionUpdate: "tool_call_update", toolCallId: call.id, status: "failed" });
        }
        this.#last = undefined;
        this.#open.clear();
        break;
      case "compaction.started":
        this.#notify("info", update.text);
        break;
      case "notice":
        this.#notify(update.level, update.text);
        break;
      case "web_search":
        this.#last = undefined;
        this.#send({
          sessionUpdate: "tool_call",
          toolCallId: randomUUID(),
          title: update.query ? `Search the web for ${safeLine(update.query)}` : "Search the web",
          kind: "fetch",
          status: "completed",
          rawInput: update.action,
        });
        break;
      case "call":
        this.#showCall(update);
        break;
      case "command":
        this.#showOutput(update);
        break;
      default:
        update satisfies never;
    }
  }

  /** Editors join chunks of one kind, so a text with a new key, or with none, starts a paragraph. */
  #say(voice: keyof typeof CHUNKS, text: string, key?: string): void {
    if (text === "") return;
    const gap = this.#last?.voice === voice && (key === undefined || key !== this.#last.key) ? "\n\n" : "";
    this.#last = { voice, key };
    this.#send({ sessionUpdate: CHUNKS[voice], content: { type: "text", text: gap + text } });
  }

  /** Sends what the deltas left out, which is everything when the server does not stream. */
  #endMessage(text: string): void {
    const streamed = this.#streamed;
    this.#streamed = streamed.startsWith(text) ? streamed.slice(text.length) : "";
    if (text.startsWith(streamed))
      this.#say("answer", text.slice(streamed.length), streamed ? this.#last?.key : undefined);
  }

  #endResponse(): void {
    this.#streamed = "";
    this.#hasStreamedReasoning = false;
    this.#last &&= { voice: this.#last.voice };
  }

  #notify(severity: "info" | "warning", text: string): void {
    if (this.#showsNotices) this.#send({ sessionUpdate: "notice", severity, title: text });
    else if (severity === "warning") this.#say("answer", `Warning: ${text}`);
    else this.#say("reasoning", text);
  }

  #showCall({ call, change }: CallUpdate): void {
    if (change === "plan") {
      const steps = call.plan?.steps ?? [];
      const entries = steps.map(({ step, status }) => ({ content: step, status, priority: "medium" as const }));
      this.#send({ sessionUpdate: "plan", entries });
    } else if (change === "started") {
      if (call.description.kind === "plan") return;
      this.#open.set(call.id, { call, output: "" });
      this.#last = undefined;
      this.#send({ sessionUpdate: "tool_call", ...callState(call, this.#cwd), rawInput: call.input });
    } else {
      const open = this.#open.get(call.id);
      if (open) this.#refresh(open);
      if (call.result) this.#open.delete(call.id);
    }
  }

  #showOutput({ call, command, change, text }: CommandUpdate): void {
    const open = this.#open.get(call.id);
    if (!open || change === "started") return;
    open.output = change === "ended" ? command.output : open.output + text;
    if (open.output.length > OUTPUT_TAIL) open.output = `…${open.output.slice(-OUTPUT_TAIL).toWellFormed()}`;
    open.timer ??= setTimeout(() => this.#refresh(open), OUTPUT_INTERVAL_MS);
  }

  #refresh(open: OpenCall): void {
    const { call, output } = open;
    clearTimeout(open.timer);
    open.timer = undefined;
    // New output must not replace a question that the editor is showing under the call.
    if (call.approval === "asked" && !call.result) return;
    const content = callContent(call, safeLines(output).join("\n"));
    this.#send({ sessionUpdate: "tool_call_update", ...callState(call, this.#cwd), content });
  }
}
