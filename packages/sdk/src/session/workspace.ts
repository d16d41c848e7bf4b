import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { type SandboxMode, type ToolkitOffer, WindlassError } from "@windlass/protocol";
import { createWorkspace, type SkillOptions, type Workspace, type WorkspaceOptions } from "@windlass/tools";
import { providerVariables } from "../provider/choose-provider.ts";
import { absolutePath, findHome } from "../settings/home.ts";
import type { ResolvedSettings } from "../settings/resolve.ts";
import { trustOf } from "../settings/trust.ts";
import type { Config } from "../settings/types.ts";
import type { SandboxOptions } from "./types.ts";

/** A session's folder and what may be done in it. */
export type WorkspacePlan = WorkspaceOptions & {
  readonly sandbox: SandboxMode;
  readonly writableRoots: readonly string[];
};

/** The real path of the working folder. */
export function workingFolder(cwd = "."): string {
  try {
    if (statSync(cwd).isDirectory()) return realpathSync.native(cwd);
  } catch {
    // Reported below, in the same words as a file.
  }
  throw new WindlassError("invalid_argument", `The working folder ${resolve(cwd)} is not a folder that can be opened.`);
}

/** The user's folders of skills are searched only by a session that has a home. */
function skillOptions(settings: ResolvedSettings, given: SandboxOptions["skills"], cwd: string): SkillOptions | false {
  const { config, env, home } = settings;
  const { enabled, include_instructions, max_context_tokens, config: entries = [] } = config.skills ?? {};
  if (given === false || (!given && enabled === false)) return false;
  const { HOME, CODEX_HOME = HOME && join(HOME, ".codex") } = env;
  const own = home ? [home, HOME && join(HOME, ".agents"), CODEX_HOME] : [];
  const off = entries.filter((entry) => !entry.enabled);
  return {
    folders: [
      ...(given?.folders ?? []).map((folder) => absolutePath(folder, ".", env)),
      ...own.flatMap((folder) => (folder ? resolve(folder, "skills") : [])),
    ],
    listed: given?.listed ?? include_instructions,
    maxTokens: given?.maxTokens ?? max_context_tokens,
    disabled: [
      ...(given?.disabled ?? []),
      ...off.map(({ name, path = "" }) => name ?? absolutePath(path, home ?? ".", env)),
      // The sandbox opens the folders of skills that are in use, which must not undo a denial.
      ...(config.sandbox_read?.deny ?? []).map((path) => absolutePath(path, cwd, env)),
    ],
  };
}

/** Works out the workspace from the options and settings. It starts nothing. */
export function planWorkspace(options: SandboxOptions, settings: ResolvedSettings, ephemeral = false): WorkspacePlan {
  const { config, env, home } = settings;
  const { sandbox_workspace_write: write, shell_environment_policy: policy } = config;
  const { executor } = options;
  if (executor && !isAbsolute(options.cwd ?? "")) {
    throw new WindlassError("invalid_argument", "With an executor, the option cwd must be an absolute path.");
  }
  const cwd = executor ? resolve(options.cwd ?? "") : workingFolder(options.cwd);
  // Trust is about this machine's folders, whatever an executor's folder is called.
  const isTrusted = (): boolean => !executor && trustOf(cwd, settings) === "trusted";
  const keepsSnapshots = home && !ephemeral && config.features?.undo !== false;
  const sandbox = options.sandbox ?? config.sandbox_mode ?? (isTrusted() ? "workspace-write" : "read-only");
  const roots = (options.writableRoots ?? []).map((root) => absolutePath(root, cwd, env));
  const allowedHosts = [...(config.sandbox_network?.allow ?? []), ...(options.allowedHosts ?? [])];
  // Even a session that does not use the user's home must not read its keys or plant settings in it.
  const usersHome = findHome(undefined, env);
  const otherHomes = home && home !== usersHome && env.WINDLASS_HOME ? [usersHome] : [];
  return {
    cwd,
    env,
    home: home ?? usersHome,
    executor,
    snapshots: (options.snapshots ?? (keepsSnapshots && join(home, "snapshots"))) || undefined,
    sandbox,
    writableRoots: [...(write?.writable_roots ?? []), ...roots],
    readableRoots: options.readableRoots,
    // A list of hosts means those hosts and no others.
    networkAccess: allowedHosts.length === 0 && (options.networkAccess ?? write?.network_access),
    allowedHosts,
    allowRead: config.sandbox_read?.allow,
    denyRead: [...otherHomes, ...(executor ? [home ?? usersHome] : []), ...(config.sandbox_read?.deny ?? [])],
    allowLoginShell: config.allow_login_shell,
    environmentPolicy: {
      inherit: policy?.inherit,
      ignoreDefaultExcludes: policy?.ignore_default_excludes,
      exclude: policy?.exclude,
      includeOnly: policy?.include_only,
      set: policy?.set,
      providerVariables: providerVariables(config),
    },
    projectDocs: {
      global: home !== undefined,
      maxBytes: config.project_doc_max_bytes,
      fallbackFilenames: config.project_doc_fallback_filenames,
      rootMarkers: config.project_root_markers,
    },
    patchTexts: options.patchTexts,
    skills: skillOptions(settings, options.skills, cwd),
    planTool: config.tools?.update_plan?.enabled,
  };
}

/** Opens the workspace, without the tools that the settings turn off. A new sandbox mode waits for the turn's end. */
export function openWorkspace(plan: WorkspacePlan, config: Config): Workspace {
  return underSettings(createWorkspace(plan), config, plan.sandbox);
}

function underSettings(workspace: Workspace, config: Config, first?: SandboxMode): Workspace {
  const off = { shell: config.features?.shell_tool === false, image: config.tools?.view_image?.enabled === false };
  let mode = first;
  let inTurn = false;
  return {
    ...workspace,
    share: (sandbox) => underSettings(workspace.share(sandbox), config),
    setSandbox(next) {
      mode = next;
      if (!inTurn) workspace.setSandbox(next);
    },
    endTurn: (outcome) =>
      workspace.endTurn(outcome).finally(() => {
        inTurn = false;
        if (mode) workspace.setSandbox(mode);
      }),
    async startTurn(turn): Promise<ToolkitOffer> {
      inTurn ||= turn.turnId !== undefined;
      // The prompt then speaks of patches alone, as it does for a model that has no shell.
      const model = off.shell ? { ...turn.model, shell_type: "disabled" as const } : turn.model;
      const offer = await workspace.startTurn({ ...turn, model });
      return { ...offer, tools: offer.tools?.filter((tool) => !(tool.requires && off[tool.requires])) };
    },
  };
}
