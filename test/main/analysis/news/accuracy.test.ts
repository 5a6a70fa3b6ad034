import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import vader from 'vader-sentiment';
import { expect, it } from 'vitest';
import { scoreHeadline } from '../../../../src/main/analysis/news/score-headline';
import { hasTestData, testData } from '../../../support/test-data';

const THRESHOLDS = Array.from({ length: 20 }, (_, step) => step / 20);

/** By the text, so that a repeated headline never falls on both sides. */
const isForDevelopment = ({ headline }) =>
  createHash('sha256').update(headline.toLowerCase()).digest()[0] < 128;

function accuracy(rows, threshold) {
  const classOf = (score) => (score > threshold ? 'positive' : score < -threshold ? 'negative' : 'neutral');
  return rows.filter(({ score, label }) => classOf(score) === label).length / rows.length;
}

/** Each scorer gets the threshold that suits it best on the development part. */
function measure(labelled, scorer) {
  const rows = labelled.map((row) => ({ ...row, score: scorer(row.headline) ?? 0 }));
  const parts = Map.groupBy(rows, isForDevelopment);
  const [development, heldOut] = [parts.get(true), parts.get(false)];
  const [threshold] = THRESHOLDS.toSorted((a, b) => accuracy(development, b) - accuracy(development, a));
  return {
    threshold,
    development: accuracy(development, threshold),
    heldOut: accuracy(heldOut, threshold),
    heldOutRows: heldOut.length,
  };
}

it.skipIf(!hasTestData)(
  'the word list beats VADER on the held-out part of SEntFiN',
  { timeout: 60_000 },
  () => {
    const labelled = parse(readFileSync(testData('news', 'labelled', 'sentfin-single-label.csv')), {
      columns: true,
    });
    const wordList = measure(labelled, scoreHeadline);
    const baseline = measure(
      labelled,
      (text) => vader.SentimentIntensityAnalyzer.polarity_scores(text).compound,
    );
    console.table({ 'word list': wordList, VADER: baseline });
    expect(wordList.heldOut).toBeGreaterThan(baseline.heldOut);
    expect(wordList.heldOut).toBeGreaterThan(0.7);
  },
);
