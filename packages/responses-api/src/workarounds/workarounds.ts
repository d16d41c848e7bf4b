import type { ModelInfo, ModelRequest, RequestTarget, WorkaroundStore } from "@windlass/protocol";
import type { Workaround } from "./find-workarounds.ts";

/** How requests are made with some workarounds in force. */
interface RequestForm {
  readonly workarounds: readonly Workaround[];
  /** It keeps its identity, so that the encoder can go on from the previous request. */
  readonly target: RequestTarget;
  adapt(request: ModelRequest): ModelRequest;
}

/** What one provider has refused for each of its models, and how to get past that. */
export interface Workarounds {
  /** The form that the model's requests are known to need. */
  known(slug: string): RequestForm;
  /** A form to try after a refusal. It is undefined when `found` has nothing new. */
  extend(form: RequestForm, found: readonly Workaround[]): RequestForm | undefined;
  /** Remembers a form that the server has accepted. Returns a sentence about what is new in it, if anything is. */
  confirm(slug: string, form: RequestForm): string | undefined;
  /** Keeps what is learnt for later processes too. */
  keepIn(store: WorkaroundStore): void;
}

function createForm(base: RequestTarget, workarounds: readonly Workaround[]): RequestForm {
  if (workarounds.length === 0) return { workarounds, target: base, adapt: (request) => request };
  const named = (kind: string): string[] =>
    workarounds.filter((one) => one.startsWith(`${kind}:`)).map((one) => one.slice(kind.length + 1));
  const changes = [...named("on").map((name) => [name, true]), ...named("off").map((name) => [name, false])];
  const [fields, keywords] = [named("field"), named("keyword")];
  const target = {
    ...base,
    capabilities: { ...base.capabilities, ...Object.fromEntries(changes) },
    ...(fields.length > 0 && { refusedFields: fields }),
    ...(keywords.length > 0 && { refusedKeywords: keywords }),
  };
  const textOnly = new WeakMap<ModelInfo, ModelInfo>();
  function adapt(request: ModelRequest): ModelRequest {
    if (!workarounds.includes("images")) return request;
    const model = textOnly.get(request.model) ?? { ...request.model, input_modalities: ["text"] };
    textOnly.set(request.model, model);
    return { ...request, model };
  }
  return { workarounds, target, adapt };
}

function describe(workaround: Workaround): string {
  const [kind, name] = workaround.split(":");
  if (kind === "images") return "leaves out images";
  if (kind === "field") return `leaves out ${name}`;
  return kind === "keyword" ? `leaves out the schema keyword ${name}` : `turns ${kind} ${name}`;
}

/** Makes the memory of one provider. `base` is how requests are made before anything is refused. */
export function createWorkarounds(base: RequestTarget): Workarounds {
  const plain = createForm(base, []);
  const forms = new Map<string, RequestForm>();
  let store: WorkaroundStore | undefined;

  function extend(form: RequestForm, found: readonly Workaround[]): RequestForm | undefined {
    const added = found.filter((one) => !form.workarounds.includes(one));
    return added.length > 0 ? createForm(base, [...form.workarounds, ...added]) : undefined;
  }

  function known(slug: string): RequestForm {
    const form =
      forms.get(slug) ?? extend(plain, (store?.get(`${base.origin} ${slug}`) ?? []) as Workaround[]) ?? plain;
    forms.set(slug, form);
    return form;
  }

  return {
    known,
    extend,
    confirm(slug, form) {
      const before = known(slug);
      const added = form.workarounds.filter((one) => !before.workarounds.includes(one));
      if (added.length === 0) return undefined;
      // Another conversation may have learnt something else in the meantime.
      const after = extend(form, before.workarounds) ?? form;
      forms.set(slug, after);
      // This one is not stored. A later process must get the refusal itself, so that it warns before it drops a user's
      // image.
      store?.set(
        `${base.origin} ${slug}`,
        after.workarounds.filter((one) => one !== "images"),
      );
      return `The server refused a request for ${slug}, so Windlass now ${added.map(describe).join(" and ")}.`;
    },
    keepIn(given) {
      store = given;
    },
  };
}
