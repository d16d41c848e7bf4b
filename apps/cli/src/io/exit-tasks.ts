/** Work that must end before the process does. Each task may resolve to a warning, and never rejects. */
export const exitTasks: (() => Promise<string | undefined>)[] = [];
