import { defineTool, type Tool, toolOutput, WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import * as z from "zod";
import type { Server } from "../server/server.ts";
import { resourceParts } from "./results.ts";

/** The tools that list and read resources. `servers` gives those that have any. */
export function createResourceTools(servers: () => readonly Server[]): readonly Tool[] {
  function find(id: string): Server {
    const server = servers().find(({ setup }) => setup.id === id);
    if (server) return server;
    const ids = servers().map(({ setup }) => setup.id);
    throw new WindlassError("invalid_argument", `No server "${id}" has resources. These do: ${ids.join(", ")}.`);
  }

  function listing(name: string, what: string, method: "resources/list" | "resources/templates/list"): Tool {
    const key = method === "resources/list" ? "resources" : "resourceTemplates";
    return defineTool({
      name,
      description: `Lists ${what} of MCP servers, one page for each server.`,
      parameters: z.object({
        cursor: z.string().nullish().describe("A server's nextCursor, for its next page. Needs `server`."),
        server: z.string().nullish().describe("Leave out for all servers."),
      }),
      describe: ({ server }) => ({ kind: "list", subject: `the resources of ${server ?? "the MCP servers"}` }),
      async execute({ server: id, cursor }, { signal }) {
        if (cursor && !id) throw new WindlassError("invalid_argument", "Give the server that the cursor came from.");
        async function page(server: Server): Promise<object> {
          const request = { method, params: cursor ? { cursor } : {} };
          const result = await server.request(signal, (client, options) => client.request(request, options));
          return { server: server.setup.id, [key]: result[key], nextCursor: result.nextCursor };
        }
        if (id) return [await page(find(id))];
        const failed = (server: Server, error: unknown): object => ({
          server: server.setup.id,
          error: errorMessage(error),
        });
        return Promise.all(servers().map((server) => page(server).catch((error) => failed(server, error))));
      },
    });
  }

  return [
    listing("list_mcp_resources", "the resources (files, records and other context)", "resources/list"),
    listing("list_mcp_resource_templates", "the resource URI templates", "resources/templates/list"),
    defineTool({
      name: "read_mcp_resource",
      description: "Reads one resource of an MCP server.",
      parameters: z.object({ server: z.string(), uri: z.string() }),
      describe: ({ uri }) => ({ kind: "read", subject: uri }),
      async execute({ server, uri }, { signal }) {
        const { contents } = await find(server).request(signal, (client, options) =>
          client.request({ method: "resources/read", params: { uri } }, options),
        );
        const content = contents.length > 0 ? contents.flatMap(resourceParts) : "The resource is empty.";
        return toolOutput({ content, value: { contents } });
      },
    }),
  ];
}
