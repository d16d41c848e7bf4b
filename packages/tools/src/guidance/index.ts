import { type ContextSection, type ModelInfo, type Tool, type ToolkitTurn, textOf } from "@windlass/protocol";
import { isObject, textArgument } from "@windlass/protocol/internal";
import type { Place } from "../workspace/place.ts";
import { briefing } from "./briefing.ts";
import { hasFailed, nextStep } from "./next-step.ts";
import { type AskModel, rewriteFileTool } from "./rewrite-file.ts";
import { BRIEFING_KEY } from "./shown-file.ts";
import { type Adviser, simplify } from "./simplify.ts";

interface Offer {
  readonly tools: readonly Tool[];
  readonly context: readonly ContextSection[];
}

/** What a workspace does for a model that needs guidance. */
export interface Guide {
  /** The offer with simpler tools, and a briefing for the request. */
  adapt(offer: Offer, turn: ToolkitTurn): Promise<Offer>;
  /** A warning if the turn's last command did not succeed, since a small model then often says that the tests pass. */
  takeWarning(): string | undefined;
}

/** A small model copies the working folder's path into every call, and often leaves the file's name off. */
function withoutCwd(section: ContextSection, cwd: string): ContextSection {
  if (section.key === "environment") return { ...section, text: section.text.replace(/<cwd>.*\n/, "") };
  if (section.key !== "permissions") return section;
  return { ...section, text: section.text.replace(` ${cwd},`, " the working folder,") };
}

/** Makes the guide of one workspace. */
export function createGuide(place: Place, askModel: AskModel | undefined): Guide {
  /** Tools have to keep their identity from turn to turn. */
  const simplified = new WeakMap<Tool, Tool>();
  let model: ModelInfo;
  let commands = 0;
  let command = "";
  let warning: string | undefined;
  const rewriteFile = askModel && rewriteFileTool(place, () => model, askModel);
  const hasFileTools = (): boolean => model.edit_tool_type === "replace";
  const editTool = (): string => (hasFileTools() ? (rewriteFile?.spec.name ?? "edit_file") : "apply_patch");

  const advise: Adviser = (tool, input, output, context) => {
    if (tool === "exec_command") {
      // The number keeps the warning from being dropped as a repeat of an earlier turn's.
      command = `number ${++commands}: ${textArgument(input, "cmd").slice(0, 200)}`;
    }
    if ((tool === "exec_command" || tool === "write_stdin") && isObject(output.value)) {
      const state = output.value.session_id ? "had not ended" : hasFailed(output) && "failed";
      warning = state ? `Whatever the model says, its last command ${state} (${command}).` : undefined;
    }
    // The advice names the shell and the plain file tools.
    return hasFileTools() && model.shell_type !== "disabled" ? nextStep(tool, output, context, editTool()) : undefined;
  };

  return {
    async adapt(offer, turn) {
      model = turn.model;
      const tools = hasFileTools() && rewriteFile ? [rewriteFile, ...offer.tools] : offer.tools;
      for (const tool of tools) if (!simplified.has(tool)) simplified.set(tool, simplify(tool, place, advise));
      // A turn that goes on keeps the briefing that it began with.
      const last = turn.history?.findLast((item) => item.type === "message" && item.key === BRIEFING_KEY);
      const kept = last?.type === "message" ? textOf(last.content) : "";
      const text = turn.request ? await briefing(place, model, turn.request, editTool()) : kept;
      const context = offer.context.map((section) => withoutCwd(section, place.facts.cwd));
      return {
        tools: tools.map((tool) => simplified.get(tool) ?? tool),
        context: text ? [...context, { key: BRIEFING_KEY, role: "user", text }] : context,
      };
    },
    takeWarning() {
      const taken = warning;
      warning = undefined;
      return taken;
    },
  };
}
