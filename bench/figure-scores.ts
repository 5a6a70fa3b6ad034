import type { Checker, Claim } from '../src/main/dossier/check/check-text';
import { figuresIn } from '../src/main/dossier/check/known';
import { readTags } from '../src/main/dossier/check/tags';
import type { CheckedText, Mark } from '../src/shared/debate/statement';

export interface Score {
  /** `slipped` and `caught` are verified figures once falsified. */
  result: Mark['status'] | 'no claim' | 'caught' | 'slipped';
  figure: string;
  /** As the model wrote it, with its citations. */
  text: string;
  sources: string[];
}

const sourcesOf = ({ quotes = [], badCitations }: CheckedText, mark: Mark | undefined): string[] => [
  ...[mark?.truth, mark?.formula].filter((line) => typeof line === 'string'),
  ...quotes.map(({ id, heading, text }) => `${id}: ${heading ? `(${heading}) ` : ''}${text}`),
  ...badCitations.map((id) => `${id} does not exist`),
];

/** The number, 5% to 50% higher or lower, written to the same digit. Null where its precision can't show that. */
function falsified(number: string, random: () => number): string | null {
  const value = Number(number.replaceAll(',', ''));
  const decimals = number.split('.')[1]?.length ?? 0;
  const zeros =
    decimals === 0 && value >= 100
      ? Math.min(/0*$/.exec(String(value))?.[0].length ?? 0, String(value).length - 2)
      : 0;
  const step = 10 ** (zeros - decimals);
  for (let tries = 0; tries < 20; tries++) {
    const other =
      Math.round((value * (1 + (random() < 0.5 ? -1 : 1) * (0.05 + 0.45 * random()))) / step) * step;
    const error = Math.abs(other / value - 1);
    if (error < 0.05 || error > 0.5 || Number.isNaN(error)) continue;
    return other.toLocaleString('en-US', {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      useGrouping: number.includes(','),
    });
  }
  return null;
}

/** Where a digit of the checked text stands in the written one, which also has the digits of its citations. */
function placeIn(written: string, checked: string, at: number): number {
  const untagged = written.replace(/\[[^[\]]*\]/g, (inside) =>
    readTags(inside, () => false).tags.length > 0 || !checked.includes(inside)
      ? ' '.repeat(inside.length)
      : inside,
  );
  return [...untagged.matchAll(/\d/g)][checked.slice(0, at).replace(/\D/g, '').length]?.index ?? -1;
}

/** What the check makes of each figure of a text, and of each verified one when that alone is falsified. */
export function scoreFigures(check: Checker, claim: Claim, random: () => number): Score[] {
  const checked = check(claim);
  const score = (result: Score['result'], figure: string, mark?: Mark): Score => ({
    result,
    figure,
    text: claim.text,
    sources: sourcesOf(checked, mark),
  });
  const passedOver = figuresIn(checked.text).filter(
    ({ start, end }) => !checked.marks.some((mark) => mark.start < end && start < mark.end),
  );
  return [
    ...passedOver.map(({ start, end }) => score('no claim', checked.text.slice(start, end))),
    ...checked.marks.flatMap((mark) => {
      const figure = checked.text.slice(mark.start, mark.end);
      const digits = /\d+(?:,\d{3})*(?:\.\d+)?/.exec(figure);
      const lie = mark.status === 'verified' && digits && falsified(digits[0], random);
      if (!lie) return [score(mark.status, figure, mark)];
      const at = placeIn(claim.text, checked.text, mark.start + digits.index);
      const text = claim.text.slice(0, at) + lie + claim.text.slice(at + digits[0].length);
      const retold = check({ ...claim, text });
      const again = retold.marks.find(
        ({ start, end }) => start <= mark.start + digits.index && end > mark.start + digits.index,
      );
      const result = again && again.status !== 'verified' ? 'caught' : 'slipped';
      return [
        score('verified', figure, mark),
        {
          result,
          figure: `${lie}, for ${figure}: ${again?.status ?? 'no claim'}`,
          text,
          sources: sourcesOf(retold, again),
        } as const,
      ];
    }),
  ];
}
