import { writeFile } from 'node:fs/promises';
import { reference, referencePath } from './lib/reference.mjs';

export async function main() {
  await writeFile(referencePath, await reference());
}
