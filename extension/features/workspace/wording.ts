export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function missingFile(path: string): Error {
  return new Error(`${path} does not exist. Find the right path with workspace_list_files.`);
}
