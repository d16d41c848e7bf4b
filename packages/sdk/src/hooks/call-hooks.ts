import {
  type ApprovalRequest,
  type Middleware,
  type ToolInvocation,
  type ToolOutput,
  textOf,
  toolOutput,
} from "@windlass/protocol";
import { asObject, type JsonObject, textArgument } from "@windlass/protocol/internal";
import type { HookRunner, View } from "./runner.ts";

const EDITS = ["apply_patch", "Edit", "Write"];
/** The argument in which each tool takes the text that hooks know as `command`. */
const COMMAND_ARGUMENTS = new Map([
  ["exec_command", "cmd"],
  ["write_stdin", "chars"],
  ["apply_patch", "input"],
]);
/** The names that hooks know the plain file tools by. */
const FILE_TOOLS = new Map([
  ["edit_file", ["Edit", ...EDITS]],
  ["write_file", ["Write", ...EDITS]],
  ["read_file", ["Read"]],
]);

/** A hook gets the first name as `tool_name`. */
function view(names: readonly string[], input: unknown, more: JsonObject = {}): View {
  return { names, fields: { tool_name: names[0], tool_input: input, ...more } };
}

/** A call as hooks see it. Every way to run a command is `Bash`, and every way to edit matches `apply_patch`. */
function viewsOf({ name, input, mcp, callId }: ToolInvocation): View[] {
  const id = { tool_use_id: callId };
  const argument = COMMAND_ARGUMENTS.get(name);
  const fileNames = FILE_TOOLS.get(name);
  if (mcp) return [view([`mcp__${mcp.server}__${mcp.tool}`, name], input, id)];
  if (fileNames)
    return [view([...fileNames, name], { ...asObject(input), file_path: textArgument(input, "path") }, id)];
  if (!argument) return [view([name.replace(/^(multi_agent_v1|agents)__/, ""), name], input, id)];
  const command = textArgument(input, argument);
  const edit = view(EDITS, { command }, id);
  if (name === "apply_patch") return [edit];
  const workdir = textArgument(input, "workdir");
  const shell = view(["Bash", name], { command, ...(workdir && { workdir }) }, id);
  return command.includes("*** Begin Patch") ? [shell, edit] : [shell];
}

/** The call's input after a hook's `updatedInput`. */
function updated({ name, input }: ToolInvocation, changes: JsonObject): unknown {
  const argument = COMMAND_ARGUMENTS.get(name);
  if (argument && typeof changes.command !== "string") {
    throw new Error("Nothing ran, because a PreToolUse hook gave an updatedInput with no command.");
  }
  if (argument)
    return typeof input === "string" ? changes.command : { ...asObject(input), [argument]: changes.command };
  if (!FILE_TOOLS.has(name)) return changes;
  const { file_path: path = changes.path, ...others } = changes;
  return { ...others, path };
}

function requestView(request: ApprovalRequest): View {
  const description = request.reason;
  switch (request.kind) {
    case "command":
      return view(["Bash", "exec_command"], { command: request.command, workdir: request.cwd, description });
    case "patch":
      return view(EDITS, { command: request.diff, paths: request.paths, description });
    case "read":
      return view(["Read"], { file_path: request.path, description });
    case "host":
      return view(["Network"], { host: request.host, description });
    case "tool":
      return view([request.name], request.input);
  }
}

function addNote(call: ToolInvocation, event: string, text: string | undefined): void {
  if (text) call.addContext({ key: `hook:${event}:${call.callId}`, role: "developer", text });
}

/** The middleware that runs the hooks of calls and approvals. An event with no hook adds none. */
export function callHooks(runner: HookRunner): Middleware[] {
  const before: Middleware = {
    liveOutput: true,
    async tool(call, next) {
      const onlyWaits = call.name === "write_stdin" && textArgument(call.input, "chars") === "";
      if (onlyWaits) return next(call);
      const { block, ask, context, update } = await runner.run("PreToolUse", viewsOf(call), call);
      addNote(call, "PreToolUse", context);
      if (block) return toolOutput({ content: `Command blocked by PreToolUse hook: ${block}`, isError: true });
      const input = update ? updated(call, update) : call.input;
      if (ask) {
        const outcome = await call.requestApproval({ kind: "tool", name: call.name, input, reason: ask });
        if (!outcome.approved) return toolOutput({ content: `Nothing ran. ${ask} ${outcome.reason}`, isError: true });
      }
      return next({ ...call, input });
    },
  };

  async function judge(call: ToolInvocation, views: readonly View[], output: ToolOutput): Promise<ToolOutput> {
    const isFailedEdit = output.isError && views[0]?.names?.includes("apply_patch");
    if (isFailedEdit || call.signal.aborted) return output;
    const response = { tool_response: call.secrets.text(textOf(output.content, "\n")) };
    const seen = views.map(({ names, fields }) => ({ names, fields: { ...fields, ...response } }));
    const { block, context } = await runner.run("PostToolUse", seen, call);
    addNote(call, "PostToolUse", context);
    return block ? toolOutput({ content: block, isError: output.isError }) : output;
  }

  const after: Middleware = {
    tool(call, next) {
      const views = viewsOf(call);
      // Giving back the promise of `next` itself keeps the output of other calls live.
      return runner.has("PostToolUse", views) ? next(call).then((output) => judge(call, views, output)) : next(call);
    },
  };

  const approval: Middleware = {
    async approval(call, next) {
      const { block, ask, allows } = await runner.run("PermissionRequest", [requestView(call.request)], call);
      if (block) return { decision: "deny", reason: block };
      return allows && !ask ? "once" : next(call);
    },
  };

  return [
    ...(runner.has("PreToolUse") ? [before] : []),
    ...(runner.has("PostToolUse") ? [after] : []),
    ...(runner.has("PermissionRequest") ? [approval] : []),
  ];
}
