import { expect, it } from 'vitest';
import { closesToTry, findTurn } from '../../../../src/main/debate/levels/search';

const CLOSES = [101, 102, 103, 104, 105, 106, 107];
const turnOf = (actionAt) =>
  findTurn(
    CLOSES,
    async (close) => actionAt(close),
    (action) => action !== 'HOLD',
  );

it('tries closes from the first cent past the start to the last before the end', () => {
  // A quarter of a 4% bar is 1%: 100 x exp(-0.01) is 99.00, and exp(-0.02) gives 98.02.
  expect(closesToTry(100.004, 97, 0.04, -1)).toEqual([99.99, 99.01, 98.02, 97.01]);
  expect(closesToTry(100, 100.01, 0.04, 1)).toEqual([]);
});

it('narrows a turn down to a close that was seen to give it', async () => {
  const turn = await turnOf((close) => (close >= 103.5 ? 'BUY' : 'HOLD'));
  expect(turn).toMatchObject({ action: 'BUY', price: 103.5, until: null });
  expect(103.5 - turn.before).toBeLessThan(0.05);
});

it('passes over a sliver, and says where a lasting change ends', async () => {
  const actionAt = (close) => (close === 102 ? 'SELL' : close >= 103.5 && close <= 105.5 ? 'BUY' : 'HOLD');
  expect(await turnOf(actionAt)).toMatchObject({ action: 'BUY', price: 103.5, until: 105.5 });
});

it('finds none where nothing changes, or only the last close does', async () => {
  expect(await turnOf(() => 'HOLD')).toBeNull();
  expect(await turnOf((close) => (close === 107 ? 'BUY' : 'HOLD'))).toBeNull();
});
