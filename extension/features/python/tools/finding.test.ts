import { expect, test } from 'vitest';
import { wholeProduct } from '../../../testing/whole-product';

test('Python stays out of requests until a model of any size looks for it', async () => {
  const { openChat, sent } = await wholeProduct({ host: 'web' });
  for (const model of ['large', 'embedded']) {
    for (const query of ['analyse sales.csv', 'run some Python', 'plot a chart']) {
      await (await openChat({ model })).say('Help me', ['tools_search', { query }]);
      expect(sent(-2).tools).not.toContain('python_run_code');
      expect(sent().tools, `${model}: ${query}`).toContain('python_run_code');
    }
  }
});
