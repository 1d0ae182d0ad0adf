import { posix, relative, sep } from 'node:path';
import { root } from '../lib/paths.mjs';
import { findBrokenRule } from './import-rules.mjs';

// The built-in no-restricted-imports sees only the text "../x", which cannot tell a subfolder from another feature.
const imports = {
  create(context) {
    const from = relative(root, context.filename).replaceAll(sep, '/');
    const check = (node) => {
      const name = node.source?.value;
      if (typeof name !== 'string') return;
      const isFile = name.startsWith('.');
      const to = isFile ? posix.join(from, '..', name) : name;
      const typeOnly = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type';
      const message = findBrokenRule({ from, to, typeOnly }, isFile ? 'file' : 'package');
      if (message) context.report({ node, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'outrigger' }, rules: { imports } };
