import {
  type CallableToolSpec,
  qualifiedName,
  type Tool,
  type ToolOutput,
  type ToolSearchSpec,
} from "@windlass/protocol";

const DEFAULT_LIMIT = 8;
const MAX_LIMIT = 32;

/** The spec of `tool_search`. It names the groups that there are to search, not their tools. */
export function toolSearchSpec(searchable: readonly Tool[]): ToolSearchSpec {
  const groups = new Map(
    searchable.flatMap(({ spec }) => (spec.namespace ? [[spec.namespace.name, spec.namespace]] : [])),
  );
  const lines = [...groups.values()].map(
    ({ name, description }) => `\n- ${name}: ${description.slice(0, 200).toWellFormed()}`,
  );
  return {
    kind: "tool_search",
    description: `More tools exist than are listed. Search for them by keywords, and the matches become callable.${lines.join("")}`,
    parameters: {
      type: "object",
      properties: {
        limit: { type: "number", description: `Most matches to return (default ${DEFAULT_LIMIT}).` },
        query: { type: "string", description: "What the tool should do, or its name." },
      },
      required: ["query"],
      additionalProperties: false,
    },
  };
}

/** Lower-case words without a plural ending. Scripts that are written without spaces count by character. */
function words(text: string): string[] {
  const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\u3040-\u9fff]/g, " $& ");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
}

function wordsOf(spec: CallableToolSpec): string[] {
  const name = qualifiedName(spec);
  const parameters = spec.kind === "function" ? Object.keys(spec.parameters.properties ?? {}) : [];
  // A match in the tool's name counts for more than a match in its description.
  return words([name, name, name, spec.description, ...parameters].join(" "));
}

/** Ranks specs by BM25, with an exact name first. */
function rank(specs: readonly CallableToolSpec[], query: string): CallableToolSpec[] {
  const entries = specs.map((spec) => ({
    spec,
    text: wordsOf(spec),
    score: query === spec.name || query === qualifiedName(spec) ? Infinity : 0,
  }));
  const averageLength = entries.reduce((sum, { text }) => sum + text.length, 0) / entries.length;
  for (const term of new Set(words(query))) {
    const hits = entries.filter(({ text }) => text.includes(term));
    const rarity = Math.log(1 + (entries.length - hits.length + 0.5) / (hits.length + 0.5));
    for (const hit of hits) {
      const count = hit.text.filter((word) => word === term).length;
      hit.score += (rarity * count * 2.2) / (count + 0.3 + (0.9 * hit.text.length) / averageLength);
    }
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ spec }) => spec);
}

/** Answers a `tool_search` call. */
export function searchTools(searchable: readonly Tool[], input: unknown): ToolOutput & { tools: CallableToolSpec[] } {
  const { query, limit } = input as { query?: unknown; limit?: unknown };
  if (typeof query !== "string") {
    return {
      content: [{ type: "text", text: 'Invalid arguments: "query" must be a string.' }],
      isError: true,
      tools: [],
    };
  }
  const count = typeof limit === "number" && limit >= 1 ? Math.min(limit, MAX_LIMIT) : DEFAULT_LIMIT;
  const specs = searchable.map((tool) => tool.spec);
  const tools = rank(specs, query.trim()).slice(0, count);
  const text = tools.length > 0 ? `Found: ${tools.map(qualifiedName).join(", ")}` : "No tool matches. Try other words.";
  return { content: [{ type: "text", text }], tools };
}
