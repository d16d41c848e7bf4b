import type { ErrorDetails } from "@windlass/protocol";

const ROLE_ORDER =
  /roles? (must|should) alternate|must alternate between|expected last role|unexpected role .user. after role|successive user or assistant/i;

const FILTER_CODE = /content_?(filter|policy)|_policy|ResponsibleAI|data_inspection_failed|prohibited_content/i;
const FILTER_WORDS =
  /content[ _]?(management |moderation )?(filter|policy)|\bwas flagged|content exists risk|considered high risk|(unsafe|sensitive|inappropriate) content|violat\w+ (\w+ )?usage (polic|guidelines)/i;

const IMAGE = String.raw`(?:\bimages?\b|image_url|input_image|multi-?modal|\bvision\b)`;
/** The model or the server takes no image at all. Any other complaint is taken to be about one image. */
const NO_IMAGES = new RegExp(
  [
    `(?:not support|n't support|not accept|not an?|endpoints found that support) (?:\\w+ )?${IMAGE}(?! (?:format|type|size|url|larger|over|with|of))`,
    `${IMAGE}['"\`]?(?: inputs?| content| parts?)? (?:is |are )?(?:not|only) (?:supported|enabled|allowed)`,
    "unknown variant .(?:image_url|input_image)|at most 0 image|missing data required for image|mmproj|content must be a string",
  ].join("|"),
  "i",
);
/** Words that pick out one image, even in a sentence that says "not supported". */
const ONE_IMAGE =
  /\b(?:this|the provided|the uploaded|animated) image|\b(?:format|dimensions?|pixels|mime|media.type)\b/i;
const ANY_IMAGE = new RegExp(`${IMAGE}|image_(?:parse|too|size|file)|invalid_image|\\b(?:mega)?pixels\\b`, "i");

/** The part of a request that a refusal blames, if the conversation can go on without that part. */
export function refusedPart(status: number | undefined, codes: string, words: string): ErrorDetails["refused"] {
  if (status === 401 || status === 402 || status === 429) return undefined;
  if (ROLE_ORDER.test(words)) return "role_order";
  if (NO_IMAGES.test(words) && !ONE_IMAGE.test(words)) return "images";
  // A server that is in trouble may mention anything, and the same request can work a moment later.
  if (status !== undefined && status >= 500) return undefined;
  if (FILTER_CODE.test(codes) || FILTER_WORDS.test(words)) return "content";
  const aboutRequest = status === undefined ? /invalid|image/.test(codes) : [400, 413, 415, 422].includes(status);
  return aboutRequest && ANY_IMAGE.test(`${codes} ${words}`) ? "image" : undefined;
}
