import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, describeWith } from "@windlass/test-support/needs";
import Ajv from "ajv/dist/2020.js";
import { beforeAll, expect, it } from "vitest";
import { buildResponsesRequest } from "../index.ts";
import * as f from "../requests.fixture.ts";

function validator(file, name) {
  // An ordinary user message matches two branches of one of OpenAI's `oneOf`s.
  const text = readFileSync(join(corpus, "openapi", file), "utf8").replaceAll('"oneOf"', '"anyOf"');
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
  ajv.addSchema({ components: JSON.parse(text).components }, "spec");
  const validate = ajv.compile({ $ref: `spec#/components/schemas/${name}` });
  return (body) => (validate(body) ? [] : validate.errors.slice(-3));
}

const settings = {
  model: f.richModel,
  tools: f.ALL_TOOLS,
  input: f.richHistory("here"),
  cacheKey: "k".repeat(100),
  maxOutputTokens: 1000,
  serviceTier: "fast",
  outputSchema: { type: "object" },
};
const cases = {
  "its own history": {},
  "another provider's history": { input: f.richHistory("there") },
  "calls in history but no tools": { tools: [] },
  "a plain model": { model: f.plainModel },
  // Lite images have no `detail`, which the document requires, so the items that hold one are left out.
  "a Lite model": { model: { ...f.richModel, use_responses_lite: true }, input: f.richHistory("here").slice(2, 9) },
};
const lite = { ...f.OPENAI, capabilities: { ...f.OPENAI.capabilities, responses_lite: true } };

for (const [title, file, name, target] of [
  ["the portable form, against Open Responses", "open-responses.openapi.json", "CreateResponseBody", f.PORTABLE],
  ["the full form, against OpenAI's document", "openai.openapi.json", "CreateResponse", lite],
]) {
  describeWith(["corpus"], title, () => {
    let errorsIn: (body: unknown) => unknown[];
    beforeAll(() => {
      errorsIn = validator(file, name);
    });
    const build = (fields) => buildResponsesRequest(f.request({ ...settings, ...fields }), target).body;

    it.each(Object.entries(cases))("is valid with %s", (_, fields) => expect(errorsIn(build(fields))).toEqual([]));

    it("is checked: a call without a name is invalid", () => {
      const input = [{ type: "function_call", call_id: "c", arguments: "{}" }];
      expect(errorsIn({ ...build({}), input })).not.toEqual([]);
    });
  });
}
