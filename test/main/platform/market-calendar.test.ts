import { expect, it } from 'vitest';
import { tradingDay } from '../../../src/main/platform/holidays';
import { LONDON, MUMBAI, NEW_YORK, hoursOf, sessionFinder } from '../../../src/main/platform/market-calendar';
import { HOUR_MS, isoTime } from '../../../src/shared/time';

it.each([
  ['Juneteenth was not yet kept', NEW_YORK, '2021-06-18', '2021-06-18'],
  ['Juneteenth fell on a Sunday', NEW_YORK, '2022-06-20', '2022-06-21'],
  ['New Year fell on a Saturday', NEW_YORK, '2021-12-31', '2021-12-31'],
  ['a storm shut New York', NEW_YORK, '2012-10-29', '2012-10-31'],
  ['London kept Easter', LONDON, '2026-04-03', '2026-04-07'],
  ['Christmas fell on a Saturday', LONDON, '2021-12-25', '2021-12-29'],
  ['Mumbai kept Good Friday', MUMBAI, '2024-03-29', '2024-04-01'],
])('finds the next trading day when %s', (_, market, day, next) => {
  expect(tradingDay(market, day, 1)).toBe(next);
});

it('follows a change of the clocks, in whichever order it is asked', () => {
  const sessionAt = sessionFinder({ zone: NEW_YORK.zone, openMs: 9.5 * HOUR_MS, closeMs: 16 * HOUR_MS });
  const days = ['2024-03-08', '2024-03-11', '2024-11-04', '2024-03-08'];
  const opens = days.map((day) => isoTime(sessionAt(Date.parse(`${day}T17:00Z`)).opensAt).slice(11, 16));
  expect(opens).toEqual(['14:30', '13:30', '14:30', '14:30']);
});

it('does not take a half day for the usual hours', () => {
  const halfDay = { start: Date.parse('2024-11-29T14:30Z'), end: Date.parse('2024-11-29T18:00Z') };
  expect(hoursOf(NEW_YORK.zone, halfDay)).toMatchObject({ openMs: 9.5 * HOUR_MS, closeMs: 16 * HOUR_MS });
});
