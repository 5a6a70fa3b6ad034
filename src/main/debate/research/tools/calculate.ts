import { createHash } from 'node:crypto';
import { excerptText } from '../../../../shared/documents/document';
import { evaluate } from '../../../dossier/check/formula';
import { factsFrom, type Tool } from './tool';

/** Numbers that a formula may hold with no source: ratios, periods and powers of ten. */
const CONSTANTS = [0.5, 1, 2, 3, 4, 12, 52, 100, 252, 365, 1e3, 1e6, 1e9];

const valueOf = (written: string): number => Number(written.replaceAll(',', ''));

export const calculate: Tool = {
  usage:
    'works out a formula over ids of facts and numbers from passages, with + - * / ^ and sqrt(). Input: "(price.close/sma.200-1)*100". End in *100 for a percentage.',
  run(input, context) {
    const { dossier, seen } = context;
    const working = evaluate(input, dossier);
    if ('error' in working) return { note: working.error };
    const { value, shown, facts, literals } = working;
    const read = seen.flatMap((excerpt) => excerptText(excerpt).match(/\d[\d,]*(?:\.\d+)?/g) ?? []);
    const sourced = new Set([...CONSTANTS, ...read.map(valueOf)]);
    // Otherwise any number could be passed through here, and come out as a checked fact.
    const assumed =
      facts.some((fact) => fact.assumed) || !literals.every((literal) => sourced.has(valueOf(literal)));
    const isPercent = /\*\s*100$|^100\s*\*/.test(input);
    const draft = {
      id: `calc.${createHash('sha256').update(shown).digest('hex').slice(0, 6)}`,
      label: shown,
      value,
      scale: isPercent ? 'percent' : Math.abs(value) >= 1e6 ? 'amount' : 'number',
      kind: 'reading',
      ...(facts.some((fact) => fact.quoted) && { quoted: true }),
      ...(assumed && { assumed }),
    } as const;
    return {
      facts: factsFrom(context, { source: 'calculated', knownAtMs: Date.parse(dossier.asOf) }, [draft]),
    };
  },
};
