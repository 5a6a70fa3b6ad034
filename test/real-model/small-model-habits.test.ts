// Needs no model: these replies are written after the habits that real ones showed.
import { expect, it } from 'vitest';
import { ballotSchema, readBallot, readStatement } from '../../src/main/debate/bull-bear/turns';
import { schemaParts } from '../../src/main/debate/prompt/reply-schema';
import { createChecker } from '../../src/main/dossier/check/check-text';
import { dossierOf } from '../support/made-up-session';

const parts = schemaParts({ provider: 'ollama', baseUrl: null, model: 'small' });
const { maxLength } = ballotSchema(parts, []).properties.reason;
const atTheLimit = (ending) => ending.padStart(maxLength, 'x');
const REPLY = { thesis: 'It will rise.', confidence: 0.6, position: 40 };

it.each([
  [' closed at 18', ' closed at…'],
  [' closed at 1,188.', ' closed at…'],
  [' closed abo', ' closed abo…'],
  [' closed higher.', ' closed higher.'],
])('keeps no part of a figure when the grammar ends a text in "%s"', (written, read) => {
  const text = atTheLimit(written);
  const { thesis, points } = readStatement(
    { ...REPLY, thesis: text, points: [{ claim: text, why: text }] },
    'bull',
  );
  const { reason } = readBallot({ reason: text, vote: 'bull' });
  const texts = [thesis, points[0].text, points[0].why, reason.text];
  expect(texts.map((each) => each.replace(/^x+/, ''))).toEqual([read, read, read, read]);
});

it('leaves a figure at the end of a text that was not cut', () => {
  expect(readStatement({ ...REPLY, wrongIf: 'A close under 18' }, 'bull').wrongIf.text).toBe(
    'A close under 18',
  );
});

it('takes a bare number for no reason at all', () => {
  expect(readStatement({ ...REPLY, confidenceReason: '.82' }, 'bull').confidenceReason).toBe('');
});

it.each([
  [69.2, 'verified'],
  [41.5, 'contradicted'],
])('reads a bound with a percent sign on an RSI of %d', (rsi, check) => {
  const dossier = dossierOf({ 'price.close': 100, 'rsi.14': rsi });
  dossier.facts[1] = { ...dossier.facts[1], label: 'RSI-14', scale: 'number' };
  expect(createChecker(dossier)({ text: 'The RSI-14 is above 50%.', facts: ['rsi.14'] }).check).toBe(check);
});

it("bounds a small local model's text and ids, and not a large one's, which cites inline", () => {
  const large = schemaParts({ provider: 'ollama', baseUrl: null, model: 'llama3.3:70b' });
  expect([parts.text(320).maxLength, parts.idOf(['rsi.14']).enum]).toEqual([320, ['rsi.14']]);
  expect([large.text(320), large.idOf(['rsi.14'])]).toEqual([{ type: 'string' }, { type: 'string' }]);
});
