// The library's own types would add the DOM's globals to every package, so highlighter.d.mts stands in for them.
export { default as highlighter } from "highlight.js/lib/common";
