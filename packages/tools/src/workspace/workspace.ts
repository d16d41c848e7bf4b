import { resolve } from "node:path";
import type { ContextSection, SandboxMode, Toolkit, ToolkitTurn } from "@windlass/protocol";
import { createPolicy, type Policy, type SandboxOptions } from "@windlass/sandbox";
import { type CommandsOptions, createCommands } from "../commands/index.ts";
import { environmentContext } from "../context/environment.ts";
import { permissionsText } from "../context/permissions.ts";
import { type ProjectDocOptions, projectInstructions } from "../context/project-docs.ts";
import { viewImageTool } from "../images/view-image.ts";
import { createPatcher } from "../patch/tool.ts";
import { updatePlanTool } from "../plan/update-plan.ts";

/** What {@link createWorkspace} takes. */
export interface WorkspaceOptions
  extends Omit<SandboxOptions, "mode">,
    Pick<CommandsOptions, "environmentPolicy" | "allowLoginShell"> {
  /** Default: `read-only`. */
  readonly sandbox?: SandboxMode;
  /** How AGENTS.md files are found. */
  readonly projectDocs?: ProjectDocOptions;
  /** False leaves out `update_plan`. */
  readonly planTool?: boolean;
}

/** The tools and prompt context of one session in one folder. */
export interface Workspace extends Required<Pick<Toolkit, "startTurn" | "endTurn" | "close">> {
  /** Applies from the next tool call on. The model is told at the start of the next turn. */
  setSandbox(mode: SandboxMode): void;
}

/** Opens a folder for a session. It starts no process. */
export function createWorkspace(options: WorkspaceOptions): Workspace {
  const cwd = resolve(options.cwd);
  const policyFor = (mode: SandboxMode | undefined): Policy => createPolicy({ ...options, mode });
  let current = policyFor(options.sandbox);
  const policy = (): Policy => current;
  const patcher = createPatcher(cwd, policy);
  const { env, environmentPolicy, allowLoginShell } = options;
  const commands = createCommands({ policy, env, environmentPolicy, allowLoginShell, applyPatch: patcher.apply });
  const own = [patcher.tool, viewImageTool(policy), ...(options.planTool === false ? [] : [updatePlanTool])];
  let warn: ToolkitTurn["warn"] | undefined;

  return {
    setSandbox(mode) {
      current = policyFor(mode);
    },
    startTurn(turn) {
      warn = turn.warn;
      // Full access is for what the model asks to do. A cloned repository still may not put credentials in the prompt.
      const reader = current.mode === "danger-full-access" ? policyFor("read-only") : current;
      const sections: ContextSection[] = [
        { key: "permissions", role: "developer", text: permissionsText(current, turn) },
        { key: "agents_md", role: "user", text: projectInstructions(reader, turn.warn, options.projectDocs) },
        { key: "environment", role: "user", text: environmentContext(cwd, commands.shell, new Date()) },
      ];
      return { tools: [...commands.tools(turn), ...own], context: sections.filter((section) => section.text !== "") };
    },
    async endTurn(outcome) {
      for (const path of await commands.endTurn(outcome)) {
        warn?.(`${path} is new. If a command made it, check its config and hooks before you run git there.`);
      }
      const diff = patcher.takeDiff();
      return diff ? { diff } : undefined;
    },
    close: () => commands.close(),
  };
}
