import { expect, it } from 'vitest';
import { Delisted } from '../../../../src/main/sources/web/failure';
import { afterFailure } from '../../../../src/main/features/watch/failures';
import { badInput, unavailable } from '../../../../src/shared/errors';
import { aside, say } from '../../../../src/shared/message';

const FAILING = { file: null, paused: null, trouble: { count: 9, sinceMs: 0, message: '' } };
const after = (error: Error) => afterFailure(FAILING as never, error, 1, () => []);

it('pauses a delisted symbol by the kind of its error, whatever that says', () => {
  expect(after(new Delisted('Nicht mehr notiert.')).paused).toMatchObject({ by: 'failures' });
  expect(after(unavailable('Its status page no longer lists an outage.')).paused).toBeNull();
});

it('knows a question about a jump by the answers that it offers, whatever it says', () => {
  const answers = [{ symbol: 'ACME', day: '2024-06-10', answer: 'real' }];
  const asked = after(badInput(say`Ein Sprung${aside('; sag es', { inWindow: '', answers })}.`));
  expect(asked).toMatchObject({ paused: null, trouble: { isDoubt: true, message: 'Ein Sprung; sag es.' } });
  expect(after(badInput('There is no flag --jump "ACME@2024-06-10=real".')).trouble.isDoubt).toBe(false);
});
