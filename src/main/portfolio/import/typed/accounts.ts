import { guessAccount } from '../../../../shared/portfolio/accounts';
import { quoteCell } from '../../../sources/files/table/cells';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import type { Line } from '../table/line';

export const TYPED_ACCOUNT = 'Main';

const TAXABLE =
  /^(taxable|non.?(ret|qualified|registered)|individual|joint|brokerage|general|gia|demat|cash|margin|trading|regular)/i;

export function accountNamer(out: Collector): (line: Line<'account' | 'accountKind' | 'owner'>) => string {
  const names = new Map<string, string>();
  function nameOf(written: string, kind: string, owner: string): string {
    const stated = {
      ...(kind && { kind: guessAccount(kind).kind }),
      ...(owner && { owner: guessAccount(owner).owner }),
    };
    if (stated.kind === 'taxable' && !TAXABLE.test(kind)) {
      throw new RowProblem(`${quoteCell(kind)} is no kind of account: write taxable or sheltered.`);
    }
    if (owner && !/^(self|me|mine|spouse|wife|husband)$/i.test(owner)) {
      throw new RowProblem(`${quoteCell(owner)} is no owner: write self or spouse.`);
    }
    // Without a name, a sheltered or a spouse's account must still be kept apart from the main one.
    const name =
      written ||
      [stated.owner === 'spouse' && owner, stated.kind === 'sheltered' && kind].filter(Boolean).join(' ');
    return name ? out.accounts.named(name, stated) : out.accounts.at(TYPED_ACCOUNT);
  }
  return (line) => {
    const cells = [line.text('account'), line.text('accountKind'), line.text('owner')] as const;
    const key = cells.join('\n');
    const name = names.get(key) ?? nameOf(...cells);
    names.set(key, name);
    return name;
  };
}
