import type { Memo } from '../../../../shared/debate/memo';
import type { CheckedText } from '../../../../shared/debate/statement';
import { omitted, publicPart, shown } from './policy';

/** What others may see of one event's words. */
export interface Sight {
  /** Its writer could have read a secret. */
  isExposed: boolean;
  /** Null for a private passage. */
  seen(said: CheckedText): CheckedText | null;
  /** A private passage becomes a mark that says so. */
  passage(said: CheckedText): CheckedText;
}

/** A private line is left out, since a mark in its place would tell that there was a question or a holding. */
export function publicMemo(
  memo: Memo,
  { seen, passage, isExposed }: Sight,
  answer = passage(memo.answer),
): Memo {
  const lines = (all: CheckedText[]): CheckedText[] => all.flatMap((line) => seen(line) ?? []);
  return publicPart(memo, {
    model: true,
    answer: () => answer,
    notes: (notes) => lines(notes.filter(({ personal }) => !personal)),
    whyItMoved: lines,
    caseFor: lines,
    caseAgainst: lines,
    pricedIn: lines,
    catalysts: (all) => all.flatMap((one) => lines([one]).map((line) => ({ ...line, date: one.date }))),
    wrongIf: lines,
    proposal: isExposed
      ? omitted
      : {
          ...shown('entry', 'stop', 'target', 'faults', 'lossAtStop', 'lossLimit', 'largestShare'),
          chances: shown('entry', 'stop', 'target'),
        },
  });
}
