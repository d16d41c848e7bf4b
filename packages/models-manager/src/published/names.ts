/** A model's own name, without what a host adds, as in Bedrock's `us.anthropic.NAME-v1:0` or OpenRouter's `x/NAME:free`. */
export function bareName(slug: string): string {
  return slug
    .slice(slug.lastIndexOf("/") + 1)
    .replace(/^([a-z]+(-[a-z]+)?\.)+(?=[a-z])/, "")
    .replace(/(-v\d+:\d+|[:@][\w-]+)$/, "");
}

/** The form in which two spellings of one model are equal: the bare name with no date, case or dots. */
export function comparableName(slug: string): string {
  return bareName(slug)
    .toLowerCase()
    .replace(/-(\d{8}|\d{4}-\d\d-\d\d|latest)$/, "")
    .replaceAll(".", "-");
}
