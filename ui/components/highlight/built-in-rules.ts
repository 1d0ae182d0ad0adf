import type { TokenRule } from '../../../shared/contract/theme';

/** Scopes, and their colours in VS Code's dark and light high contrast themes. */
const HIGH_CONTRAST = [
  ['comment', '#7ca668', '#515151'],
  ['string, meta.embedded.assembly', '#ce9178', '#0f4a85'],
  ['string.regexp', '#d16969', '#811f3f'],
  ['constant.numeric, markup.inserted', '#b5cea8', '#096d48'],
  ['keyword, storage, constant.language, entity.name.tag, markup.heading', '#569cd6', '#0f4a85'],
  ['keyword.operator', '#d4d4d4', '#000000'],
  ['keyword.control', '#c586c0', '#b5200d'],
  ['entity.name.function, support.function', '#dcdcaa', '#5e2cbc'],
  ['entity.name.type, entity.name.class, entity.name.namespace, support.type, support.class', '#4ec9b0', '#185e73'],
  ['variable, entity.other.attribute-name, support.type.property-name', '#9cdcfe', '#001080'],
  ['invalid, markup.deleted', '#f44747', '#b5200d'],
] as const;

/** VS Code's own colours for the kind of theme that the body's classes name. */
export async function builtInRules(classes: DOMTokenList): Promise<TokenRule[]> {
  const isLightContrast = classes.contains('vscode-high-contrast-light');
  if (isLightContrast || classes.contains('vscode-high-contrast')) {
    return HIGH_CONTRAST.map(([scope, dark, light]) => ({
      scope,
      settings: { foreground: isLightContrast ? light : dark },
    }));
  }
  const theme = await (classes.contains('vscode-light')
    ? import('@shikijs/themes/light-plus')
    : import('@shikijs/themes/dark-plus'));
  return theme.default.tokenColors ?? [];
}
