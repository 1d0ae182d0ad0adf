import type { Locator } from '@playwright/test';
import type { VsCode } from '../../harness';
import { expect } from './chat';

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

/** In the open model picker. */
export async function pickRemoteModel(vscode: VsCode, host: string, model: string): Promise<void> {
  const group = vscode.chat.getByRole('group', { name: `${host} (SSH)` });
  await group.getByRole('option', { name: new RegExp(`^${model}`) }).click();
  await expect(vscode.chat.getByRole('button', { name: `Model: ${model}` })).toBeVisible();
}
