import type { PositionDossier } from '../../../../shared/harvest/events';
import type { PanelSetup } from '../../../../shared/harvest/seats';
import { joined, type Message } from '../../../../shared/message';
import { messageIn } from '../../../../shared/old-sentences';
import type { HarvestPosition } from '../../../../shared/portfolio/harvest-book';
import type { Rules } from '../../../../shared/settings/rules';
import { GAPS } from '../../../../shared/dossier/dossier';
import { createChecker, type Checker } from '../../../dossier/check/check-text';
import type { Cited } from '../../draft';
import type { FactReader, Quoter } from '../../fact-reader';

/** A losing position that the panel may decide to sell, with its facts and the debate's settings. */
export interface Candidate {
  position: HarvestPosition;
  facts: FactReader<PositionDossier>;
  rules: Rules;
  setup: PanelSetup;
  /** True in a review of one holding, where its news counts for more. */
  isReview: boolean;
}

export interface Reading extends Cited {
  /** Positive toward harvesting. */
  lean: number;
  /** What others call it in their replies: "the tax saving of 30,000". */
  topic: string;
}

export interface Seat {
  /** For a model in the seat. */
  mandate: string;
  /** The facts that it works from: ids, or the starts of ids. */
  facts: readonly string[];
  /** What a model should know that is not a figure. */
  remarks?(candidate: Candidate): string[];
  /** Why it has nothing to go on, in either voice; null when it can vote. */
  abstains?(candidate: Candidate): Message | null;
  /** The rule agent's evidence. False stands for a reading that does not apply. */
  readings(candidate: Candidate): (Reading | false)[];
  /** From 0 to 1: how large its own concern is here, which adds to its vote's weight. */
  concern(candidate: Candidate): number;
}

/** Makes readings, each from a topic and a sentence that cite the facts which they quote. */
export function readerOf({
  facts,
}: Candidate): (lean: number, write: (quote: Quoter) => [topic: string, text: string]) => Reading {
  return (lean, write) => ({
    ...facts.say((quote) => write(quote)[1]),
    topic: facts.say((quote) => write(quote)[0]).text,
    lean,
  });
}

export function inDays(quote: Quoter, id: string): string {
  const days = quote.value(id);
  return { '0': 'today', '1': 'tomorrow' }[days] ?? `in ${days} days`;
}

/** How far a value has come toward `full`, from 0 to 1. A missing value has come no way. */
export const toward = (value: number, full: number): number => Math.min(1, Math.max(0, value / full)) || 0;

/** An abstention's reason, with the dossier's reason for the gap where it gives one. */
export function lacking({ facts }: Candidate, what: string, gaps: readonly string[] = []): Message {
  const why = facts.dossier.missing.find((gap) => gap.what === GAPS.market || gaps.includes(gap.what))?.why;
  return joined([`It has no ${what} to go on.`, ...(why ? [messageIn(facts.dossier, why)] : [])]);
}

export function strongestFirst(seat: Seat, candidate: Candidate): Reading[] {
  return seat
    .readings(candidate)
    .filter((reading) => reading !== false)
    .sort((a, b) => Math.abs(b.lean) - Math.abs(a.lean));
}

/** All that these seats read of a position. A seat that abstains reads nothing. */
export function readingsOfAll(seats: readonly Seat[], candidate: Candidate): Reading[] {
  return seats.flatMap((seat) => (seat.abstains?.(candidate) ? [] : strongestFirst(seat, candidate)));
}

const checkers = new WeakMap<PositionDossier, Checker>();

/** A figure is checked against its own position's facts alone, so another position's figure never passes. */
export function checkerOf(dossier: PositionDossier): Checker {
  const { symbol, name, facts } = dossier;
  const checker =
    checkers.get(dossier) ??
    createChecker({ facts, instrument: { symbol, name, assetClass: 'stock', currency: null } });
  checkers.set(dossier, checker);
  return checker;
}
