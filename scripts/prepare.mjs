// npm runs this when it installs Windlass from git, where the CLI still has to be built. pnpm runs it too, on each
// install in a checkout, where there is nothing to do.
import { execSync } from "node:child_process";

if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  // Without CI, pnpm would ask before it replaces npm's node_modules; with `global`, it would install elsewhere.
  const env = { ...process.env, CI: "true", npm_config_global: "false" };
  execSync("npm run setup && npm run build", { env, stdio: "inherit" });
}
