import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of each package that has code in these builds. */
export function licenceNotices(root, metafiles) {
  const outputs = metafiles.flatMap((metafile) => Object.values(metafile.outputs));
  const bundled = outputs.flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const read = (file) => readFileSync(join(root, folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
  });
  return `${["Windlass bundles the following packages.", ...notices.sort()].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
