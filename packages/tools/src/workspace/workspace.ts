import { resolve } from "node:path";
import {
  type ContextSection,
  createSecretMask,
  type Environment,
  type EnvironmentPolicy,
  type Executor,
  type ExecutorScope,
  type Permissions,
  type RestoredFiles,
  SANDBOX_MODES,
  type SandboxMode,
  type ToolContext,
  type Toolkit,
  type ToolkitTurn,
  type UndoRequest,
  type WorkspaceFacts,
} from "@windlass/protocol";
import { checkChoice } from "@windlass/protocol/internal";
import { createLocalExecutor } from "@windlass/sandbox";
import { parseHostRule } from "@windlass/sandbox/internal";
import { createCommands } from "../commands/index.ts";
import type { RunningCommand } from "../commands/runner.ts";
import { environmentContext } from "../context/environment.ts";
import { permissionsText } from "../context/permissions.ts";
import { type ProjectDocOptions, ProjectDocs } from "../context/project-docs.ts";
import type { NetDiff } from "../diff/net-diff.ts";
import type { Editor } from "../files/editor.ts";
import { fileTools } from "../files/tools.ts";
import type { Guide } from "../guidance/index.ts";
import type { AskModel } from "../guidance/rewrite-file.ts";
import { viewImageTool } from "../images/view-image.ts";
import { applyPatchTool } from "../patch/tool.ts";
import { updatePlanTool } from "../plan/update-plan.ts";
import { Skills } from "../skills/skills.ts";
import type { Skill, SkillOptions } from "../skills/types.ts";
import { borrowExecutor } from "./borrow-executor.ts";
import type { Place } from "./place.ts";

const NO_SNAPSHOTS = "No file was restored, because this session keeps no snapshots.";

/** What {@link createWorkspace} takes. */
export interface WorkspaceOptions extends Omit<Permissions, "mode"> {
  /** The environment that commands get once it is filtered. Another executor has its own. */
  readonly env: Environment;
  /** The Windlass home. It holds the user's AGENTS.md, and is hidden from the model. */
  readonly home?: string;
  /** Runs the commands and reaches the files. `cwd` need exist only there. The default is this machine. */
  readonly executor?: Executor;
  /** The folder in which this machine keeps snapshots for undo. Without it, none are taken. */
  readonly snapshots?: string;
  /** Default: `read-only`. */
  readonly sandbox?: SandboxMode;
  readonly environmentPolicy?: EnvironmentPolicy;
  /** Makes shells login shells, unless a call says `login: false`. */
  readonly allowLoginShell?: boolean;
  /** How AGENTS.md files are found. */
  readonly projectDocs?: ProjectDocOptions;
  /** How skills are found and listed. False reads none. */
  readonly skills?: SkillOptions | false;
  /** False leaves out `update_plan`. */
  readonly planTool?: boolean;
  /** Adds the whole text of each file, before and after, to `patch.started`. */
  readonly patchTexts?: boolean;
  /** With it, a model that needs guidance also gets `rewrite_file`. */
  readonly askModel?: AskModel;
}

/** The tools and prompt context of one session in one folder. */
export interface Workspace extends Required<Pick<Toolkit, "startTurn" | "endTurn" | "rewind" | "close">> {
  /** Applies from the next tool call on. The model is told at the start of the next turn. */
  setSandbox(mode: SandboxMode): void;
  /** The skills of the project and the user, as they are now. */
  listSkills(): Promise<readonly Skill[]>;
  /** The commands that the model has started and that have not ended. */
  runningCommands(): readonly RunningCommand[];
  /** Ends a command with every process that it started. */
  stopCommand(commandId: number): Promise<void>;
  /** Restores the files that turns changed, or takes the latest undo back. Files that were changed again are left. */
  undo(request?: UndoRequest): Promise<RestoredFiles>;
  /** The net change to the files that these turns changed, by patch or by command. It needs snapshots. */
  diff(turnIds: readonly string[]): Promise<NetDiff | undefined>;
  /**
   * A workspace for a subagent, to be closed before this one's turn ends. It has the present rights, narrowed to
   * `sandbox`. Unless that is `read-only`, its changes go into this turn's diff and snapshots.
   */
  share(sandbox?: SandboxMode): Workspace;
}

/** What the workspace of a subagent uses of its parent's. */
interface Parent extends Pick<Place, "open"> {
  readonly id: string;
  readonly skills: Skills | undefined;
  readonly loadEditor: (() => Promise<Editor>) | undefined;
  onStart(context: ToolContext): void;
}

/** Opens a folder for a session. It starts no process. */
export function createWorkspace(options: WorkspaceOptions): Workspace {
  return openWorkspace(options);
}

function openWorkspace(options: WorkspaceOptions, parent?: Parent): Workspace {
  const {
    env,
    home,
    executor: given,
    snapshots,
    sandbox,
    allowLoginShell,
    projectDocs,
    planTool,
    patchTexts,
    askModel,
    skills: skillOptions = {},
    ...permissions
  } = options;
  for (const host of permissions.allowedHosts ?? []) parseHostRule(host);
  const checkMode = (mode: SandboxMode): SandboxMode => checkChoice("sandbox", mode, SANDBOX_MODES);
  // The id has to be unique, not secret, so it does without `node:crypto`, which is slow to load.
  const id = parent?.id ?? [Math.random(), Math.random()].map((part) => part.toString(36).slice(2)).join("");
  let scope: ExecutorScope = { ...permissions, id, cwd: resolve(options.cwd), mode: checkMode(sandbox ?? "read-only") };
  // Only a call knows the session's secrets, and no command starts without one.
  let secrets = createSecretMask([]);
  const executor =
    given ?? createLocalExecutor({ env, home, snapshots, secrets: { text: (text) => secrets.text(text) } });
  const skills = parent?.skills ?? (skillOptions ? new Skills(skillOptions, !given) : undefined);
  let facts: WorkspaceFacts;
  let docs: ProjectDocs;
  let warn: ToolkitTurn["warn"] | undefined;
  let editor: Editor | undefined;
  let guide: Guide | undefined;
  let childWorked = false;
  let closing: Promise<void> | undefined;
  const place: Place = {
    executor,
    patchTexts,
    get scope() {
      return scope;
    },
    get facts() {
      return facts;
    },
    open(path) {
      parent?.open(path);
      scope = { ...scope, readableRoots: [...new Set([...(scope.readableRoots ?? []), path])] };
    },
    enter: (folders, context) => docs.enter(folders, context),
  };

  async function loadEditor(): Promise<Editor> {
    if (editor) return editor;
    const { Editor } = await import("../files/editor.ts");
    const owner = await parent?.loadEditor?.();
    editor ??= new Editor(place, owner);
    return editor;
  }

  /** Looks for skills, and lets commands read the user's. A subagent has what its parent found. */
  async function searchSkills(turn: ToolkitTurn): Promise<void> {
    if (!skills || parent) return;
    await skills.search(place, turn.warn);
    const { allowRead = [] } = scope;
    const added = skills.readable().filter((path) => !allowRead.includes(path));
    if (added.length > 0) scope = { ...scope, allowRead: [...allowRead, ...added] };
  }

  function onStart(context: ToolContext): void {
    secrets = context.secrets;
    parent?.onStart(context);
  }

  const commands = createCommands({
    place,
    allowLoginShell,
    applyPatch: async (patch, cwd, context) => (await loadEditor()).patch(patch, cwd, context),
    onStart,
  });
  const applyPatch = applyPatchTool(async (patch, context) => (await loadEditor()).patch(patch, facts.cwd, context));
  const editing = { apply_patch: [applyPatch], replace: [...fileTools(loadEditor), { ...applyPatch, unlisted: true }] };
  const others = [viewImageTool(place), ...(planTool === false ? [] : [updatePlanTool()])];
  const undo = async (request: UndoRequest = {}): Promise<RestoredFiles> =>
    (await executor.undo?.(scope, request)) ?? { restored: [], skipped: [], notes: [NO_SNAPSHOTS] };

  return {
    undo,
    rewind: ({ turnIds }) => undo({ turnIds }),
    async diff(turnIds) {
      const files = await executor.readChanges?.(scope, { turnIds });
      if (!files) return undefined;
      // A conversation that was resumed has had no turn here yet.
      const { repositoryRoot } = facts ?? (await executor.startTurn(scope, {}));
      return (await import("../diff/net-diff.ts")).netDiff(files, repositoryRoot);
    },
    setSandbox(mode) {
      scope = { ...scope, mode: checkMode(mode) };
    },
    share(widest = "danger-full-access") {
      const { id: _id, mode = "read-only", ...rights } = scope;
      const sandbox = SANDBOX_MODES.find((each) => each === mode || each === checkMode(widest));
      const borrowed = borrowExecutor(executor, () => (childWorked = true));
      return openWorkspace(
        { ...options, ...rights, sandbox, executor: borrowed },
        // A reviewer must not queue behind the very patch that waits for its verdict.
        { id, skills, open: place.open, loadEditor: widest === "read-only" ? undefined : loadEditor, onStart },
      );
    },
    async listSkills() {
      facts ??= await executor.startTurn(scope, { rootMarkers: projectDocs?.rootMarkers });
      // The next turn reports the skills that are broken.
      await skills?.search(place, () => undefined);
      return skills?.found.map(({ name, description, path, use }) => ({ name, description, path, use })) ?? [];
    },
    runningCommands: commands.running,
    stopCommand: commands.stop,
    async startTurn(turn) {
      const { mode = "read-only" } = scope;
      warn = turn.warn;
      facts = await executor.startTurn(scope, { turnId: turn.turnId, rootMarkers: projectDocs?.rootMarkers });
      for (const warning of facts.warnings) turn.warn(warning);
      docs = new ProjectDocs(place, projectDocs);
      await searchSkills(turn);
      const sections: ContextSection[] = [
        { key: "skills", role: "developer", text: (await skills?.offer(turn)) ?? "" },
        { key: "permissions", role: "developer", text: permissionsText({ ...facts, mode }, turn) },
        { key: "agents_md", role: "user", text: await docs.opening({ home, env }, turn.warn) },
        { key: "environment", role: "user", text: environmentContext(facts.cwd, facts.shell, new Date()) },
      ];
      const offer = {
        tools: [
          ...commands.tools(turn.approvalPolicy),
          ...editing[turn.model.edit_tool_type ?? "apply_patch"],
          ...others,
        ],
        context: sections.filter((section) => section.text !== ""),
      };
      if (!turn.model.needs_guidance || !turn.model.supports_tools) return offer;
      guide ??= (await import("../guidance/index.ts")).createGuide(place, askModel);
      return guide.adapt(offer, turn);
    },
    async endTurn({ cancelled }) {
      const failed = guide?.takeWarning();
      if (failed && !cancelled) warn?.(failed);
      const diff = editor?.takeDiff();
      const worked = (await commands.endTurn(cancelled)) || diff !== undefined || childWorked;
      childWorked = false;
      for (const warning of worked ? (await executor.endTurn(scope)).warnings : []) warn?.(warning);
      return diff ? { diff } : undefined;
    },
    close() {
      closing ??= commands.close().then(() => executor.release(scope));
      return closing;
    },
  };
}
