import OpenAI from 'openai';
import { sdkOptions, type Link } from '../http/exchange';

export function clientFor({ fetch }: Link): OpenAI {
  return new OpenAI({ ...sdkOptions, fetch, adminAPIKey: null, organization: null, project: null });
}
