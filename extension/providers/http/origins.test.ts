import { expect, test } from 'vitest';
import { originsFix } from './origins';

test('the fix holds the exact origin in the command for each system', () => {
  const fix = originsFix('https://code.example:8443');
  for (const command of [
    'OLLAMA_ORIGINS="https://code.example:8443" ollama serve',
    'launchctl setenv OLLAMA_ORIGINS "https://code.example:8443"',
    'setx OLLAMA_ORIGINS "https://code.example:8443"',
    'Environment="OLLAMA_ORIGINS=https://code.example:8443"',
  ]) {
    expect(fix).toContain(command);
  }
  expect(fix).not.toContain('*');
});

test('an origin that changes with the workspace also gets a pattern', () => {
  expect(originsFix('https://v--0f3k9a1.vscode-cdn.net')).toContain('https://v--*.vscode-cdn.net covers them all');
});
