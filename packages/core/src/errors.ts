/** A failure that the user can act on. Its message is one line: the cause, then what to do. */
export class InputError extends Error {}

/** A command was called wrongly. */
export class UsageError extends InputError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
