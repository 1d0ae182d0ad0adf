/** The built-in profile that needs no key and no server, which the first-run card offers. */
export const STARTER_MODEL: { id: string; label: string } = { id: 'qwen3-0.6b', label: 'Qwen3 0.6B' };
