import { badInput } from '../../../shared/errors';
import { findAccount, guessAccount } from '../../../shared/portfolio/accounts';
import { choicesOf, type Mend } from '../../../shared/portfolio/mend';
import { noteKey, noteSchema } from '../../../shared/portfolio/notes';
import { describeNote } from '../../../shared/portfolio/wording';
import type { Core } from '../../app/core';
import { rulesFor } from '../../portfolio/tax/countries';
import { said, tableLines } from '../print/layout';
import { answering, cachedView, idOf, type PortfolioInvocation } from './requests';

function noting(invocation: PortfolioInvocation, make: (core: Core) => unknown): Promise<number> {
  return answering(invocation, async (core) => {
    const { data: note, error } = noteSchema.safeParse(await make(core));
    if (!note) throw badInput(`${error.issues[0]?.message}.`);
    core.portfolio.note(note);
    return { json: note, lines: said(describeNote(note), invocation.terminal) };
  });
}

/** As the stored rows spell it. A symbol that is in none may be meant for a file, which is read in capitals. */
function storedSymbol(symbol: string, { portfolio }: Core): string {
  const upper = symbol.trim().toUpperCase();
  return (
    portfolio.rows({ symbol, page: 0 }).rows.find(({ item }) => item.symbol.toUpperCase() === upper)?.item
      .symbol ?? upper
  );
}

function savedCurrency({ settings }: Core): string | null {
  const { taxProfile } = settings.get();
  return taxProfile && rulesFor(taxProfile).currency;
}

export function price(invocation: PortfolioInvocation): Promise<number> {
  const { argument, operands, flags } = invocation;
  return noting(invocation, (core) => ({
    kind: 'price',
    symbol: storedSymbol(argument, core),
    price: operands[1],
    currency: flags.currency ?? savedCurrency(core),
    date: flags.date ?? core.portfolio.today(),
  }));
}

export function rate(invocation: PortfolioInvocation): Promise<number> {
  const [from, to, date, worth] = invocation.operands;
  return noting(invocation, () => ({ kind: 'rate', from, to, date, rate: worth }));
}

export function listing(invocation: PortfolioInvocation): Promise<number> {
  const { argument, operands } = invocation;
  return noting(invocation, (core) => ({
    kind: 'spelling',
    symbol: storedSymbol(argument, core),
    listing: operands[1],
  }));
}

export function account(invocation: PortfolioInvocation): Promise<number> {
  const { argument: name, flags } = invocation;
  return noting(invocation, async (core) => {
    const { accounts } = await cachedView(invocation, core);
    const [known, other] = [name, flags.sameAs].map((one) => (one ? findAccount(accounts, one) : undefined));
    if (flags.sameAs ? !known || !other : !known && !flags.kind) {
      throw badInput(
        `There is no account "${known ? flags.sameAs : name}"; choose from ${accounts.map((one) => one.name).join(', ') || 'none'}, or give a new one its --kind.`,
      );
    }
    if (other) return { kind: 'same-account', name: known?.name, sameAs: other.name };
    const usual = known ?? guessAccount(name);
    return {
      kind: 'account',
      account: { name: usual.name, kind: flags.kind ?? usual.kind, owner: flags.owner ?? usual.owner },
    };
  });
}

async function mendNamed(invocation: PortfolioInvocation, core: Core): Promise<Mend> {
  const mend = (await cachedView(invocation, core)).mends.find(({ id }) => id === invocation.argument);
  if (mend) return mend;
  throw badInput(
    `Nothing to mend has the id ${invocation.argument}; see "rostrum portfolio show", with the same --tax.`,
  );
}

export function answer(invocation: PortfolioInvocation): Promise<number> {
  const given = invocation.operands[1]?.toLowerCase();
  return answering(invocation, async (core) => {
    const mend = await mendNamed(invocation, core);
    const choices = choicesOf(mend);
    if (choices.length === 0) throw badInput(`${mend.id} is no question; mend it or dismiss it.`);
    const told = choices.find((choice) => choice.answer.toLowerCase() === given)?.notes;
    if (!told)
      throw badInput(`Answer ${mend.id} with one of ${choices.map((choice) => choice.answer).join(', ')}.`);
    for (const note of told) core.portfolio.note(note);
    return { json: told[0], lines: said(told.map(describeNote).join(' '), invocation.terminal) };
  });
}

export function separate(invocation: PortfolioInvocation): Promise<number> {
  return noting(invocation, async ({ portfolio }) => {
    const rowId = idOf(invocation.argument, 'a row; see "rostrum portfolio rows"');
    if (!(await portfolio.repeatedRows()).includes(rowId))
      throw badInput(`Row ${rowId} is matched with no other, so it counts already.`);
    return { kind: 'repeat', rowId, isRepeat: false };
  });
}

export function dismiss(invocation: PortfolioInvocation): Promise<number> {
  return noting(invocation, async (core) => ({
    kind: 'dismissal',
    mendId: (await mendNamed(invocation, core)).id,
  }));
}

export function notes(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    const all = portfolio.notes();
    const rows = all.map((note) => [noteKey(note), describeNote(note)]);
    return {
      json: all.map((note) => ({ key: noteKey(note), ...note })),
      lines:
        all.length > 0
          ? tableLines([['key', 'note'], ...rows], invocation.terminal)
          : ['You have given none.'],
    };
  });
}

export function forget(invocation: PortfolioInvocation): Promise<number> {
  const key = invocation.operands.join(' ');
  return answering(invocation, ({ portfolio }) => {
    if (!portfolio.forget(key))
      throw badInput(`No note has the key "${key}"; see "rostrum portfolio notes".`);
    return { json: { forgot: key }, lines: said(`Forgot ${key}.`, invocation.terminal) };
  });
}
