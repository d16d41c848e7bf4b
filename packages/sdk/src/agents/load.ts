// All that a session needs once it has children. It is imported only then.

export { autoReview, codeReview } from "@windlass/agents";
export { childHost } from "./child-host.ts";
export { createTeam } from "./team.ts";
