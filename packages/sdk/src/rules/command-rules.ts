import { isAbsolute, join, resolve } from "node:path";
import type { Session } from "@windlass/core";
import {
  type ApprovalRequest,
  type Middleware,
  type ToolInvocation,
  toolOutput,
  WindlassError,
} from "@windlass/protocol";
import { textArgument } from "@windlass/protocol/internal";
import { projectFolders } from "@windlass/tools";
import { appendMiddleware } from "../session/own-middleware.ts";
import { appendHomeLog, readHomeLog } from "../settings/home-log.ts";
import type { ResolvedSettings } from "../settings/resolve.ts";
import { realPath } from "../settings/trust.ts";
import type { CommandRule, ProjectRules } from "./types.ts";

const RULES_FILE = "rules.jsonl";
/** The argument in which each command tool takes shell text. */
const SCRIPT_ARGUMENTS = new Map([
  ["exec_command", "cmd"],
  ["write_stdin", "chars"],
]);

/** Where a session's rules apply. */
interface Place {
  readonly cwd: string;
  readonly writableRoots: readonly string[];
  readonly settings: ResolvedSettings;
}

function isPathWritable({ cwd, writableRoots, settings: { config, env } }: Place): boolean {
  const roots = [projectFolders(cwd)[0], ...writableRoots].map((root) => join(realPath(root), "/"));
  const path = config.shell_environment_policy?.set?.PATH ?? env.PATH;
  const isInside = (folder: string): boolean => roots.some((root) => join(folder, "/").startsWith(root));
  return (
    path?.split(":").some((folder) => !isAbsolute(folder) || isInside(folder) || isInside(realPath(folder))) ?? false
  );
}

/** The prefixes that are kept for the project. The file is read each time, so that other sessions' changes count. */
function projectRules(rules: readonly CommandRule[], place: Place, home: string | undefined): ProjectRules {
  const { cwd } = place;
  function list(): string[][] {
    const [project] = projectFolders(cwd);
    const allowed = new Map<string, string[]>();
    for (const entry of home ? readHomeLog(home, RULES_FILE) : []) {
      if (entry.project !== project || !Array.isArray(entry.prefix)) continue;
      if (entry.allowed === true) allowed.set(entry.prefix.join(" "), entry.prefix);
      else allowed.delete(entry.prefix.join(" "));
    }
    return [...allowed.values()];
  }
  function store(prefix: readonly string[], allowed: boolean): void {
    if (!home)
      throw new WindlassError(
        "invalid_argument",
        "The rule cannot be stored, because this session has no Windlass home.",
        {
          hint: "Pass settings or home.",
        },
      );
    appendHomeLog(home, RULES_FILE, { project: projectFolders(cwd)[0], prefix, allowed });
  }
  return {
    list,
    allow: (prefix) => store(prefix, true),
    forget: (prefix) => store(prefix, false),
    async missing(request) {
      if (request.kind !== "command" || (!home && rules.length === 0)) return undefined;
      const { missingPrefixes } = await import("./allowances.ts");
      return missingPrefixes(request, {
        rules,
        prefixes: list(),
        folders: home ? [cwd, projectFolders(cwd)[0]] : [],
        isPathWritable: isPathWritable(place),
        env: place.settings.env,
      });
    },
  };
}

/** The call under whose id a request arrives. A subagent asks through the call that put it to work. */
function askerOf({ parent, callId }: ToolInvocation): string {
  return parent?.callId ?? callId;
}

/** Enforces the rules, and answers the requests that they or the project's prefixes allow. */
function rulesMiddleware(rules: readonly CommandRule[], project: ProjectRules, cwd: string): Middleware {
  /** The scripts of running calls that the user has just allowed outside the sandbox, so that they are asked once. */
  const granted = new Map<string, string>();

  /** Why a call may not run, if it may not. */
  async function refusal(call: ToolInvocation, script: string): Promise<string | undefined> {
    const found = (await import("./restrictions.ts")).findRestriction(script, rules);
    // What is typed into a program is often no shell at all.
    if (!found || (!found.isCertain && call.name === "write_stdin")) return undefined;
    const { prefix, decision, justification = "" } = found.rule;
    const subject = `commands that start with \`${prefix.join(" ")}\``;
    if (found.isCertain && decision === "forbid") {
      return `Nothing ran, because the user's rules forbid ${subject}. Do not try to get around that. ${justification}`;
    }
    const reason = found.isCertain
      ? `A rule asks before ${subject}. ${justification}`.trim()
      : `There is a rule for ${subject}, and this script's text does not show whether it runs one.`;
    const leavesSandbox = textArgument(call.input, "sandbox_permissions") === "require_escalated";
    const shell = textArgument(call.input, "shell");
    const request: ApprovalRequest = {
      kind: "command",
      command: script,
      cwd: resolve(cwd, textArgument(call.input, "workdir")),
      reason,
      ...(shell && { shell }),
      ...(!leavesSandbox && { ruleOnly: true }),
    };
    const outcome = await call.requestApproval(request);
    if (outcome.approved && leavesSandbox) granted.set(askerOf(call), script);
    return outcome.approved ? undefined : `Nothing ran. ${reason} ${outcome.reason}`;
  }

  const approval: Middleware["approval"] = async (call, next) => {
    const { request, callId } = call;
    const isGranted = request.kind === "command" && granted.get(callId) === request.command && granted.delete(callId);
    return isGranted || (await project.missing(request))?.length === 0 ? "once" : next(call);
  };
  if (rules.every(({ decision }) => decision === "allow")) return { approval };
  return {
    approval,
    liveOutput: true,
    async tool(call, next) {
      const argument = SCRIPT_ARGUMENTS.get(call.name);
      const script = argument ? textArgument(call.input, argument) : "";
      const why = script === "" ? undefined : await refusal(call, script);
      if (why) return toolOutput({ content: why.trim(), isError: true });
      return next(call).finally(() => granted.delete(askerOf(call)));
    },
  };
}

/** Puts a session under its rules, also after `update` has replaced its middleware. */
export function applyRules(session: Session, given: readonly CommandRule[] | false = [], place: Place): ProjectRules {
  const { cwd, settings } = place;
  const rules = given ? [...(settings.config.rules ?? []), ...given] : [];
  const home = given ? settings.home : undefined;
  const project = projectRules(rules, place, home);
  if (rules.length === 0 && !home) return project;
  const own = rulesMiddleware(rules, project, cwd);
  // The rules judge a call as the host's middleware has rewritten it. Approval middleware also tells the model that it
  // may ask, which is wrong with no rules and no one to answer.
  appendMiddleware(session, [own], ({ approve }) => rules.length > 0 || approve !== undefined);
  return project;
}
