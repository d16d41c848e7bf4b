import type { SandboxMode } from "@windlass/protocol";

/** What each sandbox mode lets the model do, for a picker. */
export const SANDBOXES: Readonly<Record<SandboxMode, string>> = {
  "read-only": "Reads files; changes none",
  "workspace-write": "Also changes files in this folder",
  "danger-full-access": "No sandbox: all your files and the network",
};
