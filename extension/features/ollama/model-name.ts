const PART = String.raw`\w[\w.-]{0,79}`;
/** `[[host/]namespace/]model[:tag]` */
const NAME = new RegExp(String.raw`^((\w[\w.:-]{0,349}/)?${PART}/)?${PART}(:${PART})?$`);

/** A typed name as Ollama will list it. Throws for one that it cannot take. */
export function checkedName(typed: string): string {
  const name = typed.trim();
  if (!name) throw new Error('Enter the name of a model, such as qwen3:8b.');
  if (!NAME.test(name)) {
    throw new Error('That is not a model’s name. Write it as name, name:tag or user/name:tag, such as qwen3:8b.');
  }
  return withTag(name);
}

/** Ollama ignores case, and takes no tag to mean `latest`. */
export function isSameName(a: string, b: string): boolean {
  return withTag(a).toLowerCase() === withTag(b).toLowerCase();
}

function withTag(name: string): string {
  return /:[^/]*$/.test(name) ? name : `${name}:latest`;
}
