// Resolves slugs to what each model can do, with no session and no I/O.
import { createModelsManager } from "@windlass/models-manager";

const manager = createModelsManager({ models: { "qwen3:8b": { context_window: 32_768 } } });

for (const slug of ["gpt-5.5", "openai/gpt-5.5-2026-04-23", "qwen3:8b"]) {
  const { match, window } = await manager.explainModel(slug);
  console.log(`${slug}: ${match.kind} match, ${window.resolved} tokens, compacts at ${window.autoCompact}`);
}
