import { KIND_CHOICES } from './accounts';
import type { Problem } from './book';
import type { Account } from './ledger';
import { unitName, type Note, type NoteOf } from './notes';

/** Something that keeps a position out of the plan until it is mended or dismissed. */
export type Mend = {
  /** It stays the same until the problem changes, so that a dismissal lasts. */
  id: string;
  /** Null for a row that names none. */
  symbol: string | null;
  /** Others that it keeps out too. */
  symbols?: string[];
  account: string | null;
  date: string | null;
  message: string;
  dismissed: boolean;
} & (
  | { kind: Problem['kind']; /** The stored row to edit. */ rowId: number | null }
  | { kind: 'row'; text: string }
  | { kind: 'mismatch' | 'two-markets' | 'import-again' }
  | { kind: 'account-kind'; account: string; owner: Account['owner'] }
  | { kind: 'repeat'; rowIds: number[] }
  | { kind: 'same-symbol'; code: string; candidates: string[] }
  | { kind: 'unit'; symbol: string; units: string[]; each: number }
  | { kind: 'price-unit'; note: NoteOf<'price'>; units: [usual: string, small: string] }
  | { kind: 'same-account'; name: string; sameAs: string }
  | { kind: 'split'; symbol: string; date: string; ratio: number }
  | { kind: 'no-rate'; from: string; to: string; date: string }
);

/** One answer to a question: a word for the command line, a label for a button, and what it tells Rostrum. */
export interface Choice {
  answer: string;
  label: string;
  notes: Note[];
}

const choice = (answer: string, label: string, ...notes: Note[]): Choice => ({ answer, label, notes });

/** Empty for what is no question. */
export function choicesOf(mend: Mend): Choice[] {
  const dismissal = { kind: 'dismissal', mendId: mend.id } as const;
  switch (mend.kind) {
    case 'split': {
      const { kind, symbol, date, ratio } = mend;
      const labels = [
        ['split', 'A split'],
        ['bonus', 'A bonus issue'],
        ['neither', 'Neither'],
      ] as const;
      return labels.map(([answer, label]) => choice(answer, label, { kind, symbol, date, ratio, answer }));
    }
    case 'same-account':
      return [
        choice('one', 'One account', { kind: mend.kind, name: mend.name, sameAs: mend.sameAs }),
        choice('two', 'Two accounts', dismissal),
      ];
    case 'account-kind':
      return KIND_CHOICES.map(([kind, label]) =>
        choice(kind, label, { kind: 'account', account: { name: mend.account, kind, owner: mend.owner } }),
      );
    case 'repeat': {
      const notes = (isRepeat: boolean): Note[] =>
        mend.rowIds.map((rowId) => ({ kind: 'repeat', rowId, isRepeat }));
      return [choice('one', 'One trade', ...notes(true)), choice('two', 'Two trades', ...notes(false))];
    }
    case 'same-symbol':
      return [
        ...mend.candidates.map((sameAs) =>
          choice(sameAs, sameAs, { kind: mend.kind, symbol: mend.code, sameAs }),
        ),
        choice('none', 'None of these', dismissal),
      ];
    case 'unit':
      return mend.units.map((unit) =>
        choice(unitName(unit), `In ${unitName(unit)}`, {
          kind: mend.kind,
          symbol: mend.symbol,
          unit,
          each: mend.each,
        }),
      );
    case 'price-unit':
      return mend.units.map((unit, at) =>
        choice(
          unitName(unit),
          `In ${unitName(unit)}`,
          at === 0 ? dismissal : { ...mend.note, currency: unit },
        ),
      );
    default:
      return [];
  }
}
