/** A problem that the user can mend. It is shown without a stack trace. */
export class SetupError extends Error {}

/**
 * Runs a script's body, turning a SetupError into one message and a failing exit code.
 * @param {() => Promise<void> | void} body
 */
export async function runScript(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
