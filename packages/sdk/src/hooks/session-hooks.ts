import { join } from "node:path";
import type { Session } from "@windlass/core";
import { createSecretMask, type Middleware, type Toolkit } from "@windlass/protocol";
import { commandEnvironment } from "@windlass/tools";
import { appendMiddleware } from "../session/own-middleware.ts";
import type { WindlassSession } from "../session/types.ts";
import type { WorkspacePlan } from "../session/workspace.ts";
import type { ResolvedSettings } from "../settings/resolve.ts";
import { callHooks } from "./call-hooks.ts";
import { HookRunner } from "./runner.ts";
import { TurnHooks } from "./turn-hooks.ts";

/** The user's hooks and `notify`, for one session and its subagents. */
export interface SessionHooks {
  /** It offers nothing, and only learns when turns and the session end. */
  readonly toolkit: Toolkit;
  /** Puts the session under the hooks, also after `update` has replaced its middleware. */
  attach(session: WindlassSession): void;
}

/** Prepares the hooks of the settings. `inHome` says that the conversation is kept in the home's files. */
export function openHooks(
  { hooks = [], config, home }: ResolvedSettings,
  plan: WorkspacePlan,
  values: () => readonly string[],
  inHome: boolean,
): SessionHooks {
  let session: Session | undefined;
  let hasRun = false;
  const secrets = createSecretMask(values);
  const transcript = (id = ""): string | null => (inHome && home ? join(home, "sessions", `${id}.jsonl`) : null);
  const runner = new HookRunner(hooks, {
    // Hooks run on this machine, wherever the executor is.
    cwd: plan.executor ? process.cwd() : plan.cwd,
    secrets,
    env: () => commandEnvironment(plan.env, plan.environmentPolicy ?? {}, secrets),
    fields: (event) => ({
      session_id: session?.id,
      transcript_path: transcript(session?.id),
      cwd: plan.cwd,
      ...(event !== "SessionEnd" && { model: session?.model.slug, permission_mode: "default" }),
    }),
  });
  const turns = new TurnHooks(runner, { notify: config.notify ?? [], cwd: plan.cwd, secrets, transcript });
  const layers: readonly Middleware[] = [turns, ...callHooks(runner)];
  let turnId: string | undefined;

  return {
    toolkit: {
      startTurn: () => ({}),
      async endTurn({ cancelled }) {
        if (cancelled) await runner.run("Interrupt", [{ fields: { turn_id: turnId } }]);
        return undefined;
      },
      async close() {
        if (hasRun) await runner.run("SessionEnd", [{ names: ["other"], fields: { reason: "other" } }]);
        await runner.close();
      },
    },
    attach(attached) {
      session = attached;
      const { review } = attached;
      // After the host's middleware, so that hooks see what really runs. The rules then judge what hooks rewrite.
      appendMiddleware(attached, layers);
      attached.subscribe((event) => {
        turns.observe(event);
        if (event.type === "turn.started") [hasRun, turnId] = [true, event.turnId];
        if (!/^turn\.(completed|failed|suspended)$/.test(event.type)) return;
        turns.isReviewing = false;
        runner.reportTo(undefined);
      });
      attached.review = (...args) => {
        const turn = review(...args);
        turns.isReviewing = true;
        return turn;
      };
    },
  };
}
