export function isNotebook({ path }: { path: string }): boolean {
  return /\.ipynb$/i.test(path);
}
