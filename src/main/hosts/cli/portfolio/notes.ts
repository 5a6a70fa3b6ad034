import { badInput } from '../../../../shared/errors';
import { findAccount, guessAccount } from '../../../../shared/portfolio/accounts';
import { choicesOf, type Mend } from '../../../../shared/portfolio/mend';
import { noteKey, noteSchema } from '../../../../shared/portfolio/notes';
import { describeNote } from '../../../../shared/portfolio/wording';
import type { Core } from '../../../app/core';
import { paragraph, table } from '../../../features/export/report/blocks';
import { rulesFor } from '../../../portfolio/tax/countries';
import type { Handler } from '../invocation';
import { valid } from '../requests';
import { cachedView, idOf, portfolioCommand, type PortfolioInvocation } from './requests';

/** A command that stores the note which `make` gives. */
function noting(make: (core: Core, invocation: PortfolioInvocation) => unknown): Handler {
  return portfolioCommand(async (core, invocation) => {
    const note = valid(noteSchema, await make(core, invocation));
    core.portfolio.note(note);
    return { json: note, output: paragraph(describeNote(note)) };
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

export const price = noting((core, { argument, operands, flags }) => ({
  kind: 'price',
  symbol: storedSymbol(argument, core),
  price: operands[1],
  currency: flags.currency ?? savedCurrency(core),
  date: flags.date ?? core.portfolio.today(),
}));

export const rate = noting((_, { operands: [from, to, date, worth] }) => ({
  kind: 'rate',
  from,
  to,
  date,
  rate: worth,
}));

export const listing = noting((core, { argument, operands }) => ({
  kind: 'spelling',
  symbol: storedSymbol(argument, core),
  listing: operands[1],
}));

export const account = noting(async (core, invocation) => {
  const { argument: name, flags } = invocation;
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

async function mendNamed(invocation: PortfolioInvocation, core: Core): Promise<Mend> {
  const mend = (await cachedView(invocation, core)).mends.find(({ id }) => id === invocation.argument);
  if (mend) return mend;
  throw badInput(
    `Nothing to mend has the id ${invocation.argument}; see "rostrum portfolio show", with the same --tax.`,
  );
}

export const answer = portfolioCommand(async (core, invocation) => {
  const given = invocation.operands[1]?.toLowerCase();
  const mend = await mendNamed(invocation, core);
  const choices = choicesOf(mend);
  if (choices.length === 0) throw badInput(`${mend.id} is no question; mend it or dismiss it.`);
  const told = choices.find((choice) => choice.answer.toLowerCase() === given)?.notes;
  if (!told)
    throw badInput(`Answer ${mend.id} with one of ${choices.map((choice) => choice.answer).join(', ')}.`);
  for (const note of told) core.portfolio.note(note);
  return { json: told[0], output: paragraph(told.map(describeNote).join(' ')) };
});

export const separate = noting(async ({ portfolio }, { argument }) => {
  const rowId = idOf(argument, 'a row; see "rostrum portfolio rows"');
  if (!(await portfolio.repeatedRows()).includes(rowId))
    throw badInput(`Row ${rowId} is matched with no other, so it counts already.`);
  return { kind: 'repeat', rowId, isRepeat: false };
});

export const dismiss = noting(async (core, invocation) => ({
  kind: 'dismissal',
  mendId: (await mendNamed(invocation, core)).id,
}));

export const notes = portfolioCommand(({ portfolio }) => {
  const all = portfolio.notes();
  const rows = all.map((note) => [noteKey(note), describeNote(note)]);
  return {
    json: all.map((note) => ({ key: noteKey(note), ...note })),
    output: all.length > 0 ? table(['key', 'note'], rows) : 'You have given none.',
  };
});

export const forget = portfolioCommand(({ portfolio }, { operands }) => {
  const key = operands.join(' ');
  if (!portfolio.forget(key)) throw badInput(`No note has the key "${key}"; see "rostrum portfolio notes".`);
  return { json: { forgot: key }, output: paragraph(`Forgot ${key}.`) };
});
