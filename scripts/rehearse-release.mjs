// Rehearses a release of the committed tree: version, publish and install, against a registry on loopback.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startLocalRegistry } from "./local-registry.mjs";
import { publishedPackages, root, run, runDemo, scratchFolder } from "./workspace.mjs";

const scratch = scratchFolder();
const checkout = join(scratch, "checkout");
const { publishing, installing } = await startLocalRegistry(join(scratch, "registry"));

run(scratch, ["git", "clone", "--quiet", root, checkout]);
run(checkout, ["git", "checkout", "--quiet", "-B", "main"]);
run(checkout, ["npm", "run", "setup"]);
run(checkout, ["npm", "run", "release:version"]);
run(checkout, ["npm", "run", "release:publish", "--", "--no-git-tag"], publishing);

const packages = publishedPackages(checkout);
assert.equal(new Set(packages.map(({ version }) => version)).size, 1, "All packages must share one version.");

for (const { name, version, bin } of packages) {
  const project = join(scratch, name.replace(/\W/g, ""));
  mkdirSync(project);
  const install = ["npm", "install", "--no-audit", "--prefer-online", "--prefix", project, `${name}@${version}`];
  if (bin) {
    run(project, [...install, "--global"], installing);
    assert.match(run(project, [join(project, "bin/windlass"), "--version"]), new RegExp(version));
    runDemo(project);
  } else {
    // Each library's README opens with an example, which has to compile and run with nothing else installed.
    run(project, install, installing);
    const readme = readFileSync(join(project, "node_modules", name, "README.md"), "utf8");
    writeFileSync(join(project, "example.mts"), /```ts\n(.*?)```/s.exec(readme)[1]);
    const types = ["--types", "node", "--typeRoots", join(checkout, "node_modules/@types")];
    const options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--lib", "esnext"];
    run(project, [join(checkout, "node_modules/.bin/tsc"), ...options, ...types, "example.mts"]);
    assert.notEqual(run(project, [process.execPath, "example.mjs"]), "", `The example of ${name} printed nothing.`);
  }
  console.log(`${name}@${version}: published, installed and run`);
}
