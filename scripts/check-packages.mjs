// Packs each built package, and checks its exports and types as a consumer would see them.
import { join } from "node:path";
import { publishedPackages, root, run, scratchFolder } from "./workspace.mjs";

const scratch = scratchFolder();
for (const { folder, name, exports } of publishedPackages()) {
  const tarball = join(scratch, `${name.replace(/\W/g, "")}.tgz`);
  run(folder, ["pnpm", "pack", "--out", tarball]);
  run(root, ["publint", "--strict", tarball]);
  if (exports) run(root, ["attw", "--profile", "esm-only", tarball]);
  console.log(`${name}: exports and types are right`);
}
