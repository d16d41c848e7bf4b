import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { AgentRole } from "@windlass/agents";
import { didYouMean, errorMessage } from "@windlass/protocol/internal";
import { ROLE_SHAPES } from "../settings/keys/agents.ts";
import { readFileLayer } from "../settings/read-layers.ts";
import type { ValueOf } from "../settings/shapes.ts";

type RoleFile = { readonly [Key in keyof typeof ROLE_SHAPES]?: ValueOf<(typeof ROLE_SHAPES)[Key]> };

/** A key that is not known refuses the role, because it may be meant to restrict it. */
function checked(values: Record<string, unknown>): RoleFile {
  for (const [name, value] of Object.entries(values)) {
    const shape = Object.hasOwn(ROLE_SHAPES, name) ? ROLE_SHAPES[name as keyof RoleFile] : undefined;
    if (!shape)
      throw new Error(`A role has no key ${name}. ${didYouMean(name, Object.keys(ROLE_SHAPES)) ?? ""}`.trim());
    if (shape.read(value) === undefined) throw new Error(`${name} must be ${shape.expected}.`);
  }
  return values;
}

/** The roles in `agents/*.toml` of the home. A file that is wrong is skipped, with a warning. */
export async function readRoles(home: string, warn: (message: string) => void): Promise<Record<string, AgentRole>> {
  const folder = join(home, "agents");
  const roles: Record<string, AgentRole> = {};
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.toml$/.test(name)) : [];
  for (const file of names.sort().map((name) => join(folder, name))) {
    try {
      const {
        name = basename(file, ".toml"),
        description,
        ...role
      } = checked((await readFileLayer(file))?.table ?? {});
      if (description === undefined) throw new Error("It has no description.");
      if (Object.hasOwn(roles, name)) throw new Error(`Another file has the name ${name} already.`);
      roles[name] = {
        description,
        instructions: role.developer_instructions,
        model: role.model,
        reasoningEffort: role.model_reasoning_effort,
        sandbox: role.sandbox_mode,
        nicknames: role.nickname_candidates,
      };
    } catch (error) {
      warn(`The role in ${file} is skipped. ${errorMessage(error)}`);
    }
  }
  return roles;
}
