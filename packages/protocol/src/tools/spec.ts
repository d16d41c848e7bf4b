/** A JSON Schema document. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/** A group of tools, such as those of one MCP server. */
export interface ToolNamespace {
  readonly name: string;
  readonly description: string;
}

interface NamedSpec {
  readonly name: string;
  readonly description: string;
  readonly namespace?: ToolNamespace;
  /** The shape of the structured value that scripts get. Never sent to a provider. */
  readonly outputSchema?: JsonSchema;
}

/** A tool that takes JSON arguments. */
export interface FunctionToolSpec extends NamedSpec {
  readonly kind: "function";
  readonly parameters: JsonSchema;
  readonly strict: boolean;
}

/** A tool that takes raw text. */
export interface FreeformToolSpec extends NamedSpec {
  readonly kind: "freeform";
  readonly grammar?: { readonly syntax: "lark" | "regex"; readonly definition: string };
}

/** The tool with which a model finds deferred tools. Its calls are named `tool_search`. */
export interface ToolSearchSpec {
  readonly kind: "tool_search";
  readonly description: string;
  readonly parameters: JsonSchema;
}

/** Web search that the provider runs. */
export interface WebSearchSpec {
  readonly kind: "web_search";
  readonly externalWebAccess: boolean;
  readonly indexedWebAccess?: boolean;
  readonly contentTypes?: readonly ("text" | "image")[];
  readonly contextSize?: "low" | "medium" | "high";
  readonly allowedDomains?: readonly string[];
  readonly location?: Readonly<Partial<Record<"country" | "region" | "city" | "timezone", string>>>;
}

/** A tool that Windlass runs. */
export type CallableToolSpec = FunctionToolSpec | FreeformToolSpec;

/** A tool as a model is told of it. */
export type ToolSpec = CallableToolSpec | ToolSearchSpec | WebSearchSpec;

/** The one name of a tool or call: `name`, or `namespace__name`. */
export function qualifiedName(tool: { readonly name: string; readonly namespace?: ToolNamespace | string }): string {
  const namespace = typeof tool.namespace === "object" ? tool.namespace.name : tool.namespace;
  return namespace ? `${namespace}__${tool.name}` : tool.name;
}

/** What any tool of a request goes by: its qualified name, or the kind of one that has no name. */
export function specName(spec: ToolSpec): string {
  return "name" in spec ? qualifiedName(spec) : spec.kind;
}
