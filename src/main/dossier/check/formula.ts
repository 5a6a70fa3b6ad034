import { indexFacts, type Dossier, type Fact, type FactIndex } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';

/** A formula, worked out. */
export interface Working {
  value: number;
  /** The formula in names and values: `(152 / Close 131.28 - 1) × 100`. */
  shown: string;
  facts: Fact[];
  /** The numbers that are written out in it, as they are written. */
  literals: string[];
  /** The ids and numbers that the value depends on. One that cancels out, or is multiplied by 0, is not among them. */
  inputs: string[];
}

/** Why a formula has no value, in words that its writer can act on. */
interface FormulaFault {
  error: string;
}

/** This also bounds how deep the parser goes. */
const LONGEST = 400;

const FUNCTIONS = new Map<string, (...values: number[]) => number>([
  ['sqrt', Math.sqrt],
  ['abs', Math.abs],
  ['min', Math.min],
  ['max', Math.max],
  ['ln', Math.log],
  ['exp', Math.exp],
]);

const SPELLINGS: Record<string, string> = { '**': '^', '×': '*', '÷': '/', '−': '-', '–': '-' };
const NUMBER = /^(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d{1,2})?/i;
const NAME = /^[a-z_]\w*(?:\.\w+)*/i;

class Unreadable extends Error {}

function tokensOf(formula: string, facts: readonly Fact[]): string[] {
  const tokens: string[] = [];
  for (let rest = formula.replace(/^\s*=|\$/g, '').trim(); rest;) {
    const plain =
      NUMBER.exec(rest)?.[0] ?? NAME.exec(rest)?.[0] ?? (rest.startsWith('**') ? '**' : rest.charAt(0));
    // A ticker in a fact's id may hold a hyphen or a slash.
    const token = facts.reduce(
      (longest, { id }) =>
        id.length > longest.length && rest.startsWith(id) && !/[\w.]/.test(rest.charAt(id.length))
          ? id
          : longest,
      plain,
    );
    tokens.push(SPELLINGS[token] ?? token);
    rest = rest.slice(token.length).trimStart();
  }
  return tokens;
}

/** The operand that is `nudged` counts a little more, to see whether it matters. */
function work([...tokens]: readonly string[], known: FactIndex, nudged?: string): Working {
  const working: Working = { value: 0, shown: '', facts: [], literals: [], inputs: [] };
  const take = (token: string, shown = token): boolean => {
    if (tokens[0] !== token) return false;
    tokens.shift();
    working.shown += shown;
    return true;
  };
  const closed = <Value>(value: Value): Value => {
    if (!take(')')) throw new Unreadable('A bracket is not closed.');
    return value;
  };

  function operand(): number {
    if (take('(')) return closed(sum());
    const token = tokens[0];
    if (token === undefined) throw new Unreadable('The formula ends too soon.');
    const [fact, apply] = [known.get(token), FUNCTIONS.get(token)];
    const nudge = token === nudged ? 1.0001 : 1;
    if (fact) {
      take(token, `${fact.label} ${formatValue(fact)}`);
      working.facts.push(fact);
      return fact.value * nudge;
    }
    if (apply && take(token) && take('(')) {
      const values = [sum()];
      while ((token === 'min' || token === 'max') && take(',', ', ')) values.push(sum());
      return closed(apply(...values));
    }
    if (!NUMBER.test(token))
      throw new Unreadable(`${JSON.stringify(token)} is neither a number nor a fact's id.`);
    take(token);
    working.literals.push(token);
    return (Number(token.replaceAll(',', '')) * nudge) / (take('%') ? 100 : 1);
  }

  function power(): number {
    if (take('-')) return -power();
    if (take('+')) return power();
    const base = operand();
    return take('^') ? base ** power() : base;
  }

  function product(): number {
    for (let value = power(); ;) {
      if (take('*', ' × ')) value *= power();
      else if (take('/', ' / ')) value /= power();
      else return value;
    }
  }

  function sum(): number {
    for (let value = product(); ;) {
      if (take('+', ' + ')) value += product();
      else if (take('-', ' - ')) value -= product();
      else return value;
    }
  }

  working.value = sum();
  if (tokens.length > 0) throw new Unreadable(`${JSON.stringify(tokens[0])} is out of place.`);
  if (!nudged && !Number.isFinite(working.value)) throw new Unreadable('The formula has no finite value.');
  return working;
}

/** Works out `+ - * / ^ ( )`, sqrt, abs, min, max, ln and exp over numbers and facts' ids. A percentage's fact is in points. */
export function evaluate(formula: string, { facts }: Pick<Dossier, 'facts'>): Working | FormulaFault {
  if (formula.length > LONGEST) return { error: `A formula may have at most ${LONGEST} characters.` };
  try {
    const [tokens, known] = [tokensOf(formula, facts), indexFacts(facts)];
    const working = work(tokens, known);
    const inputs = [...new Set([...working.facts.map(({ id }) => id), ...working.literals])].filter(
      (operand) =>
        Math.abs(work(tokens, known, operand).value - working.value) > Math.abs(working.value) * 1e-9,
    );
    return { ...working, inputs };
  } catch (error) {
    if (error instanceof Unreadable) return { error: error.message };
    throw error;
  }
}
