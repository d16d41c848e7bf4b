import { type ContentPart, type TurnEvent, textOf } from "@windlass/protocol";
import { shellWord } from "../text/format.ts";
import { retryNotice } from "../text/notices.ts";
import { type Item, type ItemBody, type JsonEvent, jsonUsage } from "./json-events.ts";
import type { Outcome, ReasoningKinds } from "./report.ts";

/** How much is kept of the output of a command that the turn's end cuts off. */
const MAX_PARTIAL_OUTPUT = 2 ** 20;

/** Turns the events of one turn into those of `exec --json`. It does no I/O. */
export interface EventMapper {
  map(event: TurnEvent): JsonEvent[];
  /** Closes the items that are still open, and ends the stream. */
  end(outcome: Outcome): JsonEvent[];
}

/** The server's own result. A call that was refused or never answered has none. */
function mcpOutcome(value: unknown, content: readonly ContentPart[]): Partial<Item & { type: "mcp_tool_call" }> {
  const result = value as { content?: unknown; structuredContent?: unknown } | undefined;
  if (!Array.isArray(result?.content)) return { error: { message: textOf(content, "\n") } };
  return { result: { content: result.content, structured_content: result.structuredContent ?? null } };
}

/** Makes the mapper for one run. */
export function createEventMapper(options: { deltas?: boolean; reasoning?: ReasoningKinds } = {}): EventMapper {
  const { deltas = false, reasoning = ["summary"] } = options;
  const open = new Map<string, Item>();
  let count = 0;

  const newItem = (body: ItemBody): Item => ({ id: `item_${count++}`, ...body });
  const whole = (body: ItemBody): JsonEvent[] => [{ type: "item.completed", item: newItem(body) }];

  function start(key: string, body: ItemBody): JsonEvent[] {
    const item = newItem(body);
    open.set(key, item);
    return [{ type: "item.started", item }];
  }

  function change(type: "item.updated" | "item.completed", key: string, fields: Partial<ItemBody>): JsonEvent[] {
    if (!open.has(key)) return [];
    const item = { ...open.get(key), ...fields } as Item;
    if (type === "item.updated") open.set(key, item);
    else open.delete(key);
    return [{ type, item }];
  }

  const complete = (key: string, succeeded: boolean, fields?: Partial<ItemBody>): JsonEvent[] =>
    change("item.completed", key, { ...fields, status: succeeded ? "completed" : "failed" } as Partial<ItemBody>);

  function map(event: TurnEvent): JsonEvent[] {
    switch (event.type) {
      case "text.delta":
        return deltas ? [{ type: event.type, index: event.index, text: event.text }] : [];
      case "reasoning.delta":
        return deltas && reasoning.includes(event.kind)
          ? [{ type: event.type, index: event.index, text: event.text }]
          : [];
      case "turn.started":
        return [{ type: "turn.started" }];
      case "retry":
        return [{ type: "error", message: retryNotice(event) }, ...(deltas ? [{ type: "delta.reset" } as const] : [])];
      case "warning":
        return whole({ type: "error", message: event.message });
      case "message": {
        const { text, phase, refusal, citations } = event;
        return whole({ type: "agent_message", text, phase, refusal, citations });
      }
      case "reasoning": {
        const text = reasoning.flatMap((kind) => event[kind] || []).join("\n\n");
        return text ? whole({ type: "reasoning", text }) : [];
      }
      case "web_search": {
        const { id = "", query = "", action = { type: "other" } } = event;
        const started = start("search", { type: "web_search", call_id: id, query, action });
        return [...started, ...change("item.completed", "search", {})];
      }
      case "command.started":
        return start(`command ${event.commandId}`, {
          type: "command_execution",
          command: event.argv.map(shellWord).join(" "),
          aggregated_output: "",
          exit_code: null,
          status: "in_progress",
        });
      case "command.output": {
        const key = `command ${event.commandId}`;
        const item = open.get(key);
        if (item?.type !== "command_execution") return [];
        const kept = event.text.slice(0, MAX_PARTIAL_OUTPUT - item.aggregated_output.length);
        open.set(key, { ...item, aggregated_output: item.aggregated_output + kept });
        return [];
      }
      case "command.completed": {
        const fields = { aggregated_output: event.output, exit_code: event.exitCode };
        return complete(`command ${event.commandId}`, event.exitCode === 0, fields);
      }
      case "patch.started": {
        const changes = event.changes.map(({ path, kind, movedTo }) => ({ path, kind, moved_to: movedTo }));
        return start(`patch ${event.callId}`, { type: "file_change", changes, status: "in_progress" });
      }
      case "patch.completed":
        return complete(`patch ${event.callId}`, event.applied);
      case "tool.started": {
        if (!event.mcp) return [];
        const call = { ...event.mcp, arguments: event.input, result: null, error: null };
        return start(`mcp ${event.callId}`, { type: "mcp_tool_call", ...call, status: "in_progress" });
      }
      case "tool.completed":
        return complete(`mcp ${event.callId}`, !event.isError, mcpOutcome(event.value, event.content));
      case "plan.updated": {
        const items = event.plan.map(({ step, status }) => ({ text: step, completed: status === "completed" }));
        return open.has("plan")
          ? change("item.updated", "plan", { items })
          : start("plan", { type: "todo_list", items });
      }
      default:
        return [];
    }
  }

  function end({ error, usage }: Outcome): JsonEvent[] {
    const closed = [...open.keys()].flatMap((key) =>
      key === "plan" ? change("item.completed", key, {}) : complete(key, false),
    );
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
