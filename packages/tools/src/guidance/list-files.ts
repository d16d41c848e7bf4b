import type { Place } from "../workspace/place.ts";

/** Hidden files, dependencies and build output. */
const SKIPPED = /^(\..*|(node_modules|vendor|venv|dist|build|target|coverage|__pycache__)\/)$/;
const MAX_FILES = 2000;
const MAX_FOLDERS = 300;

/** The files under the working folder that may go into a prompt, the least deep first. A large tree is cut short. */
export async function listFiles({ executor, scope }: Place): Promise<string[]> {
  const files: string[] = [];
  let left = MAX_FOLDERS;
  for (let level = [""]; level.length > 0 && files.length < MAX_FILES; ) {
    const results = await executor.read(scope, {
      paths: level.map((path) => `./${path}`),
      maxBytes: 0,
      forPrompt: true,
    });
    const paths = level.flatMap((folder, at) => {
      const result = results[at];
      return result?.kind === "folder"
        ? result.entries.flatMap((name) => (SKIPPED.test(name) ? [] : folder + name))
        : [];
    });
    files.push(...paths.filter((path) => !path.endsWith("/")).slice(0, MAX_FILES - files.length));
    left -= level.length;
    level = paths.filter((path) => path.endsWith("/")).slice(0, left);
  }
  return files;
}
