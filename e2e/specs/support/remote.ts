import type { Locator } from '@playwright/test';
import type { VsCode } from '../../harness';
import { enter, expect } from './chat';

export const hostsDialog = ({ chat }: VsCode): Locator => chat.getByRole('dialog', { name: 'Remote GPU hosts' });

export const toast = ({ page }: VsCode, text: string): Locator =>
  page.locator('.notification-toast').filter({ hasText: text });

/** Answers the question about a host key, which must show this fingerprint. */
export async function trustHostKey({ page }: VsCode, fingerprint: string): Promise<void> {
  const question = page.locator('.monaco-dialog-box');
  await expect(question).toContainText(fingerprint);
  await question.getByRole('button', { name: 'Trust and Connect' }).click();
}

export async function typeSecret({ page, quickInput }: VsCode, title: string, secret: string): Promise<void> {
  await expect(page.locator('.quick-input-widget')).toContainText(title);
  await expect(quickInput).toHaveAttribute('type', 'password');
  await quickInput.fill(secret);
  await quickInput.press('Enter');
}

export async function closeToasts(vscode: VsCode): Promise<void> {
  await vscode.runCommand('Notifications: Clear All Notifications');
}

/** The model picker's entries under one host. */
export async function openModelsOf(vscode: VsCode, host: string): Promise<Locator> {
  await enter(vscode, '/model');
  return vscode.chat.getByRole('group', { name: `${host} (SSH)` });
}

export async function chooseRemoteModel(vscode: VsCode, host: string, model: string): Promise<void> {
  await (await openModelsOf(vscode, host)).getByRole('option', { name: model }).click();
  await expect(vscode.chat.getByRole('button', { name: `Model: ${model}` })).toBeVisible();
}
