import { fireEvent, render, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { useDialog } from '../../shell/dialogs';
import { findControl, firstChat, settle } from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { ProviderDialog } from './provider-dialog';
import { useProviderForm } from './provider-form';
import { catalog } from './testing/catalog';
import { Welcome } from './welcome';

const user = userEvent.setup({ delay: null });
const add = vi.fn();
const press = async (name) => user.click(await screen.findByRole('button', { name }));
const fill = async (label, value) => fireEvent.input(await findControl(label), { target: { value }, composed: true });

async function choose(label, text) {
  const root = (await findControl(label)).getRootNode();
  const option = [...root.querySelectorAll('[role=option]')].find((each) => each.textContent.trim() === text);
  fireEvent.click(option);
}

beforeEach(() => {
  add.mockReset();
  useProviderForm.setState(useProviderForm.getInitialState(), true);
  host.handle({ 'models/list': () => catalog([], { firstRun: true }), 'models/add': add });
});

describe('the provider form', () => {
  function openForm() {
    const close = vi.fn();
    return { close, ...render(<ProviderDialog chatId={firstChat} close={close} />) };
  }

  it('sets a key, tests the connection and saves one of the models found', async () => {
    const setKey = vi.fn(() => true);
    const url = 'https://gateway.test/v1/messages';
    host.handle({ 'models/set-key': setKey, 'models/test': () => ({ url, models: ['small', 'large'] }) });
    const { close } = openForm();
    await choose('Provider', 'Custom');
    await choose('Protocol', 'Anthropic');
    await fill('Address', ' https://gateway.test ');
    await press('Add header');
    await fill('Header 1 name', 'X-Team');
    await fill('Header 1 value', 'blue');
    await press('Add header');
    expect(screen.getByText(/plain text/)).toBeVisible();
    await press('Set key…');
    await screen.findByText(/secret storage/);
    host.handle({ 'models/list': () => catalog([]) });
    host.notify('models/changed', {});
    await press('Test connection');
    expect(await screen.findByText(url)).toBeVisible();
    await user.type(screen.getByRole('combobox', { name: 'Model' }), 'lar{ArrowDown}{Enter}');
    await press('Save');

    const connection = { provider: 'anthropic', baseUrl: 'https://gateway.test', headers: { 'X-Team': 'blue' } };
    expect(setKey).toHaveBeenCalledExactlyOnceWith(connection);
    expect(add).toHaveBeenCalledExactlyOnceWith({
      ...connection,
      chatId: firstChat,
      model: 'large',
      makeDefault: true,
    });
    await waitFor(() => expect(close).toHaveBeenCalledOnce());
  });

  it('shows the host’s refusal, and loses nothing to it or to closing', async () => {
    add.mockRejectedValue(new Error('Settings are read-only.'));
    const { close, unmount } = openForm();
    await user.type(screen.getByRole('combobox', { name: 'Model' }), 'typed{Enter}');
    expect(await screen.findByRole('alert')).toHaveTextContent('Settings are read-only.');
    expect(close).not.toHaveBeenCalled();
    unmount();
    openForm();
    expect(screen.getByRole('combobox', { name: 'Model' })).toHaveValue('typed');
  });

  it.each([
    [{ baseUrl: 'https://RESOURCE.openai.azure.com/openai/v1' }, 'Replace RESOURCE'],
    [{ baseUrl: ' ' }, 'Enter the server’s address'],
    [{ model: '' }, 'Enter a model'],
    [{ headers: [{ id: 1, name: '', value: 'x' }] }, 'no name'],
    [{ headers: ['A', 'a'].map((name, id) => ({ id, name, value: 'x' })) }, 'listed twice'],
  ])('refuses to save %j', async (change, message) => {
    useProviderForm.setState({ model: 'any', ...change });
    openForm();
    await press('Save');
    expect(await screen.findByRole('alert')).toHaveTextContent(message);
    expect(add).not.toHaveBeenCalled();
  });

  it('drops a test’s answer once the address has changed', async () => {
    const answer = deferred();
    host.handle({ 'models/test': () => answer.promise });
    openForm();
    await press('Test connection');
    await fill('Address', 'https://other.test/v1');
    answer.resolve({ url: 'https://old.test', models: [] });
    await settle();
    expect(screen.getByRole('status')).toBeEmptyDOMElement();
  });

  it.each([{ isComposing: true }, { keyCode: 229 }])('leaves Enter to an input method (%o)', async (composing) => {
    useProviderForm.setState({ model: 'any' });
    openForm();
    const name = await findControl('Name');
    for (const field of [name, await findControl('Address'), screen.getByRole('combobox', { name: 'Model' })]) {
      fireEvent.keyDown(field, { key: 'Enter', ...composing });
    }
    expect(add).not.toHaveBeenCalled();
    fireEvent.keyDown(name, { key: 'Enter' });
    expect(add).toHaveBeenCalledOnce();
  });
});

describe('the welcome', () => {
  const ollama = { label: 'Ollama', provider: 'ollama', baseUrl: 'http://127.0.0.1:1', models: [] };

  it('gives the fix for a server that refuses this window', async () => {
    host.handle({ 'models/find-local': () => [{ ...ollama, problem: 'Add it to OLLAMA_ORIGINS.' }] });
    render(<Welcome chatId={firstChat} />);
    expect(await screen.findByText('Add it to OLLAMA_ORIGINS.')).toBeVisible();
    expect(screen.queryByText(/no models yet/)).toBeNull();
  });

  it('says what to do about a server without models, and adopts one after another look', async () => {
    host.handle({ 'models/find-local': () => [ollama] });
    render(<Welcome chatId={firstChat} />);
    expect(await screen.findByText(/ollama pull/)).toBeVisible();

    host.handle({ 'models/find-local': () => [{ ...ollama, models: ['first', 'second'] }] });
    await press('Look again');
    await choose('Ollama model', 'second');
    await press('Use Ollama');
    const { provider, baseUrl } = ollama;
    const profile = { provider, baseUrl, headers: {}, model: 'second' };
    expect(add).toHaveBeenCalledExactlyOnceWith({ ...profile, chatId: firstChat, makeDefault: true });

    host.handle({ 'models/list': () => catalog([]) });
    host.notify('models/changed', {});
    expect(await screen.findByRole('heading', { name: 'What shall we work on?' })).toBeVisible();
  });

  it('offers the provider form when no server answers', async () => {
    host.handle({ 'models/find-local': () => [] });
    render(<Welcome chatId={firstChat} />);
    await screen.findByText(/No local server answered/);
    await press('Add provider');
    expect(useDialog.getState().name).toBe('provider');
  });
});
