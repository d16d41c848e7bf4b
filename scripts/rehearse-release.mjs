// Rehearses a release of the committed tree: version, publish and install, against a registry on loopback.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startLocalRegistry } from "./local-registry.mjs";
import { publishedPackages, root, run, runDemo, scratchFolder } from "./workspace.mjs";

/** The README examples of these packages need a server, so their own tests run them. */
const NEED_A_SERVER = ["@windlass/postgres", "@windlass/temporal"];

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

const install = (project, ...what) =>
  run(project, ["npm", "install", "--no-audit", "--prefer-online", "--prefix", project, ...what], installing);

/** A library's README opens with an example, which must compile and run with only the packages that it imports. */
function runExample(project, name) {
  const readme = readFileSync(join(project, "node_modules", name, "README.md"), "utf8");
  const example = /```ts\n(.*?)```/s.exec(readme)[1];
  const imported = [...example.matchAll(/ from "(?!node:)((?:@[^/"]+\/)?[^/"]+)/g)].map(([, other]) => other);
  const missing = imported.filter((other) => !existsSync(join(project, "node_modules", other)));
  if (missing.length > 0) install(project, ...missing);
  writeFileSync(join(project, "example.mts"), example);
  const types = ["--types", "node", "--typeRoots", join(checkout, "node_modules/@types")];
  const options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--lib", "esnext"];
  run(project, [join(checkout, "node_modules/.bin/tsc"), ...options, ...types, "example.mts"]);
  assert.notEqual(run(project, [process.execPath, "example.mjs"]), "", `The example of ${name} printed nothing.`);
}

for (const { name, version, bin } of packages) {
  const project = join(scratch, name.replace(/\W/g, ""));
  mkdirSync(project);
  if (bin) {
    install(project, `${name}@${version}`, "--global");
    assert.match(run(project, [join(project, "bin/windlass"), "--version"]), new RegExp(version));
    runDemo(project);
  } else {
    install(project, `${name}@${version}`);
    run(project, [process.execPath, "--input-type=module", "--eval", `import "${name}"`]);
    if (!NEED_A_SERVER.includes(name)) runExample(project, name);
  }
  console.log(`${name}@${version}: published, installed and run`);
}
