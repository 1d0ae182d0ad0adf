/** A problem that the user can mend. It is shown without a stack trace. */
export class SetupError extends Error {}
