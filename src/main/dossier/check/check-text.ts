import type { Check, CheckedText, Mark } from '../../../shared/debate/statement';
import { isPassageId } from '../../../shared/documents/citation';
import { indexFacts, type Dossier, type Fact } from '../../../shared/dossier/dossier';
import { isEarlierReading, presentIdOf } from './fact-kinds';
import { evaluate } from './formula';
import { figuresIn, passagesIn, soundFiguresOf } from './known';
import { applyFormulas, judgeSentence } from './judge-sentence';
import { createMentionFinder } from './mentions';
import { parseSentence, type Citation, type Sources, type TextContext } from './parsed-sentence';
import { UNSUPPORTED } from './quantities';
import { createQuotationReader } from './quotations';
import { plainText, splitSentences } from './sentences';
import { idsIn, readTags } from './tags';

export interface Claim {
  /** It may cite in square brackets: `73% [d2.417]`, `16% [=(152/price.close-1)*100]`. */
  text: string;
  /** The ids of facts and passages. */
  facts?: readonly string[];
  /** The text describes what has not happened, so a level in it is a proposal. */
  hypothetical?: boolean;
  /** The user wrote it, so what they say of themselves is no claim about the market. */
  byUser?: boolean;
  /** The user's words that it answers. It may repeat their figures, except those that are wrong. */
  asked?: CheckedText;
}

type Checked = Pick<Dossier, 'facts' | 'instrument' | 'baseRates' | 'reading' | 'question' | 'news'>;

/** What a speaker has been told beyond the dossier, such as the verdict's plan and odds. */
export interface Told {
  /** They verify a figure, cited or not. No mark or citation names them, since the stored dossier lacks them. */
  facts?: readonly Fact[];
  /** Code's own sentences. A figure that repeats one of theirs gets no mark. */
  sentences?: readonly string[];
}

export type Checker = (claim: Claim) => CheckedText;

/** The worst finding decides. A citation of nothing is as unsupported as a figure from nowhere. */
export function overallCheck(marks: readonly Mark[], badCitations: readonly string[]): Check {
  const has = (status: Mark['status']): boolean => marks.some((mark) => mark.status === status);
  if (has('contradicted')) return 'contradicted';
  if (has('unsupported') || badCitations.length > 0) return 'unsupported';
  return has('verified') ? 'verified' : 'no-figure';
}

function buildChecker(
  { facts, instrument, baseRates = {}, reading, question = '', news }: Checked,
  told: Told = {},
): Checker {
  const extraFacts = told.facts ?? [];
  const [stored, known] = [indexFacts(facts), indexFacts([...facts, ...extraFacts])];
  const passages = passagesIn(reading);
  const byId = new Map(passages.map((quote) => [quote.id, quote]));
  const assetNames = [instrument.symbol, ...instrument.symbol.split('/'), instrument.name ?? ''];
  const findMentions = createMentionFinder(facts, instrument.symbol.split(/[/.-]/)[0] ?? '');
  const titles = new Set(
    passages.flatMap(({ title, section, heading }) => [title, section ?? '', heading ?? '']),
  );
  const headlines = (news?.headlines ?? []).map(({ title }) => title);
  const readQuotations = createQuotationReader(facts, passages, [question, ...titles, ...headlines]);
  const shared = {
    all: indexFacts(facts.filter((fact) => !isEarlierReading(fact))),
    earlier: facts.filter(isEarlierReading),
    extraFacts,
    baseRates: Object.values(baseRates),
    givenFigures: (told.sentences ?? []).flatMap(figuresIn),
  };
  const questionFigures = figuresIn(question);
  const sourcesOf = (ids: readonly string[]): Sources => ({
    facts: ids.flatMap((id) => known.get(id) ?? []),
    quotes: ids.flatMap((id) => byId.get(id) ?? []),
  });

  return ({ text: written, facts: listed = [], hypothetical = false, byUser = false, asked }) => {
    const { text, tags } = readTags(written, (id) => known.has(id));
    const citations = [...Map.groupBy(tags, ({ at }) => at)].map(([at, together]): Citation => {
      const results = together.flatMap(({ formula }) =>
        formula === null ? [] : [evaluate(formula, { facts: [...known.values()] })],
      );
      const workings = results.filter((result) => 'value' in result);
      return { at, ...sourcesOf(together.flatMap(({ ids }) => ids)), workings };
    });
    const worked = citations.flatMap(({ workings }) => workings.flatMap((working) => working.facts));
    const ids = [
      ...new Set([
        ...listed.flatMap(idsIn),
        ...tags.flatMap((tag) => tag.ids),
        ...worked.map(({ id }) => id),
      ]),
    ];
    const cited = sourcesOf(ids);
    const quotations = readQuotations(plainText(text), cited.quotes);
    const present = cited.facts.flatMap((fact) => shared.all.get(presentIdOf(fact)) ?? []);
    const context: TextContext = {
      ...shared,
      cited: {
        facts: [...new Set([...present, ...quotations.facts])],
        quotes: [...cited.quotes, ...quotations.quotes],
      },
      listed: sourcesOf(listed).facts,
      hypothetical,
      byUser,
      usersFigures: [...questionFigures, ...(asked ? soundFiguresOf(asked) : [])],
    };
    const figures = splitSentences(quotations.text).flatMap(({ text: sentence, offset }) => {
      if (!/\d/.test(sentence)) return [];
      const own = citations
        .filter(({ at }) => at > offset && at <= offset + sentence.length)
        .map((citation) => ({ ...citation, at: citation.at - offset }));
      const parsed = parseSentence(sentence, findMentions(sentence), assetNames, own);
      return judgeSentence(parsed, own, context).map((judged) => ({ ...judged, offset }));
    });
    applyFormulas(figures);
    const marks = [
      ...figures.flatMap(({ context: { figure }, finding, offset }): Mark[] => {
        const fact = finding?.fact && stored.has(finding.fact) ? finding.fact : null;
        return finding ? [{ start: figure.start + offset, end: figure.end + offset, ...finding, fact }] : [];
      }),
      ...quotations.invented.map((span): Mark => ({ ...span, ...UNSUPPORTED })),
    ].sort((a, b) => a.start - b.start);
    const quotes = [
      ...new Set([...context.cited.quotes, ...sourcesOf(marks.flatMap(({ quote }) => quote ?? [])).quotes]),
    ];
    const badCitations = ids.filter((id) => !known.has(id) && !byId.has(id));
    return {
      text,
      check: overallCheck(marks, badCitations),
      marks,
      facts: ids.filter((id) => stored.has(id)),
      badCitations,
      ...(quotes.length > 0 && { quotes }),
    };
  };
}

/** A dossier is frozen, and every turn of a debate asks for its checker. */
const checkers = new WeakMap<Checked, Checker>();

/** Takes a sentence that cites facts as verified, without reading it. One mark covers it all. */
const trust: Checker = ({ text, facts = [] }) => {
  const [fact] = facts;
  const marks: Mark[] = fact ? [{ start: 0, end: text.length, status: 'verified', fact, truth: null }] : [];
  return { text, check: fact ? 'verified' : 'no-figure', marks, facts: [...facts], badCitations: [] };
};

/**
 * Runs a debate among rule agents, which write their figures straight from the facts that they cite, on a copy of the
 * dossier. The check takes most of such a debate's time, so only sentences that quote somebody else's figures get it.
 */
export function trustingRuleAgents<Kind extends Checked, Result>(
  dossier: Kind,
  debate: (copy: Kind) => Result,
): Result {
  const copy = { ...dossier };
  const outside = dossier.facts.filter(({ quoted, label }) => quoted && /\d/.test(label));
  checkers.set(copy, (claim) =>
    claim.facts?.some(isPassageId) || outside.some(({ id }) => claim.facts?.includes(id))
      ? createChecker(dossier)(claim)
      : trust(claim),
  );
  try {
    return debate(copy);
  } finally {
    // V8 keeps a weak map's values, and so each dossier of a backtest, until a full collection.
    checkers.delete(copy);
  }
}

/** Compares every figure of a text with the dossier. It marks, and never rejects. */
export function createChecker(dossier: Checked, told?: Told): Checker {
  if (told) return buildChecker(dossier, told);
  const checker = checkers.get(dossier) ?? buildChecker(dossier);
  checkers.set(dossier, checker);
  return checker;
}
