import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk";
import { type ModelPreset, SANDBOX_MODES, type SandboxMode } from "@windlass/protocol";
import { checkChoice } from "@windlass/protocol/internal";
import type { WindlassSession } from "@windlass/sdk";
import { SANDBOXES } from "../display/sandboxes.ts";

/** Stands for no effort, so that the server chooses. */
const DEFAULT_EFFORT = "default";

/** What an editor lets the user choose. Older editors know only `modes`. */
export interface Choices {
  readonly configOptions: SessionConfigOption[];
  readonly modes: SessionModeState;
}

/** The session's sandbox, model and effort, each with its alternatives. */
export function choicesOf({ info, model }: WindlassSession, presets: readonly ModelPreset[]): Choices {
  const select = (id: string, name: string, currentValue: string, listed: readonly [string, string?][]) => {
    const all = listed.some(([value]) => value === currentValue) ? listed : [[currentValue] as const, ...listed];
    const options = all.map(([value, description]) => ({ value, name: value, description }));
    return { type: "select", id, category: id, name, currentValue, options } as const;
  };
  const models = presets.filter((preset) => preset.show_in_picker);
  const levels = model.supported_reasoning_levels;
  const efforts = levels.map(({ effort, description }): [string, string?] => [effort, description]);
  return {
    configOptions: [
      select("mode", "Sandbox", info.sandbox, Object.entries(SANDBOXES)),
      select(
        "model",
        "Model",
        info.model,
        models.map((preset) => [preset.model, preset.description]),
      ),
      ...(levels.length > 1 ? [select("thought_level", "Effort", info.effort ?? DEFAULT_EFFORT, efforts)] : []),
    ],
    modes: {
      currentModeId: info.sandbox,
      availableModes: SANDBOX_MODES.map((id) => ({ id, name: id, description: SANDBOXES[id] })),
    },
  };
}

/** Changes one of the choices. The model may be one that the provider does not list. */
export async function choose(session: WindlassSession, id: string, value: string): Promise<void> {
  switch (checkChoice("configId", id, ["mode", "model", "thought_level"] as const)) {
    case "mode":
      // The session refuses a mode that does not exist.
      return session.setPermissions({ sandbox: value as SandboxMode });
    case "model":
      return value === session.info.model ? undefined : session.setModel(value);
    case "thought_level": {
      if (value === (session.info.effort ?? DEFAULT_EFFORT)) return;
      const efforts = session.model.supported_reasoning_levels.map(({ effort }) => effort);
      return session.update({ reasoningEffort: checkChoice("effort", value, efforts) });
    }
  }
}
