import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, it } from "vitest";
import { pages, root } from "./pages.fixture.ts";

/** The anchors that GitHub gives the headings of a page. */
const anchorsOf = (prose) =>
  [...prose.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, "")
      .replaceAll(" ", "-"),
  );

it("every local link leads to a file, and to a heading in it", () => {
  const broken = pages.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = join(dirname(path), file || basename(path));
      const anchors = anchorsOf(pages.find((page) => page.path === target)?.prose ?? "");
      return existsSync(join(root, target)) && (!anchor || anchors.includes(anchor)) ? [] : [`${path}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
