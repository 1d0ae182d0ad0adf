import { oneLine } from '../../../core/text';
import { decodeMarked } from '../../../core/workspace/encoding';
import type { Download } from './download';
import { nameOf } from './paths';

export const LICENSE_FILE: RegExp = /^(licen[cs]e|unlicense|copying)(-[a-z0-9.]+)?(\.(md|txt|rst))?$/i;
export const LARGEST_LICENSE: number = 128 * 1024;

/** Looked for in a text's opening, since licences name one another further down. */
const WORDINGS: [id: string, wording: RegExp][] = [
  ['MIT', /permission is hereby granted, free of charge, to any person obtaining a copy of this software/i],
  ['Apache-2.0', /apache license,? version 2\.0/i],
  ['MPL-2.0', /mozilla public license,? version 2\.0/i],
  ['AGPL-3.0', /gnu affero general public license version 3/i],
  ['LGPL-3.0', /gnu lesser general public license version 3/i],
  ['GPL-3.0', /gnu general public license version 3/i],
  ['GPL-2.0', /gnu general public license version 2/i],
  ['BSD-3-Clause', /redistribution and use in source and binary forms.*neither the name/i],
  ['BSD-2-Clause', /redistribution and use in source and binary forms/i],
  ['ISC', /permission to use, copy, modify, and\/or distribute this software.*provided that/i],
  ['CC0-1.0', /cc0 1\.0 universal/i],
  ['Unlicense', /free and unencumbered software released into the public domain/i],
];

/** `declared` is what the manifest and the skills say. `roots` are the bundle's own folder and those of its skills. */
export function findLicense(
  { files, outerLicense }: Download,
  declared: string[],
  roots: string[],
): { license?: string; diagnostics: string[] } {
  const inside = [...files]
    .filter(([path]) => LICENSE_FILE.test(nameOf(path)) && roots.some((root) => root + nameOf(path) === path))
    .map(([path, bytes]) => ({ path, bytes }));
  const texts = inside.length === 0 && outerLicense ? [outerLicense] : inside;
  const found = texts.map(({ path, bytes }) => ({ path, id: identify(bytes) }));
  const names = [...new Set([...declared, ...found.map(({ id, path }) => id ?? `See ${path}`)])];
  const known = new Set(names.filter((name) => WORDINGS.some(([id]) => id === name)));
  const diagnostics = [
    names.length === 0 && 'No licence was found, so you may have no right to use this bundle.',
    names.length > 0 && texts.length === 0 && 'A licence is declared, but its text was not found.',
    inside.length === 0 &&
      outerLicense &&
      `The licence text is the repository’s ${outerLicense.path}, outside the bundle.`,
    known.size > 1 && 'More than one licence is named. Check which applies to what.',
    ...found.map(({ id, path }) => !id && `The licence in ${path} is not a known one. Read it before you install.`),
  ];
  return {
    license: oneLine(names.join('; '), 300) || undefined,
    diagnostics: diagnostics.filter((line) => typeof line === 'string'),
  };
}

function identify(bytes: Uint8Array): string | undefined {
  const opening = bytes.length <= LARGEST_LICENSE ? oneLine(decodeMarked(bytes) ?? '', 1500) : '';
  return WORDINGS.find(([, wording]) => wording.test(opening))?.[0];
}
