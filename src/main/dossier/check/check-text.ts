import { indexFacts, type Dossier } from '../../../shared/dossier';
import type { Check, CheckedText, Mark } from '../../../shared/statement';
import { findFigures } from './find-figures';
import { judgeFigure } from './judge-figure';
import { hideNonClaims } from './non-claims';
import { findMentions } from './subjects';

export interface Claim {
  text: string;
  facts?: readonly string[];
  /** The text describes what has not happened, so a level in it is a proposal. */
  hypothetical?: boolean;
}

export type Checker = (claim: Claim) => CheckedText;

/** The worst finding decides. A citation of nothing is as unsupported as a figure from nowhere. */
export function overallCheck(marks: readonly Mark[], badCitations: readonly string[]): Check {
  const has = (status: Mark['status']): boolean => marks.some((mark) => mark.status === status);
  if (has('contradicted')) return 'contradicted';
  if (has('unsupported') || badCitations.length > 0) return 'unsupported';
  return has('verified') ? 'verified' : 'no-figure';
}

/** Compares every figure of a text with the dossier. It marks, and never rejects. */
export function createChecker({ facts, instrument }: Pick<Dossier, 'facts' | 'instrument'>): Checker {
  const all = indexFacts(facts);
  const names = [instrument.symbol, ...instrument.symbol.split('/'), instrument.name ?? ''];

  return ({ text, facts: citations = [], hypothetical = false }) => {
    const ids = [...new Set(citations)];
    const cited = ids.flatMap((id) => all.get(id) ?? []);
    const badCitations = ids.filter((id) => !all.has(id));
    const hidden = hideNonClaims(text, names);
    const figures = findFigures(hidden);
    const mentions = figures.length > 0 ? findMentions(text, facts) : [];
    const marks = figures.flatMap((figure) => {
      const finding = judgeFigure(figure, { text: hidden, mentions, cited, all, hypothetical });
      return finding ? [{ start: figure.start, end: figure.end, ...finding }] : [];
    });
    return {
      text,
      check: overallCheck(marks, badCitations),
      marks,
      facts: cited.map(({ id }) => id),
      badCitations,
    };
  };
}
