import { expect, it } from 'vitest';
import { termsOf } from './terms';

it.each([
  ['getUserName', ['getusername', 'get', 'user', 'name']],
  ['GET_USER_NAME', ['getusername', 'get', 'user', 'name']],
  ['__init__ a b', ['init']],
  ['parseHTTPResponse', ['parsehttpresponse', 'parse', 'http', 'response']],
  ['userIDs', ['userid', 'user', 'ids']],
  ['sha256(x)', ['sha256', 'sha', '256']],
  ['src/rate-limit.ts', ['src', 'rate', 'limit', 'ts']],
  ['größeÄndern', ['größeändern', 'größe', 'ändern']],
  ['cafe\u0301', ['café']],
  ['用户登录api', ['用户', '户登', '登录', 'api']],
  ['a'.repeat(65), []],
])('splits %s', (text, terms) => expect(termsOf(text)).toEqual(terms));

it.each([
  ['token', 'tokens'],
  ['retry', 'retries'],
  ['cookie', 'cookies'],
  ['cache', 'caches'],
  ['match', 'matches'],
  ['class', 'classes'],
  ['status', 'statuses'],
])('gives %s and %s the same term', (one, many) => expect(termsOf(many)).toEqual(termsOf(one)));
