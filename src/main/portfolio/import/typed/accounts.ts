import { quoteCell } from '../../../sources/files/table/cells';
import { accountCalled, soundsSheltered } from '../record/accounts';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { squash } from '../table/headings';
import type { Line } from '../table/line';

export const TYPED_ACCOUNT = 'Main';

const TAXABLE = /^(taxable|individual|joint|brokerage|general|gia|demat|cash|margin|trading|regular)/i;

/** Names the account of each row. `isa` and `ISA` are one account, spelt as it first was. */
export function accountNamer(out: Collector): (line: Line<'account' | 'accountKind' | 'owner'>) => string {
  const spellings = new Map<string, string>();
  return (line) => {
    const [written, kind, owner] = [line.text('account'), line.text('accountKind'), line.text('owner')];
    if (kind && !TAXABLE.test(kind) && !soundsSheltered(kind)) {
      throw new RowProblem(`${quoteCell(kind)} is no kind of account: write taxable or sheltered.`);
    }
    if (owner && !/^(self|me|mine|spouse|wife|husband)$/i.test(owner)) {
      throw new RowProblem(`${quoteCell(owner)} is no owner: write self or spouse.`);
    }
    const stated = {
      kind: accountCalled(kind || written).kind,
      owner: accountCalled(owner || written).owner,
    };
    // Without a name, a sheltered or a spouse's account must still be kept apart from the main one.
    const name =
      written ||
      [stated.owner === 'spouse' && owner, stated.kind === 'sheltered' && kind].filter(Boolean).join(' ');
    if (!name) return out.accounts.unnamed(TYPED_ACCOUNT);
    const letters = squash(name) || name;
    const spelling = spellings.get(letters) ?? name;
    spellings.set(letters, spelling);
    return out.accounts.add({ ...stated, name: spelling });
  };
}
