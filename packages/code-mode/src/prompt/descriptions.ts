import { type CallableToolSpec, type FunctionToolSpec, qualifiedName, type Tool } from "@windlass/protocol";
import { comment, propertyKey, schemaType } from "./schema-type.ts";

const GUIDE = `Runs JavaScript that calls tools. Send the source itself, not JSON and not in a Markdown fence.
It runs as a fresh module with top-level await. There are no imports, Node APIs, console, files or network: use \`tools\`. You see only what you pass to text() or image(). Await every call: what is pending when the module ends is cancelled. Run independent calls together with Promise.all.
An optional first line sets limits: // @exec: {"yield_time_ms": 30000, "max_output_tokens": 10000}
A script still running at the yield time returns a cell ID for \`wait\`. Scripts are stopped when your turn ends.

Globals:
- tools.NAME(input): calls a tool. A failed call rejects with a string.
- text(value): outputs a string, or anything else as JSON.
- image(value): outputs a base64 data URL, an { image_url } or an MCP image block.
- store(key, value), load(key): keep JSON values for later scripts.
- yield_control(): returns the output so far while the script goes on.
- exit(): ends the script.
- setTimeout, clearTimeout.
- ALL_TOOLS: the { name, description } of every tool.`;

const DEFERRED = `More tools exist than are declared here. Find them by filtering ALL_TOOLS by name or description; each description ends with the tool's signature. Call them on \`tools\` like the others.`;

/** What a model is told about `wait`. */
export const WAIT_SPEC: FunctionToolSpec = {
  kind: "function",
  name: "wait",
  description: "Waits for a script that `exec` left running, and returns its new output.",
  strict: false,
  parameters: {
    type: "object",
    properties: {
      cell_id: { type: "string", description: "The cell ID that exec gave." },
      max_tokens: { type: "number", description: "The most output to return. Default: 10000" },
      terminate: { type: "boolean", description: "Stops the script instead of waiting." },
      yield_time_ms: { type: "number", description: "How long to wait. Default: 10000" },
    },
    required: ["cell_id"],
    additionalProperties: false,
  },
};

function signature(spec: CallableToolSpec): string {
  const input = spec.kind === "freeform" ? "string" : schemaType(spec.parameters);
  const output = spec.outputSchema ? schemaType(spec.outputSchema) : "unknown";
  return `${propertyKey(qualifiedName(spec))}(input: ${input}): Promise<${output}>;`;
}

/** The description of `exec`, which declares the listed tools. */
export function describeExec(listed: readonly Tool[], deferred: readonly Tool[]): string {
  const members = listed.map(({ spec }) => `${spec.description && `${comment(spec.description)}\n`}${signature(spec)}`);
  const groups = new Map([...listed, ...deferred].map(({ spec }) => [spec.namespace?.name, spec.namespace]));
  const notes = [...groups.values()].flatMap((group) => (group ? `- ${group.name}__*: ${group.description}` : []));
  return [
    GUIDE,
    members.length > 0 && `declare const tools: {\n${members.join("\n")}\n};`,
    deferred.length > 0 && DEFERRED,
    notes.length > 0 && `Groups of tools:\n${notes.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** `ALL_TOOLS`, as JSON. */
export function describeCatalog(tools: Iterable<Tool>): string {
  const entry = ({ spec }: Tool): object => ({
    name: qualifiedName(spec),
    description: `${spec.description}\n${signature(spec)}`,
  });
  return JSON.stringify(Array.from(tools, entry));
}
