import { Ollama } from 'ollama/browser';
import { sdkOptions, type Link } from '../http/exchange';

export function clientFor({ fetch }: Link): Ollama {
  return new Ollama({ host: sdkOptions.baseURL, fetch });
}
