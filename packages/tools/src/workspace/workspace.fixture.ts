import { join, resolve } from "node:path";
import { type ToolkitTurn, textOf } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { toolContext } from "@windlass/test-support/tool-context";
import { onTestFinished } from "vitest";
import { createWorkspace, type WorkspaceOptions } from "./workspace.ts";

/** A writable workspace in `root/project`, with the user's home in `root/user`. `files` start at `root`. */
export function openWorkspace(
  files: Record<string, string | Uint8Array> = {},
  options: Partial<WorkspaceOptions> = {},
  everyTurn: Partial<ToolkitTurn> = {},
) {
  const root = tempDir({ "project/.keep": "", ...files });
  const cwd = resolve(root, options.cwd ?? "project");
  const workspace = createWorkspace({
    env: { PATH: process.env.PATH, HOME: join(root, "user") },
    home: join(root, "user/.windlass"),
    sandbox: "workspace-write",
    ...options,
    cwd,
  });
  onTestFinished(() => workspace.close());
  const warnings: string[] = [];

  async function start(turn: Partial<ToolkitTurn> = {}) {
    const { tools = [], context = [] } = await workspace.startTurn({
      model: testModel(),
      approvalPolicy: "on-request",
      signal: new AbortController().signal,
      warn: (message) => warnings.push(message),
      ...everyTurn,
      ...turn,
    });
    return { tools, context, text: Object.fromEntries(context.map(({ key, text }) => [key, text])) };
  }

  async function call(name: string, input: unknown, overrides: Parameters<typeof toolContext>[0] = {}) {
    const context = toolContext(overrides);
    const output = await (await start()).tools.find((tool) => tool.spec.name === name).run(input, context);
    return { ...output, text: textOf(output.content), events: context.events };
  }

  return { root, cwd, workspace, warnings, start, call };
}
