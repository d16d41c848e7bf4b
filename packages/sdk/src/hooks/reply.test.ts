import fc from "fast-check";
import { expect, it } from "vitest";
import { readReply } from "./reply.ts";

const denial = fc.constantFrom(
  { decision: "block" },
  { continue: false },
  { hookSpecificOutput: { permissionDecision: "deny" } },
  { hookSpecificOutput: { decision: { behavior: "deny" } } },
);
const others = fc.dictionary(
  fc.constantFrom("decision", "permissionDecision", "hookSpecificOutput", "reason", "updatedInput", "continue"),
  fc.oneof(fc.constantFrom("allow", "approve", "ask", { permissionDecision: "allow" }), fc.jsonValue({ maxDepth: 1 })),
);

it("blocks or fails for a guard's denial, whatever else its output holds", () => {
  const logged = fc.constantFrom("", "checking\n");
  fc.assert(
    fc.property(denial, others, logged, fc.constantFrom(0, 1, 2), (denies, more, log, exitCode) => {
      const stdout = log + JSON.stringify({ ...more, ...denies });
      let isStopped: boolean;
      try {
        isStopped = readReply("PreToolUse", { exitCode, stdout, stderr: "" }).block !== undefined;
      } catch {
        isStopped = true;
      }
      expect(isStopped).toBe(true);
    }),
  );
});
