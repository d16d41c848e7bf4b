import type { Client } from "@modelcontextprotocol/client";
import * as z from "zod";

const MAX_PAGES = 1000;
const MAX_TOOLS = 10_000;
const MAX_LENGTH = 16 * 1024 * 1024;

// Looser than the client library's schema, which rejects the whole list for one malformed tool.
const pageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const optionalObject = z.record(z.string(), z.unknown()).nullish();
const definitionSchema = z.object({
  name: z.string().min(1),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: optionalObject,
  outputSchema: optionalObject,
  annotations: optionalObject,
  execution: optionalObject,
});

/** A tool as its server describes it. */
export type ToolDefinition = z.output<typeof definitionSchema>;

/** A server's tools, sorted by name, and how many entries could not be read. */
export interface ToolList {
  readonly definitions: readonly ToolDefinition[];
  readonly unreadable: number;
}

function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1));
}

/** Reads every page of a server's tools. Of two tools with one name, the first is kept. */
export async function listTools(client: Client, timeout: number): Promise<ToolList> {
  const byName = new Map<string, ToolDefinition>();
  const cursors = new Set<string>();
  let unreadable = 0;
  let length = 0;
  let params: { cursor?: string } | undefined = client.getServerCapabilities()?.tools && {};
  while (params) {
    const page: z.output<typeof pageSchema> = await client.request({ method: "tools/list", params }, pageSchema, {
      timeout,
    });
    for (const entry of page.tools) {
      const definition = isShallow(entry, 100) ? definitionSchema.safeParse(entry).data : undefined;
      if (!definition) unreadable++;
      else if (!byName.has(definition.name)) {
        byName.set(definition.name, definition);
        length += JSON.stringify(definition).length;
      }
      if (byName.size + unreadable > MAX_TOOLS || length > MAX_LENGTH) {
        throw new Error("Its list of tools is over the limit of 10,000 tools or 16 MiB.");
      }
    }
    const cursor = page.nextCursor;
    // A repeated cursor would only give the same page again.
    params = cursor && !cursors.has(cursor) ? { cursor } : undefined;
    if (cursor && cursors.add(cursor).size >= MAX_PAGES) throw new Error("Its list of tools runs past 1,000 pages.");
  }
  return { definitions: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), unreadable };
}
