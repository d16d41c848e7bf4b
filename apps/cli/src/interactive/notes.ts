const START = "<user_action>\n";

/** Something that the user did, in the form in which it follows their next prompt. */
export function actionNote(text: string): string {
  return `${START}${text}\n</user_action>`;
}

/** What the user typed of a stored prompt. */
export function withoutNotes(prompt: string): string {
  return prompt.split(`\n${START}`, 1).join("");
}
