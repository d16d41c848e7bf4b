import type { CallItem, CallUpdate, CommandItem, CommandUpdate, Update } from "../display/items.ts";
import { shellWord } from "../text/format.ts";
import { type Item, type ItemBody, type JsonEvent, jsonUsage } from "./json-events.ts";
import type { Outcome } from "./report.ts";

const AGENT_TOOLS = { spawn: "spawn_agent", send: "send_input", wait: "wait", close: "close_agent" } as const;

/** Turns the updates of one turn into the events of `exec --json`. It does no I/O. */
export interface EventMapper {
  map(update: Update): JsonEvent[];
  /** Closes the items that are still open, and ends the stream. */
  end(outcome: Outcome): JsonEvent[];
}

/** Gives an item as it is now. Once it is `closed`, what has not succeeded has failed. */
type Body = (closed: boolean) => ItemBody;

const statusOf = (closed: boolean, succeeded: boolean | undefined) =>
  !closed ? "in_progress" : succeeded ? "completed" : "failed";

function commandBody(command: CommandItem, call: CallItem): Body {
  return (closed) => ({
    type: "command_execution",
    command: command.argv.map(shellWord).join(" "),
    aggregated_output: command.output,
    exit_code: command.exitCode ?? null,
    status: call.review && command.exitCode === null ? "declined" : statusOf(closed, command.exitCode === 0),
  });
}

function patchBody(call: CallItem): Body {
  const changes = (call.patch?.changes ?? []).map(({ path, kind, movedTo }) => ({ path, kind, moved_to: movedTo }));
  return (closed) => ({ type: "file_change", changes, status: statusOf(closed, call.patch?.applied) });
}

function mcpBody(call: CallItem, names: NonNullable<CallItem["mcp"]>): Body {
  return (closed) => {
    // `result` holds only what the MCP server sent, so a call that was refused or never answered has none.
    const { content, structuredContent = null } = (call.result?.value ?? {}) as Record<string, unknown>;
    const result = Array.isArray(content) ? { content, structured_content: structuredContent } : null;
    const error = call.result && !result ? { message: call.result.text } : null;
    const status = statusOf(closed, call.result && !call.result.isError);
    return { type: "mcp_tool_call", ...names, arguments: call.input, result, error, status };
  };
}

function searchBody({ id, description }: CallItem): Body {
  return () => ({ type: "web_search", call_id: id, query: description.subject, action: { type: "other" } });
}

function agentBody(call: CallItem, sender: string): Body {
  const { agentAction = "spawn", subject } = call.description;
  return (closed) => {
    const agents = call.agents ?? [];
    return {
      type: "collab_tool_call",
      tool: AGENT_TOOLS[agentAction],
      sender_thread_id: sender,
      receiver_thread_ids: agents.map(({ id }) => id),
      prompt: ((agentAction === "spawn" || agentAction === "send") && subject) || null,
      agents_states: Object.fromEntries(agents.map(({ id, status, message = null }) => [id, { status, message }])),
      status: statusOf(closed, call.result && !call.result.isError),
    };
  };
}

/** Makes the mapper for one run. */
export function createEventMapper({ deltas = false } = {}): EventMapper {
  const open = new Map<string, { readonly id: string; readonly body: Body }>();
  let count = 0;
  let threadId = "";
  let todos: { text: string; completed: boolean }[] = [];

  const whole = (body: ItemBody): JsonEvent[] => [{ type: "item.completed", item: { id: `item_${count++}`, ...body } }];

  function report(type: "item.started" | "item.updated" | "item.completed", key: string): JsonEvent[] {
    const entry = open.get(key);
    if (!entry) return [];
    const item: Item = { id: entry.id, ...entry.body(type === "item.completed") };
    if (type === "item.completed") open.delete(key);
    return [{ type, item }];
  }

  function start(key: string, body: Body): JsonEvent[] {
    open.set(key, { id: `item_${count++}`, body });
    return report("item.started", key);
  }

  const complete = (key: string): JsonEvent[] => report("item.completed", key);

  function mapCommand({ change, command, call }: CommandUpdate): JsonEvent[] {
    if (change === "output") return [];
    const key = `command ${command.id}`;
    return change === "started" ? start(key, commandBody(command, call)) : complete(key);
  }

  function mapCall({ change, call }: CallUpdate): JsonEvent[] {
    const key = `call ${call.id}`;
    switch (change) {
      case "started":
        if (call.mcp) return start(key, mcpBody(call, call.mcp));
        if (call.description.kind === "fetch") return start(key, searchBody(call));
        return call.description.kind === "agent" ? start(key, agentBody(call, threadId)) : [];
      case "result":
        return complete(key);
      case "approval": {
        if (!call.review) return [];
        const { model, rationale, risk = null, usage } = call.review;
        const outcome = call.approval === "denied" ? "deny" : "allow";
        return whole({ type: "approval_review", outcome, model, rationale, risk_level: risk, usage: jsonUsage(usage) });
      }
      case "patch":
        return call.patch?.applied === undefined ? start(`patch ${key}`, patchBody(call)) : complete(`patch ${key}`);
      case "plan":
        todos = (call.plan?.steps ?? []).map(({ step, status }) => ({ text: step, completed: status === "completed" }));
        if (open.has("plan")) return report("item.updated", "plan");
        return start("plan", () => ({ type: "todo_list", items: todos }));
      default:
        return [];
    }
  }

  function map(update: Update): JsonEvent[] {
    switch (update.type) {
      case "delta": {
        const type = update.voice === "answer" ? "text.delta" : "reasoning.delta";
        return deltas ? [{ type, index: update.index, text: update.text }] : [];
      }
      case "turn.started":
        threadId = update.sessionId;
        return [{ type: "turn.started" }];
      case "retry":
        return [{ type: "error", message: update.text }, ...(deltas ? [{ type: "delta.reset" } as const] : [])];
      case "notice":
        return update.level === "warning" ? whole({ type: "error", message: update.text }) : [];
      case "message": {
        const { text, phase, refusal, citations } = update;
        return whole({ type: "agent_message", text, phase, refusal, citations });
      }
      case "reasoning":
        return update.sections.length > 0 ? whole({ type: "reasoning", text: update.sections.join("\n\n") }) : [];
      case "web_search": {
        const { id = "", query = "", action = { type: "other" } } = update;
        return [...start("search", () => ({ type: "web_search", call_id: id, query, action })), ...complete("search")];
      }
      case "command":
        return mapCommand(update);
      case "call":
        return mapCall(update);
      case "prompt":
      case "response.ended":
      case "compaction.started":
      case "turn.ended":
        return [];
    }
  }

  function end({ error, usage, review }: Outcome): JsonEvent[] {
    const closed = [
      ...[...open.keys()].flatMap(complete),
      ...(review ? whole({ type: "code_review", ...review }) : []),
    ];
    if (!error) return [...closed, { type: "turn.completed", usage: jsonUsage(usage) }];
    // Readers of this format show the message alone, so it carries the hint too.
    const message = error.hint ? `${error.message}\n${error.hint}` : error.message;
    return [
      ...closed,
      { type: "error", message },
      { type: "turn.failed", error: { message, code: error.code }, usage: jsonUsage(usage) },
    ];
  }

  return { map, end };
}
